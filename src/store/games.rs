//! Writing `games.csv`.

use std::io::BufRead;
use std::path::Path;

use super::file::Appender;
use super::rule_columns::{EMPTY_CAPTURE, HOUSE_RULES, STONES_PER_PIT, rule_columns};
use super::short_field::ShortField;
use crate::error::Result;
use crate::game::{BySeat, Game, Seat, write_turns};
use crate::import::{CsvTable, Header};
use crate::player::{Player, Record};
use crate::settings::{Dialect, KeptGames};
use crate::stats::GameCounts;
use crate::text;

const COMMON_COLUMNS: [&str; 12] = [
    "game",
    "south",
    "north",
    "south_score",
    "north_score",
    "winner",
    "length",
    "extra_turns",
    "captures",
    "start",
    "opening_plies",
    "moves",
];

/// By South's half points.
const WINNERS: [ShortField; 3] = [
    ShortField::new(b"north"),
    ShortField::new(b"draw"),
    ShortField::new(b"south"),
];

/// The columns that only some runs have.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Columns {
    pub pair: bool,
    pub depths: bool,
    pub unrepeatable: bool,
}

impl Columns {
    fn of(kept: &KeptGames) -> Self {
        Self {
            pair: kept.games_per_stream() > 1,
            depths: kept.all_players().any(Player::may_tell_depths),
            unrepeatable: kept.all_players().any(Player::is_external),
        }
    }

    fn names(self) -> Vec<&'static str> {
        let mut names = COMMON_COLUMNS.to_vec();
        if self.pair {
            names.push("pair");
        }
        if self.depths {
            names.extend(["south_depths", "north_depths"]);
        }
        if self.unrepeatable {
            names.push("unrepeatable");
        }
        names
    }
}

/// Formats rows on the workers. The players' names are the only free text, and are escaped once.
pub struct RowWriter {
    columns: Columns,
    dialect: Dialect,
    /// The columns `south` and `north`, for each game on a stream.
    player_fields: Vec<Vec<u8>>,
    /// Each with its text.
    rule_columns: Vec<(&'static str, String)>,
}

impl RowWriter {
    pub fn new(kept: &KeptGames, dialect: Dialect) -> Self {
        let rule_columns = rule_columns(kept.setup.rules).into_iter();
        let fields = |lineup| player_fields(lineup, dialect);
        Self {
            columns: Columns::of(kept),
            dialect,
            player_fields: kept.lineups.iter().map(fields).collect(),
            rule_columns: rule_columns
                .map(|(name, value)| (name, text::plain(&value)))
                .collect(),
        }
    }

    /// Opens the file for more rows, after any that an interrupted run left.
    pub fn open(&mut self, path: &Path) -> Result<Appender> {
        let mut file = Appender::open_after_last_line(path)?;
        if file.length() == 0 {
            let mut names = self.columns.names();
            names.extend(self.rule_columns.iter().map(|(name, _)| name));
            file.append(&self.dialect.header(names))?;
            return Ok(file);
        }
        // The first two releases wrote no rules, and no depths of external players.
        let header = text::open(path)?.lines().next().and_then(Result::ok);
        let header = header.unwrap_or_default();
        self.rule_columns.retain(|(name, _)| header.contains(name));
        self.columns.depths &= header.contains("south_depths");
        Ok(file)
    }

    pub fn write(&self, number: u64, record: &Record, counts: &GameCounts, out: &mut Vec<u8>) {
        let game = &record.game;
        let both_seats = counts.both_seats();
        let separator = self.dialect.separator();
        let mut row = GameRow { out, separator };
        row.number(number);
        let lineup = (number - 1) as usize % self.player_fields.len();
        row.text(&self.player_fields[lineup]);
        row.count(game.position().store(Seat::South));
        row.count(game.position().store(Seat::North));
        row.short_field(WINNERS[usize::from(counts.half_points[Seat::South])]);
        row.count(game.moves().len());
        row.count(both_seats.extra_turns);
        row.count(both_seats.captures);
        row.start_position(game);
        row.count(game.opening_plies());
        row.moves(game);
        if self.columns.pair {
            row.number(number.div_ceil(2));
        }
        if self.columns.depths {
            row.text(depths_field(&record.depths[Seat::South]).as_bytes());
            row.text(depths_field(&record.depths[Seat::North]).as_bytes());
        }
        if self.columns.unrepeatable {
            row.text(seats_field(record.unrepeatable).as_bytes());
        }
        for (_, text) in &self.rule_columns {
            row.text(text.as_bytes());
        }
        row.end();
    }
}

/// Whether somebody has added a title or a column to a file of games.
pub fn has_additions(path: &Path) -> bool {
    let mut ours = Columns {
        pair: true,
        depths: true,
        unrepeatable: true,
    }
    .names();
    ours.extend([STONES_PER_PIT, EMPTY_CAPTURE, HOUSE_RULES]);
    let is_header = |header: &Header| header.keys.len() > 1 && header.place_of("moves").is_some();
    let table = text::open(path)
        .ok()
        .and_then(|file| CsvTable::find(file, is_header).ok()?);
    table.is_some_and(|table| {
        let header = &table.header;
        let is_ours = |key: &String| ours.iter().any(|name| text::key(name) == *key);
        header.line_number > 1 || !header.named_columns().all(is_ours)
    })
}

fn player_fields(lineup: &BySeat<Player>, dialect: Dialect) -> Vec<u8> {
    let names = lineup.0.iter().map(|player| player.to_string().into());
    let line = dialect.rows([names.collect()]);
    line.trim_ascii_end().to_vec()
}

fn depths_field(depths: &[u8]) -> String {
    let depths: Vec<String> = depths.iter().map(u8::to_string).collect();
    depths.join(" ")
}

fn seats_field(is_listed: BySeat<bool>) -> String {
    let seats = Seat::BOTH.into_iter().filter(|&seat| is_listed[seat]);
    let names: Vec<&str> = seats.map(Seat::key).collect();
    names.join(" ")
}

/// A row in the making. Each field is followed by the separator, so none asks if it is the first.
struct GameRow<'a> {
    out: &'a mut Vec<u8>,
    separator: u8,
}

impl GameRow<'_> {
    #[inline]
    fn text(&mut self, text: &[u8]) {
        self.out.extend_from_slice(text);
        self.end_field();
    }

    /// Copies the padding too and then cuts it off, since a copy of a fixed size is one store.
    #[inline(always)]
    fn short_field(&mut self, field: ShortField) {
        let end = self.out.len() + field.length();
        self.out.extend_from_slice(field.padded());
        self.out[end] = self.separator;
        self.out.truncate(end + 1);
    }

    /// A number that is nearly always small enough to be looked up.
    #[inline(always)]
    fn count(&mut self, count: impl Into<usize>) {
        self.short_field(ShortField::number(count.into()));
    }

    #[inline]
    fn number(&mut self, number: u64) {
        self.text(itoa::Buffer::new().format(number).as_bytes());
    }

    /// Empty for the usual start, and else quoted for its commas.
    #[inline]
    fn start_position(&mut self, game: &Game) {
        if !game.has_usual_start() {
            self.out.extend(format!("\"{}\"", game.start()).bytes());
        }
        self.end_field();
    }

    #[inline]
    fn moves(&mut self, game: &Game) {
        write_turns(game.moves(), self.out);
        self.end_field();
    }

    #[inline]
    fn end_field(&mut self) {
        self.out.push(self.separator);
    }

    /// Puts a line end in place of the last separator.
    #[inline]
    fn end(self) {
        self.out.pop();
        self.out.push(b'\n');
    }
}
