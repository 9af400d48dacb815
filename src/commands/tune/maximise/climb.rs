//! The search: rounds of duels between two players on either side of the present values.
//!
//! At first the two play each other, which tells most for each game. But strength is not quite one
//! scale, so later each plays the player as it was, which is what the result is judged by.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::settings::MaximiseCommand;
use crate::arena::{GameNumbers, Worker, streams_of};
use crate::error::Result;
use crate::job::Journal;
use crate::job::journal::{Stage, play_seating};
use crate::settings::Seating;
use crate::stats::elo::HALF_POINTS_PER_PAIR;
use crate::stats::spsa::{Signs, Spsa};
use crate::stats::{Merge, Ratio};

/// Small rounds climb best, but threads wait for each other at the end of each.
const USUAL_ROUND_PAIRS: u64 = 32;
const ROUNDS: std::ops::RangeInclusive<u64> = 100..=1000;
/// The share of the rounds in which the two sides play each other.
const EARLY_SHARE: f64 = 0.4;
/// Beyond this score against the player as it was, those games tell too little.
const LOPSIDED_SCORE: f64 = 0.85;

/// Each side of an external player needs processes of its own, so it plays on several streams.
const MAX_STREAMS_PER_TRIAL: u64 = 8;

/// The thousands of players that are tried share one entry in the measured times.
const TRIAL_NAME: &str = "trial";

/// For each stream, each side's half points in a pair of games.
#[derive(Default, Serialize, Deserialize)]
struct Duels(Vec<[u8; 2]>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rival {
    EachOther,
    Original,
}

impl Merge for Duels {
    fn merge(&mut self, other: &Self) {
        self.0.extend(&other.0);
    }
}

pub struct Climb {
    pub spsa: Spsa,
    pairs_per_round: u64,
    /// Of both sides against the player as it was.
    score: Ratio,
}

impl Climb {
    /// With at most this many pairs.
    pub fn run(command: &MaximiseCommand, journal: &mut Journal, pairs: u64) -> Result<Self> {
        let rounds = (pairs / USUAL_ROUND_PAIRS).clamp(*ROUNDS.start(), *ROUNDS.end());
        let start = command.knobs.iter().map(|knob| knob.start()).collect();
        let least_reach = command.knobs.iter().map(|knob| knob.step() / 2.0).collect();
        let mut climb = Self {
            spsa: Spsa::new(start, least_reach, rounds as usize),
            // Even, since a duel may take two.
            pairs_per_round: pairs / rounds / 2 * 2,
            score: Ratio::default(),
        };
        let progress = journal.progress();
        progress.begin("games", 0, climb.games_after(rounds as usize));
        for round in 0..rounds {
            progress.status(&format!("round {} of {rounds}", round + 1));
            let is_early = (round as f64) < EARLY_SHARE * rounds as f64;
            let rival = if is_early || climb.score.rate().low > LOPSIDED_SCORE {
                Rival::EachOther
            } else {
                Rival::Original
            };
            climb.play_round(command, journal, round, rival)?;
        }
        Ok(climb)
    }

    pub fn games_after(&self, rounds: usize) -> u64 {
        2 * self.pairs_per_round * rounds as u64
    }

    fn play_round(
        &mut self,
        command: &MaximiseCommand,
        journal: &mut Journal,
        round: u64,
        rival: Rival,
    ) -> Result<()> {
        let pairs_per_duel = if rival == Rival::Original { 2 } else { 1 };
        let first_index = round * self.pairs_per_round;
        let indices = first_index..first_index + self.pairs_per_round / pairs_per_duel;
        let by_stream = Stage {
            kind: "round",
            players: &[&command.player_at(self.spsa.centre())?],
            indices: indices.clone(),
            games_per_stream: 2 * pairs_per_duel,
        };
        // The second release gave an external player new sides on every stream, too.
        let is_by_stream = !command.player.is_external() || journal.has_begun(&by_stream);
        let streams = streams_of(indices);
        let trials = Trials::new(streams.clone(), is_by_stream);
        let by_trial = Stage {
            kind: "round of trials",
            indices: first_index..first_index + trials.count(),
            games_per_stream: by_stream.games_per_stream * (streams.end - streams.start)
                / trials.count(),
            ..by_stream
        };
        let stage = if is_by_stream { &by_stream } else { &by_trial };
        let Duels(duels) = journal.tally(stage, |worker, units, duels: &mut Duels| {
            // A group that is interrupted must add nothing, since it will be played again.
            let of_group = units.flat_map(|unit| trials.streams(unit - streams.start));
            let duel = |stream| {
                self.duel(
                    command,
                    worker,
                    stream,
                    trials.signs(command, stream),
                    rival,
                )
            };
            duels.merge(&Duels(of_group.map(duel).collect::<Result<_>>()?));
            Ok(())
        })?;

        let mut leads = Vec::new();
        for (stream, [first, second]) in streams.zip(duels) {
            leads.push((trials.signs(command, stream), first as i8 - second as i8));
            if rival == Rival::Original {
                self.score
                    .add((first + second).into(), 2 * HALF_POINTS_PER_PAIR);
            }
        }
        self.spsa.step(&leads);
        Ok(())
    }

    fn duel(
        &self,
        command: &MaximiseCommand,
        worker: &mut Worker,
        stream: u64,
        signs: Signs,
        rival: Rival,
    ) -> Result<[u8; 2]> {
        let [first, second] = self.spsa.sides(signs);
        let first = command.player_at(&first)?.called(TRIAL_NAME);
        let second = command.player_at(&second)?.called(TRIAL_NAME);
        let mut half_points = |players, place| -> Result<u8> {
            let streams = stream..stream + 1;
            let numbers = GameNumbers::ONE_PER_STREAM.part(place, 2);
            let played = play_seating(
                worker,
                &command.setup,
                players,
                Seating::Both,
                streams,
                numbers,
            )?;
            let games = played.iter().flatten();
            Ok(games.map(|(seat, counts)| counts.half_points[*seat]).sum())
        };
        if rival == Rival::Original {
            let of_first = half_points([&first, &command.player], 0)?;
            return Ok([of_first, half_points([&second, &command.player], 1)?]);
        }
        let of_first = half_points([&first, &second], 0)?;
        Ok([of_first, HALF_POINTS_PER_PAIR as u8 - of_first])
    }
}

/// A round's streams, in runs that have the same two sides.
struct Trials {
    round: Range<u64>,
    length: u64,
}

impl Trials {
    fn new(round: Range<u64>, is_by_stream: bool) -> Self {
        // At least two, for two threads.
        let half = (round.end - round.start) / 2;
        let length = if is_by_stream {
            1
        } else {
            half.clamp(1, MAX_STREAMS_PER_TRIAL)
        };
        Self { round, length }
    }

    fn count(&self) -> u64 {
        (self.round.end - self.round.start).div_ceil(self.length)
    }

    fn streams(&self, trial: u64) -> Range<u64> {
        let first = self.round.start + trial * self.length;
        first..self.round.end.min(first + self.length)
    }

    fn signs(&self, command: &MaximiseCommand, stream: u64) -> Signs {
        let first = stream - (stream - self.round.start) % self.length;
        xxh3_64_with_seed(&first.to_le_bytes(), command.setup.seed)
    }
}
