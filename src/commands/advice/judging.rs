//! Solving the positions of some games, and putting each claim to them.

use serde::Serialize;
use serde_json::{Value, json};

use super::finding::{Finding, MoveFigures, Shares};
use super::puzzles::{Puzzle, PuzzleBook};
use super::settings::{AdviceCommand, AdviceGames};
use super::solved_game::SolvedGame;
use super::trials::Trials;
use crate::commands::analysis::Analysis;
use crate::commands::exact_values::{PositionValues, Wanted, moves_within};
use crate::commands::game_source::opening::read_games;
use crate::commands::game_source::{GameSource, ListFile};
use crate::error::Result;
use crate::game::Seat;
use crate::import::SkippedRows;
use crate::job::{PendingResult, Runtime};
use crate::stats::{Estimate, Repeats};

pub fn figures() -> Value {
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
}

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

pub fn test(
    command: &AdviceCommand,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<Advice> {
    match &command.games {
        AdviceGames::Given(games) => {
            let (source, most_stones) = read_games(games, runtime, pending)?;
            let stones = most_stones.min(command.max_stones);
            let analysis = Analysis::open(source.rules(), stones, &[], runtime, pending)?;
            test_on(&source, command.max_stones, &analysis)
        }
        AdviceGames::Played(sample, rules) => {
            let setup = sample.setup(*rules);
            let stones = setup.most_stones().min(command.max_stones);
            let players = sample.players.0.each_ref();
            let analysis = Analysis::open_for_games(&setup, stones, &players, runtime, pending)?;
            test_on(
                &analysis.play(sample, &setup)?,
                command.max_stones,
                &analysis,
            )
        }
    }
}

fn test_on(source: &GameSource, max_stones: u8, analysis: &Analysis) -> Result<Advice> {
    let rules = source.rules();
    let mut wanted = Wanted::new(&analysis.solver, rules);
    source.visit_games(|found| {
        for (_, position, _) in moves_within(found.game, max_stones) {
            wanted.every_pit(position);
        }
        Ok(())
    })?;
    let values = PositionValues::solve(&analysis.arena, wanted)?;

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
    for finding in &mut advice.claims {
        if !finding.claim.has_meaning_under(rules) {
            *finding = Finding::without_meaning(finding.claim);
        }
    }
    advice.puzzles = puzzles.choose(&values, rules, &analysis.arena)?;
    Ok(advice)
}
