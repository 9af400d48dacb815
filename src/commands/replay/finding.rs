//! One game, with the grades of its review and any more that are asked for.

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::settings::{BOARDS, ReplayCommand};
use crate::commands::exact_values::{PositionValues, Wanted, moves_within};
use crate::commands::game_source::GameSource;
use crate::error::{Result, bad_input, require};
use crate::game::{BySeat, Grade, GradedGame, MistakeKind, Move, Pit, Position, Seat, turns};
use crate::job::{PendingResult, Runtime};
use crate::solver::Workload;
use crate::stats::game_hash;
use crate::store::{StoredGames, read_grades};
use crate::text::grouped;

/// Where a run keeps the grades of its review.
const REVIEW_FOLDER: &str = "review";

#[derive(Clone, Serialize)]
#[serde(into = "ReplayDocument")]
pub struct Replay {
    pub number: u64,
    pub graded: GradedGame,
    pub players: BySeat<String>,
}

pub fn find(
    command: &ReplayCommand,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<Replay> {
    let mut replay = match GameSource::open(&command.games, runtime)? {
        GameSource::Run(stored) => in_result(&stored, command.game)?,
        files => in_file(&files, command.game)?,
    };
    let graded = &mut replay.graded;
    pending.rules = vec![graded.game.rules()];
    let mut ungraded: Vec<_> =
        moves_within(&graded.game, command.max_stones.unwrap_or(0)).collect();
    let lacks_best_pits = |grade: &Grade| grade.best_pits.is_empty();
    ungraded.retain(|(index, ..)| graded.grades.get(index).is_none_or(lacks_best_pits));
    let most_stones = ungraded
        .first()
        .map(|(_, before, _)| before.rows().stones());
    runtime.require_solvable(graded.game.rules(), most_stones.unwrap_or(0))?;
    if pending.destination.out.is_some() {
        pending
            .settings
            .add(&BOARDS, &(graded.game.moves().len() + 1));
        pending.add_fingerprint(fingerprint(graded));
        pending.open()?;
    }

    if let Some(stones) = most_stones {
        let rules = graded.game.rules();
        let solver = runtime.solver(rules, stones, Workload::OnePosition)?;
        let mut wanted = Wanted::new(&solver, rules);
        for &(_, before, pit) in &ungraded {
            wanted.grade(before, pit);
        }
        let values = PositionValues::solve(&runtime.arena(0, None)?, wanted)?;
        let grade = |(index, before, pit)| Some((index, values.grade(before, pit)?));
        graded.grades.extend(ungraded.into_iter().filter_map(grade));
    }
    Ok(replay)
}

/// Of the game, and of the grades that its review gave it.
fn fingerprint(graded: &GradedGame) -> u64 {
    let grades = serde_json::json!(graded.grades).to_string();
    xxh3_64_with_seed(grades.as_bytes(), game_hash(&graded.game))
}

fn in_file(source: &GameSource, wanted: Option<u64>) -> Result<Replay> {
    let mut replay = None;
    let mut last = 0;
    source.visit_games(|found| {
        last = found.number;
        if replay.is_none() && wanted.is_none_or(|number| number == found.number) {
            replay = Some(Replay {
                number: found.number,
                graded: GradedGame::ungraded(found.game.clone()),
                players: BySeat(found.players.0.map(String::from)),
            });
        }
        Ok(())
    })?;
    replay.ok_or_else(|| match wanted {
        Some(number) if number < last => {
            bad_input!("--game: the row of game {number} was skipped; choose another")
        }
        _ => bad_input!("--game: the file's games end at {last}; choose an earlier one"),
    })
}

fn in_result(stored: &StoredGames, wanted: Option<u64>) -> Result<Replay> {
    let folder = &stored.path;
    let numbers = stored.kept.range.start + 1..=stored.kept.range.end;
    let number = wanted.unwrap_or(*numbers.start());
    require!(
        numbers.contains(&number),
        "--game: {number} is outside the limit of {} to {}",
        grouped(*numbers.start()),
        grouped(*numbers.end())
    );

    let mut games = stored.reader()?;
    games.skip_to(number)?;
    let last = games.next_number() - 1;
    let Some((_, record)) = games.next()? else {
        return Err(bad_input!(
            "{} has no game {number}: its games end at {last}; choose an earlier --game",
            folder.display()
        ));
    };
    let review_folder = folder.join(REVIEW_FOLDER);
    Ok(Replay {
        number,
        players: stored.kept.players(number),
        graded: GradedGame {
            grades: read_grades(&review_folder, number, &record.game)?,
            game: record.game.clone(),
        },
    })
}

#[derive(Serialize)]
struct ReplayDocument {
    game: u64,
    south: String,
    north: String,
    south_score: u8,
    north_score: u8,
    winner: &'static str,
    start: Position,
    moves: String,
    events: Vec<Event>,
}

#[derive(Serialize)]
struct Event {
    ply: usize,
    seat: Seat,
    pit: Pit,
    opening: bool,
    sown: u8,
    landing_cell: u8,
    extra_turn: bool,
    captured: u8,
    game_over: bool,
    south_swept: u8,
    north_swept: u8,
    position: Position,
    grade: Option<EventGrade>,
}

#[derive(Serialize)]
struct EventGrade {
    #[serde(flatten)]
    margins: Grade,
    stones_lost: u8,
    blunder: bool,
    kind: Option<MistakeKind>,
}

impl Replay {
    fn event(&self, ply: usize, played: &Move) -> Event {
        let GradedGame { game, grades } = &self.graded;
        let index = ply - 1;
        let grade = grades.get(&index).map(|&grade| EventGrade {
            margins: grade,
            stones_lost: grade.stones_lost(),
            blunder: grade.is_blunder(),
            kind: grade.kind(game.before(index), played.pit, game.rules()),
        });
        Event {
            ply,
            seat: played.seat,
            pit: played.pit,
            opening: ply <= game.opening_plies(),
            sown: played.sown,
            landing_cell: played.landing_cell(),
            extra_turn: played.extra_turn,
            captured: played.captured,
            game_over: played.after.is_over(),
            south_swept: played.swept[Seat::South],
            north_swept: played.swept[Seat::North],
            position: played.after,
            grade,
        }
    }
}

impl From<Replay> for ReplayDocument {
    fn from(replay: Replay) -> Self {
        let game = &replay.graded.game;
        let plies = (1..).zip(game.moves());
        Self {
            game: replay.number,
            south: replay.players[Seat::South].clone(),
            north: replay.players[Seat::North].clone(),
            south_score: game.position().store(Seat::South),
            north_score: game.position().store(Seat::North),
            winner: match game.winner() {
                _ if !game.position().is_over() => "unfinished",
                Some(winner) => winner.key(),
                None => "draw",
            },
            start: game.start(),
            moves: turns(game.moves()),
            events: plies.map(|(ply, it)| replay.event(ply, it)).collect(),
        }
    }
}
