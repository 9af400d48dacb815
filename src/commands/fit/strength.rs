//! How strong a fitted player is, and whether it scores as the person did.

use std::cmp::Reverse;

use serde::Serialize;

use super::history::{FOLDS, History, Results};
use super::people::known_opponent;
use crate::arena::Setup;
use crate::commands::browser_cost::SHIPPED_LEVELS;
use crate::commands::round_robin;
use crate::error::Result;
use crate::game::Seat;
use crate::job::Journal;
use crate::player::Player;
use crate::settings::Seating;
use crate::stats::Estimate;
use crate::stats::distribution::t_95;
use crate::stats::elo::{Elo, elo_of};

const LADDER_ROUNDS: u64 = 500;
/// For each model that has not seen a fold.
const JACKKNIFE_PAIRS: u64 = 2000;
/// In Elo. The models of made-up people are up to this far from them, with any number of games.
pub const MODEL_ERROR: f64 = 40.0;
/// In a score, that is about this much.
const MODEL_SCORE_ERROR: f64 = 0.06;
const RESULT_GAMES: u64 = 2000;
const MAX_RESULTS: usize = 6;
/// Fewer games against an opponent say nothing of the model.
const MIN_GAMES_OF_A_RESULT: u64 = 10;
/// Keeps the Elo of a perfect score finite.
const LEAST_SCORE: f64 = 0.001;

#[derive(Default, Serialize)]
pub struct LevelRating {
    pub player: String,
    pub elo: Elo,
}

/// Against one opponent, in one seat, from the start position.
#[derive(Serialize)]
pub struct ResultCheck {
    pub opponent: String,
    pub seat: Seat,
    pub games: u64,
    pub score: Estimate,
    pub model_score: Estimate,
    /// Whether the two are as near as chance and a model's usual error allow.
    pub agrees: bool,
}

/// The person's rating, and the shipped levels' in the same games. Easy is at 0.
pub fn rate(
    journal: &mut Journal,
    setup: &Setup,
    model: &Player,
    without_fold: &[Player],
) -> Result<(Elo, Vec<LevelRating>)> {
    journal.progress().status(&format!("rating {model}"));
    let all_levels: Result<Vec<Player>> = SHIPPED_LEVELS.into_iter().map(str::parse).collect();
    let all_levels = all_levels?;
    let mut ladder_with = |levels: &[Player]| {
        let players = [levels, std::slice::from_ref(model)].concat();
        round_robin::play(journal, setup, &players, 0..LADDER_ROUNDS).map(|(_, ratings)| ratings)
    };
    // Hard's games take most of the time, and say little of a player below Medium.
    let mut levels = &all_levels[..2];
    let mut ratings = ladder_with(levels)?;
    if ratings.gap(levels.len(), 1).range().value > 0.0 {
        levels = &all_levels;
        ratings = ladder_with(levels)?;
    }
    let rating = |(index, level): (usize, &Player)| LevelRating {
        player: level.to_string(),
        elo: ratings.gap(index, 0),
    };
    let level_ratings = levels.iter().enumerate().map(rating).collect();

    // Against a far weaker player, chance would swamp the differences. Hard is too slow for this.
    let own = ratings.gap(levels.len(), 0);
    let is_nearer_medium = own.range().value > ratings.gap(1, 0).range().value / 2.0;
    let of_fit = jackknife(
        journal,
        setup,
        without_fold,
        &levels[usize::from(is_nearer_medium)],
    )?;
    let widened = |half_width: f64| libm::hypot(libm::hypot(half_width, of_fit), MODEL_ERROR);
    let elo = match own {
        Elo::Estimate(Estimate { value, low, high }) => Elo::Estimate(Estimate {
            value,
            low: value - widened(value - low),
            high: value + widened(high - value),
        }),
        Elo::AtLeast(bound) => Elo::AtLeast(bound - widened(0.0)),
        Elo::AtMost(bound) => Elo::AtMost(bound + widened(0.0)),
    };
    Ok((elo, level_ratings))
}

/// How far the rating could be off, at 95 %, because these games and no others were fitted.
fn jackknife(
    journal: &mut Journal,
    setup: &Setup,
    without_fold: &[Player],
    opponent: &Player,
) -> Result<f64> {
    let mut elos = Vec::new();
    for model in without_fold {
        journal.progress().begin("games", 0, 2 * JACKKNIFE_PAIRS);
        let contest =
            journal.contest(setup, [model, opponent], Seating::Both, 0..JACKKNIFE_PAIRS)?;
        elos.push(elo_of(
            contest.score.value().clamp(LEAST_SCORE, 1.0 - LEAST_SCORE),
        ));
    }
    let folds = FOLDS as f64;
    let mean = elos.iter().sum::<f64>() / folds;
    let squares: f64 = elos.iter().map(|elo| (elo - mean).powi(2)).sum();
    Ok(t_95(FOLDS as u64 - 1) * (squares * (folds - 1.0) / folds).sqrt())
}

/// The person's games against a built-in player, in one seat.
pub struct Rivalry<'a> {
    pub opponent: Player,
    pub seat: Seat,
    results: &'a Results,
}

/// Those with the most games come first.
pub fn rivalries(history: &History) -> Vec<Rivalry<'_>> {
    let mut rivalries = Vec::new();
    for (&(ref name, seat), results) in &history.results {
        if results.games() >= MIN_GAMES_OF_A_RESULT {
            rivalries.extend(known_opponent(name).map(|opponent| Rivalry {
                opponent,
                seat,
                results,
            }));
        }
    }
    rivalries.sort_by_key(|rivalry| Reverse(rivalry.results.games()));
    rivalries.truncate(MAX_RESULTS);
    rivalries
}

pub fn check_results(
    journal: &mut Journal,
    setup: &Setup,
    model: &Player,
    rivalries: &[Rivalry],
) -> Result<Vec<ResultCheck>> {
    let mut checks = Vec::new();
    for &Rivalry {
        ref opponent,
        seat,
        results,
    } in rivalries
    {
        journal.progress().begin("games", 0, RESULT_GAMES);
        let contest = journal.contest(setup, [model, opponent], seat.into(), 0..RESULT_GAMES)?;
        let model_score = contest.score.rate();
        let score = results.score();
        let gap = (model_score.low - score.high).max(score.low - model_score.high);
        checks.push(ResultCheck {
            opponent: opponent.to_string(),
            seat,
            games: results.games(),
            score,
            model_score,
            agrees: gap <= MODEL_SCORE_ERROR,
        });
    }
    Ok(checks)
}
