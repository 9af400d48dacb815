//! Testing the strategy page's rules of thumb against exact values.

mod claims;
mod finding;
mod game_trial;
mod move_trial;
mod observations;
mod puzzles;
mod solved_game;
mod trials;

use serde::Serialize;
use serde_json::json;

pub use self::claims::{Claim, Condition, LATE_STONES, Test};
pub use self::finding::{Example, Finding, MIN_GAMES, MoveFigures, Shares, Split, Verdict};
pub use self::observations::CLOSE_MARGIN;
use self::puzzles::PuzzleBook;
pub use self::puzzles::{MAX_DEPTH, Puzzle, Theme};
use self::solved_game::SolvedGame;
use self::trials::Trials;
use super::values::{PositionValues, Wanted, moves_within};
use super::workplace::Workplace;
use crate::error::Result;
use crate::game::Seat;
use crate::import::SkippedRows;
use crate::settings::Task;
use crate::settings::commands::advice::{AdviceGames, AdviceTask};
use crate::stats::{Estimate, Repeats};
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::game_source::{GameSource, ListFile};
use crate::study::output::Output;
use crate::study::source_of_result::read_games;

pub const FIGURES: Figures = Figures {
    applies_to: |task| matches!(task, Task::Advice(_)),
    blank: || {
        let finding = Finding {
            moves: Some(MoveFigures {
                late_gain: Some(Estimate::default()),
                early_gain: Some(Estimate::default()),
                ..MoveFigures::default()
            }),
            shares: Some(Shares {
                reference_share: Some(Estimate::default()),
                ..Shares::default()
            }),
            ..Finding::default()
        };
        json!(Advice {
            claims: vec![finding],
            ..Advice::default()
        })
    },
};

#[derive(Default, Serialize)]
pub struct Advice {
    pub games: u64,
    /// Those of them that widen the intervals.
    pub repeated_games: u64,
    /// The positions with several moves.
    pub choices: u64,
    pub covered_choices: u64,
    pub coverage: f64,
    pub reproducible: bool,
    pub empty_capture: bool,
    /// Only if there are several.
    pub files: Option<Vec<ListFile>>,
    pub skipped_rows: Option<SkippedRows>,
    pub claims: Vec<Finding>,
    pub puzzles: Vec<Puzzle>,
}

pub fn test(task: &AdviceTask, equipment: &Equipment, output: &mut Output) -> Result<Advice> {
    match &task.games {
        AdviceGames::Given(games) => {
            let (source, most_stones) = read_games(games, equipment, output)?;
            let stones = most_stones.min(task.max_stones);
            let workplace = Workplace::open(source.rules(), stones, &[], equipment, output)?;
            test_on(&source, task.max_stones, &workplace)
        }
        AdviceGames::Played(sample, rules) => {
            let setup = sample.setup(*rules);
            let stones = setup.most_stones().min(task.max_stones);
            let players = sample.players.0.each_ref();
            let workplace = Workplace::open_for_games(&setup, stones, &players, equipment, output)?;
            test_on(
                &workplace.play(sample, &setup)?,
                task.max_stones,
                &workplace,
            )
        }
    }
}

fn test_on(source: &GameSource, max_stones: u8, workplace: &Workplace) -> Result<Advice> {
    let rules = source.rules();
    let mut wanted = Wanted::new(&workplace.solver, rules);
    source.visit_games(|found| {
        for (_, position, _) in moves_within(found.game, max_stones) {
            wanted.every_pit(position);
        }
        Ok(())
    })?;
    let values = PositionValues::solve(&workplace.arena, wanted)?;

    let mut advice = Advice {
        empty_capture: rules.empty_capture(),
        reproducible: source.is_reproducible(),
        files: source.files(),
        skipped_rows: source.skipped_rows(),
        ..Advice::default()
    };
    let mut trials = Trials::new()?;
    let mut puzzles = PuzzleBook::default();
    let mut originals = source.originals()?;
    let mut repeats = Repeats::default();
    source.visit_games(|found| {
        let original = originals.of(found.number, found.game);
        repeats.add(original);
        let game = SolvedGame::new(found.number, found.game, original, &values, max_stones)?;
        advice.games += 1;
        advice.choices += found.game.choices_of(&Seat::BOTH).count() as u64;
        advice.covered_choices += game.positions.len() as u64;
        puzzles.add(&game);
        trials.add(&game)
    })?;
    advice.repeated_games = repeats.count();
    advice.coverage = advice.covered_choices as f64 / advice.choices.max(1) as f64;
    advice.claims = trials.finish(&values, max_stones, repeats.worth())?;
    advice.puzzles = puzzles.choose(&values, rules, &workplace.arena)?;
    Ok(advice)
}
