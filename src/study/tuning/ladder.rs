//! A round robin in seat-swapped pairs, with the same openings for all.

use std::ops::Range;

use serde::Serialize;

use crate::arena::Setup;
use crate::error::Result;
use crate::game::Seat;
use crate::player::Player;
use crate::settings::commands::ladder::LadderTask;
use crate::settings::{Seating, Task};
use crate::stats::Estimate;
use crate::stats::elo::{Elo, EloKind};
use crate::stats::rating::{Ratings, Rounds, pairings};
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::output::Output;
use crate::study::stages::{Stage, StageRunner};
use serde_json::json;

pub const FIGURES: Figures = Figures {
    of: "ladder",
    applies_to: |task| matches!(task, Task::Ladder(_)),
    blank: || json!(Ladder::blank()),
};

#[derive(Default, Serialize)]
pub struct Ladder {
    pub games: u64,
    pub reproducible: bool,
    pub ratings: Vec<Rung>,
    /// Between neighbours in order of strength, from the weakest.
    pub steps: Vec<Step>,
    /// Each pairing from both sides.
    pub cross_table: Vec<Pairing>,
    /// Whether one rating scale explains every result.
    pub consistent: bool,
}

#[derive(Default, Serialize)]
pub struct Rung {
    pub player: String,
    pub elo: Elo,
    pub elo_is: EloKind,
}

#[derive(Default, Serialize)]
pub struct Step {
    pub from: String,
    pub to: String,
    pub elo: Elo,
    pub elo_is: EloKind,
}

#[derive(Default, Serialize)]
pub struct Pairing {
    pub player: String,
    pub opponent: String,
    pub games: u64,
    pub score: Estimate,
    pub south_score: Estimate,
    pub north_score: Estimate,
    pub predicted_score: f64,
    pub unexplained: bool,
}

impl Ladder {
    pub fn blank() -> Self {
        Self {
            ratings: vec![Rung::default()],
            steps: vec![Step::default()],
            cross_table: vec![Pairing::default()],
            ..Self::default()
        }
    }
}

pub fn play(task: &LadderTask, equipment: &Equipment, output: &mut Output) -> Result<Ladder> {
    let LadderTask {
        setup,
        players,
        games,
    } = task;
    let cached_games = games * players.len().pow(2) as u64;
    let arena = equipment.plan_arena(setup, players, cached_games)?;
    equipment.warn_if_noiseless(setup, &players.iter().collect::<Vec<_>>());

    let folder = output.open()?;
    StageRunner::run(&arena.start()?, folder, |runner| {
        let (ladder, _) = round_robin(runner, setup, players, 0..games / 2)?;
        Ok(ladder)
    })
}

/// Plays one pair of every pairing on each of `streams`, counted from 0.
pub fn round_robin(
    runner: &mut StageRunner,
    setup: &Setup,
    players: &[Player],
    streams: Range<u64>,
) -> Result<(Ladder, Ratings)> {
    let pairs: Vec<[&Player; 2]> = pairings(players.len())
        .map(|(player, opponent)| [&players[player], &players[opponent]])
        .collect();
    let games_per_round = 2 * pairs.len() as u64;
    let games = games_per_round * (streams.end - streams.start);
    runner.arena.progress.begin("games", 0, games);
    let entrants: Vec<&Player> = players.iter().collect();
    let stage = Stage {
        kind: "round robin",
        players: &entrants,
        indices: streams,
        steps: games_per_round,
    };
    let rounds = runner.stage(&stage, |worker, streams, rounds: &mut Rounds| {
        let played = pairs
            .iter()
            .map(|&pair| Seating::Both.play(worker, setup, pair, streams.clone()))
            .collect::<Result<Vec<_>>>()?;
        for (round, _) in streams.enumerate() {
            rounds.add(players.len(), |pairing, contest| {
                contest.add(&played[pairing][round])
            });
        }
        Ok(())
    })?;
    rounds
        .contests
        .iter()
        .zip(&pairs)
        .for_each(|(contest, &pair)| runner.note(contest, pair));

    let (ratings, name) = (Ratings::fit(&rounds), |player: usize| {
        players[player].to_string()
    });
    let mut cross_table = Vec::new();
    for (((player, opponent), contest), (predicted, unexplained)) in pairings(players.len())
        .zip(&rounds.contests)
        .zip(ratings.predictions())
    {
        let (score, [south, north]) = (
            contest.score.rate(),
            Seat::BOTH.map(|seat| contest.seats[seat].score()),
        );
        let rest = |score: Estimate| score.map(|score| 1.0 - score);
        for (player, opponent, [score, south_score, north_score], predicted_score) in [
            (player, opponent, [score, south, north], predicted),
            (
                opponent,
                player,
                [score, north, south].map(rest),
                1.0 - predicted,
            ),
        ] {
            let pairing = Pairing {
                player: name(player),
                opponent: name(opponent),
                games: contest.games(),
                score,
                south_score,
                north_score,
                predicted_score,
                unexplained,
            };
            cross_table.push(((player, opponent), pairing));
        }
    }
    cross_table.sort_by_key(|(place, _)| *place);

    let ladder = Ladder {
        games,
        reproducible: runner.reproducible,
        ratings: (0..players.len())
            .map(|player| (player, ratings.gap(player, 0)))
            .map(|(player, elo)| Rung {
                player: name(player),
                elo,
                elo_is: elo.kind(),
            })
            .collect(),
        steps: steps(&ratings, players, &ratings.weakest_first()),
        consistent: cross_table.iter().all(|(_, pairing)| !pairing.unexplained),
        cross_table: cross_table
            .into_iter()
            .map(|(_, pairing)| pairing)
            .collect(),
    };
    Ok((ladder, ratings))
}

pub fn steps(ratings: &Ratings, players: &[Player], order: &[usize]) -> Vec<Step> {
    let step = |&[from, to]: &[usize; 2]| {
        let elo = ratings.gap(to, from);
        Step {
            from: players[from].to_string(),
            to: players[to].to_string(),
            elo,
            elo_is: elo.kind(),
        }
    };
    order.array_windows().map(step).collect()
}
