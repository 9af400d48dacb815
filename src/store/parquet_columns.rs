//! The columns of `events.parquet`: those of `events.csv`, and what would else need a join.

use std::ops::Range;

use super::events::{COLUMNS, DEPTH};
use super::rule_columns::{EMPTY_CAPTURE, HOUSE_RULES, STONES_PER_PIT, rule_columns};
use crate::game::layout::CELLS;
use crate::game::{BySeat, Rules, Seat};
use crate::player::Record;

/// Where `events.csv` has the cells.
const BOARD: Range<usize> = COLUMNS.len() - CELLS..COLUMNS.len();

/// One move and its game.
pub struct Event {
    game: u64,
    ply: u16,
    seat: Seat,
    pit: u8,
    opening: bool,
    sown: u8,
    landing_cell: u8,
    extra_turn: bool,
    captured: u8,
    game_over: bool,
    swept: BySeat<u8>,
    before: [u8; CELLS],
    after: [u8; CELLS],
    winner: Option<Seat>,
    scores: BySeat<u8>,
    depth: u8,
}

impl Event {
    pub fn all_of(number: u64, record: &Record) -> impl Iterator<Item = Self> {
        let game = &record.game;
        let winner = game.winner();
        let scores = BySeat::from_fn(|seat| game.position().store(seat));
        let moves = game.moves().iter().zip(record.depth_of_each_move());
        moves.enumerate().map(move |(index, (played, depth))| Self {
            game: number,
            ply: index as u16 + 1,
            seat: played.seat,
            pit: played.pit.number(),
            opening: index < game.opening_plies(),
            sown: played.sown,
            landing_cell: played.landing_cell(),
            extra_turn: played.extra_turn,
            captured: played.captured,
            game_over: played.after.is_over(),
            swept: played.swept,
            before: game.before(index).cells(),
            after: played.after.cells(),
            winner,
            scores,
            depth,
        })
    }
}

/// How a column's type and values follow from an event.
pub enum Values {
    Long(fn(&Event) -> i64),
    Integer(fn(&Event) -> i32),
    Boolean(fn(&Event) -> bool),
    /// Few enough values for a byte to tell which.
    Coded(Meaning, AddCodes),
}

/// Appends the code of each event. It takes many at once, so that its loop has no call.
type AddCodes = Box<dyn Fn(&[Event], &mut Vec<u8>) + Sync>;

/// What a code stands for.
pub enum Meaning {
    /// Itself. It is stored signed and wide, so that no sum or difference in a query wraps around.
    Integer,
    /// The word in that place.
    Text(Vec<String>),
}

pub struct Column {
    pub name: String,
    pub values: Values,
}

pub fn columns(players: &BySeat<String>, rules: Rules, has_depths: bool) -> Vec<Column> {
    let seats = Vec::from(Seat::BOTH.map(|seat| seat.key().to_owned()));
    let winners = [&seats[..], &["draw".into()]].concat();
    let mut columns = vec![
        column("game", Values::Long(|it| it.game as i64)),
        column("ply", Values::Integer(|it| it.ply.into())),
        text("seat", seats, |it| it.seat as u8),
        integer("pit", |it| it.pit),
        column("opening", Values::Boolean(|it| it.opening)),
        integer("sown", |it| it.sown),
        integer("landing_cell", |it| it.landing_cell),
        column("extra_turn", Values::Boolean(|it| it.extra_turn)),
        integer("captured", |it| it.captured),
        column("game_over", Values::Boolean(|it| it.game_over)),
        integer("south_swept", |it| it.swept[Seat::South]),
        integer("north_swept", |it| it.swept[Seat::North]),
    ];
    for (cell, name) in COLUMNS[BOARD].iter().enumerate() {
        columns.push(integer(name, move |it| it.after[cell]));
    }
    let winners_place = |it: &Event| it.winner.map_or(Seat::BOTH.len() as u8, |seat| seat as u8);
    let mut names = players.0.to_vec();
    names.dedup();
    let last_name = names.len() as u8 - 1;
    columns.extend([
        text("winner", winners, winners_place),
        integer("south_score", |it| it.scores[Seat::South]),
        integer("north_score", |it| it.scores[Seat::North]),
        text("player", names, move |it| last_name.min(it.seat as u8)),
    ]);
    for (cell, name) in COLUMNS[BOARD].iter().enumerate() {
        columns.push(integer(&format!("before_{name}"), move |it| {
            it.before[cell]
        }));
    }
    if !rule_columns(rules).is_empty() {
        columns.push(integer(STONES_PER_PIT, move |_| rules.stones()));
        let is_so = if rules.empty_capture() {
            |_: &Event| true
        } else {
            |_: &Event| false
        };
        columns.push(column(EMPTY_CAPTURE, Values::Boolean(is_so)));
    }
    if let Some(names) = rules.further_house_rules() {
        columns.push(text(HOUSE_RULES, vec![names], |_| 0));
    }
    columns.extend(has_depths.then(|| integer(DEPTH, |it| it.depth)));
    columns
}

fn column(name: &str, values: Values) -> Column {
    Column {
        name: name.into(),
        values,
    }
}

fn integer(name: &str, value: impl Fn(&Event) -> u8 + Sync + 'static) -> Column {
    coded(name, Meaning::Integer, value)
}

fn text(name: &str, words: Vec<String>, place: impl Fn(&Event) -> u8 + Sync + 'static) -> Column {
    coded(name, Meaning::Text(words), place)
}

fn coded(name: &str, meaning: Meaning, code: impl Fn(&Event) -> u8 + Sync + 'static) -> Column {
    let add = move |events: &[Event], codes: &mut Vec<u8>| codes.extend(events.iter().map(&code));
    column(name, Values::Coded(meaning, Box::new(add)))
}
