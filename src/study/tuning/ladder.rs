//! A round robin in seat-swapped pairs, with the same openings for all.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;
use serde_json::json;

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
use crate::study::stages::{Stage, StageRunner, play_seating};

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
    pub steps: Vec<LadderStep>,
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
pub struct LadderStep {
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

impl Pairing {
    /// The same games from the opponent's side, who was North when the player was South.
    fn reversed(&self) -> Self {
        let complement = |score: Estimate| score.map(|score| 1.0 - score);
        Self {
            player: self.opponent.clone(),
            opponent: self.player.clone(),
            games: self.games,
            score: complement(self.score),
            south_score: complement(self.north_score),
            north_score: complement(self.south_score),
            predicted_score: 1.0 - self.predicted_score,
            unexplained: self.unexplained,
        }
    }
}

impl Ladder {
    pub fn blank() -> Self {
        Self {
            ratings: vec![Rung::default()],
            steps: vec![LadderStep::default()],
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
    let entrants: Vec<&Player> = players.iter().collect();
    equipment.warn_if_noiseless(setup, &entrants);

    let folder = output.open_for_play(&arena)?;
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
    let games = games_per_round(players) * (streams.end - streams.start);
    runner.progress().begin("games", 0, games);
    let rounds = play_rounds(runner, setup, players, streams)?;

    let ratings = Ratings::fit(&rounds);
    let cross_table = cross_table(&rounds, &ratings, players);
    let ladder = Ladder {
        games,
        reproducible: runner.reproducible,
        ratings: rungs(&ratings, players),
        steps: steps(&ratings, players, &ratings.weakest_first()),
        consistent: cross_table.iter().all(|pairing| !pairing.unexplained),
        cross_table,
    };
    Ok((ladder, ratings))
}

fn games_per_round(players: &[Player]) -> u64 {
    2 * pairings(players.len()).count() as u64
}

fn play_rounds(
    runner: &mut StageRunner,
    setup: &Setup,
    players: &[Player],
    indices: Range<u64>,
) -> Result<Rounds> {
    let matchups: Vec<[&Player; 2]> = pairings(players.len())
        .map(|(player, opponent)| [&players[player], &players[opponent]])
        .collect();
    let entrants: Vec<&Player> = players.iter().collect();
    let stage = Stage {
        kind: "round robin",
        players: &entrants,
        indices,
        games_per_stream: games_per_round(players),
    };
    let rounds = runner.tally(&stage, |worker, streams, rounds: &mut Rounds| {
        let mut played = Vec::new();
        for &matchup in &matchups {
            let games = play_seating(worker, setup, matchup, Seating::Both, streams.clone())?;
            played.push(games);
        }
        for (round, _) in streams.enumerate() {
            rounds.add(players.len(), |pairing, contest| {
                contest.add(&played[pairing][round])
            });
        }
        Ok(())
    })?;
    for (contest, &matchup) in rounds.contests.iter().zip(&matchups) {
        runner.note_reproducibility(contest, matchup);
    }
    Ok(rounds)
}

/// In the order of the players, and for each in the order of its opponents.
fn cross_table(rounds: &Rounds, ratings: &Ratings, players: &[Player]) -> Vec<Pairing> {
    let predictions = ratings.predictions();
    let mut table = BTreeMap::new();
    for (index, (player, opponent)) in pairings(players.len()).enumerate() {
        let contest = &rounds.contests[index];
        let (predicted_score, unexplained) = predictions[index];
        let pairing = Pairing {
            player: players[player].to_string(),
            opponent: players[opponent].to_string(),
            games: contest.games(),
            score: contest.score.rate(),
            south_score: contest.seats[Seat::South].score(),
            north_score: contest.seats[Seat::North].score(),
            predicted_score,
            unexplained,
        };
        table.insert((opponent, player), pairing.reversed());
        table.insert((player, opponent), pairing);
    }
    table.into_values().collect()
}

/// Each player's rating above the first player's.
fn rungs(ratings: &Ratings, players: &[Player]) -> Vec<Rung> {
    let mut rungs = Vec::new();
    for (index, player) in players.iter().enumerate() {
        let elo = ratings.gap(index, 0);
        rungs.push(Rung {
            player: player.to_string(),
            elo,
            elo_is: elo.kind(),
        });
    }
    rungs
}

/// The gaps between neighbours in `order`, which holds indices of `players`.
pub fn steps(ratings: &Ratings, players: &[Player], order: &[usize]) -> Vec<LadderStep> {
    let step = |&[from, to]: &[usize; 2]| {
        let elo = ratings.gap(to, from);
        LadderStep {
            from: players[from].to_string(),
            to: players[to].to_string(),
            elo,
            elo_is: elo.kind(),
        }
    };
    order.array_windows().map(step).collect()
}
