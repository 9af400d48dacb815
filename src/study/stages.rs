//! Playing the stages of a sweep, a ladder or a tuning, each remembered in the journal.

use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::arena::{Arena, Setup, Worker, streams_of};
use crate::error::Result;
use crate::game::{BySeat, Seat};
use crate::player::Player;
use crate::settings::{Choice, Seating};
use crate::stats::{Contest, GameCounts, Merge};
use crate::store::{Folder, Journal, StageName};

const RECORD_INTERVAL: Duration = Duration::from_secs(1);

impl Seating {
    /// Plays this seating's games on a group of streams, and gives each stream's.
    pub fn play(
        self,
        worker: &mut Worker,
        setup: &Setup,
        [player, opponent]: [&Player; 2],
        streams: Range<u64>,
    ) -> Result<Vec<Vec<(Seat, GameCounts)>>> {
        let mut played: Vec<_> = streams.clone().map(|_| Vec::new()).collect();
        for &seat in self.seats() {
            let records =
                worker.play_group(setup, seated(player, seat, opponent), streams.clone())?;
            for (games, record) in played.iter_mut().zip(records) {
                games.push((seat, GameCounts::of(record)));
            }
        }
        Ok(played)
    }
}

pub fn seated<'a>(player: &'a Player, seat: Seat, opponent: &'a Player) -> BySeat<&'a Player> {
    BySeat::from_fn(|place| if place == seat { player } else { opponent })
}

/// Games that are tallied together.
pub struct Stage<'a> {
    pub kind: &'static str,
    pub players: &'a [&'a Player],
    /// The streams, counted from 0.
    pub indices: Range<u64>,
    /// The progress that each stream makes.
    pub steps: u64,
}

impl<'a> Stage<'a> {
    pub fn contest(players: &'a [&'a Player; 2], seating: Seating, indices: Range<u64>) -> Self {
        Self {
            kind: seating.word(),
            players,
            indices,
            steps: seating.seats().len() as u64,
        }
    }

    pub fn self_play(player: &'a &'a Player, indices: Range<u64>) -> Self {
        Self {
            kind: "self-play",
            players: std::slice::from_ref(player),
            indices,
            steps: 1,
        }
    }

    /// The subject leaves out the last stream, so that more games extend a stage.
    pub fn name(&self, stage: u64) -> StageName {
        let players: Vec<String> = self.players.iter().map(ToString::to_string).collect();
        let (kind, first) = (self.kind, self.indices.start + 1);
        StageName {
            stage,
            subject: format!("{}, {kind}, from stream {first}", players.join(" vs ")),
        }
    }
}

/// A study is a function of its stages' tallies, so running it again over the journal resumes it.
pub struct StageRunner<'a> {
    pub arena: &'a Arena,
    pub journal: Journal,
    /// Stages are numbered in the order in which they are asked for.
    pub next_stage: u64,
    /// Cleared by a timed player, or an external one that does not repeat itself.
    pub reproducible: bool,
}

impl<'a> StageRunner<'a> {
    /// Runs a study over the journal of a folder, and then tidies that journal.
    pub fn run<T>(
        arena: &'a Arena,
        folder: &Folder,
        study: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut runner = Self {
            arena,
            journal: Journal::open(folder)?,
            next_stage: 1,
            reproducible: true,
        };
        let result = study(&mut runner)?;
        runner.journal.finish()?;
        Ok(result)
    }

    /// Tallies a stage. `work` gets a group of streams, counted from 1.
    pub fn stage<T>(
        &mut self,
        plan: &Stage,
        work: impl Fn(&mut Worker, Range<u64>, &mut T) -> Result<()> + Sync,
    ) -> Result<T>
    where
        T: Merge + Default + Serialize + DeserializeOwned + Send,
    {
        let Stage {
            players,
            indices,
            steps,
            ..
        } = plan;
        let (journal, progress) = (&mut self.journal, &self.arena.progress);
        let stage = plan.name(self.next_stage);
        self.next_stage += 1;
        let (mut done, mut tally) = journal.recall::<T>(&stage)?;
        progress.advance(done * steps);
        let (mut recorded, mut recorded_at) = (done, Instant::now());
        let played = self.arena.fold_groups(
            indices.start + done..indices.end,
            Worker::group_size(players),
            T::default,
            |worker, indices, batch| {
                let streams = streams_of(indices);
                work(worker, streams.clone(), batch)
                    .map_err(|error| error.at(format!("game on stream {}", streams.start)))
            },
            |batch, units| {
                tally.merge(&batch);
                done = units.end - indices.start;
                progress.advance((units.end - units.start) * steps);
                if recorded_at.elapsed() >= RECORD_INTERVAL {
                    journal.record(&stage, done, &tally)?;
                    (recorded, recorded_at) = (done, Instant::now());
                }
                Ok(ControlFlow::Continue(()))
            },
        );
        let saved = if done > recorded {
            journal.record(&stage, done, &tally)
        } else {
            Ok(())
        };
        played.and(saved).map(|()| tally)
    }

    pub fn contest(
        &mut self,
        setup: &Setup,
        players: [&Player; 2],
        seating: Seating,
        streams: Range<u64>,
    ) -> Result<Contest> {
        let stage = Stage::contest(&players, seating, streams);
        let contest = self.stage(&stage, |worker, streams, contest: &mut Contest| {
            for games in seating.play(worker, setup, players, streams)? {
                contest.add(&games);
            }
            Ok(())
        })?;
        self.note(&contest, players);
        Ok(contest)
    }

    pub fn note(&mut self, contest: &Contest, players: [&Player; 2]) {
        self.reproducible &= contest.is_repeatable() && !players.into_iter().any(Player::is_timed);
    }
}
