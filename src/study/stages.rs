//! Playing the stages of a sweep, a ladder or a tuning, each remembered in the journal.

use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::arena::{Arena, GameNumbers, Setup, Worker, streams_of};
use crate::error::Result;
use crate::game::{BySeat, Seat};
use crate::player::Player;
use crate::progress::Progress;
use crate::settings::{Choice, Seating};
use crate::stats::{Contest, GameCounts, Merge, WatchedOpenings};
use crate::store::{Folder, Journal, StageName};

/// About this much work is lost if the process is killed.
const RECORD_INTERVAL: Duration = Duration::from_secs(1);

/// The games on one stream, each with the seat that the player had.
type StreamGames = Vec<(Seat, GameCounts)>;

/// Plays a seating's games on a group of streams, and gives each stream's.
pub fn play_seating(
    worker: &mut Worker,
    setup: &Setup,
    [player, opponent]: [&Player; 2],
    seating: Seating,
    streams: Range<u64>,
    numbers: GameNumbers,
) -> Result<Vec<StreamGames>> {
    let mut played: Vec<StreamGames> = streams.clone().map(|_| Vec::new()).collect();
    let seats = seating.seats();
    for (index, &seat) in seats.iter().enumerate() {
        let players = BySeat::seated(player, seat, opponent);
        let numbers = numbers.part(index, seats.len());
        let records = worker.play_group(setup, players, streams.clone(), numbers)?;
        for (games, record) in played.iter_mut().zip(records) {
            games.push((seat, GameCounts::of(record)));
        }
    }
    Ok(played)
}

/// Games that are tallied together.
pub struct Stage<'a> {
    pub kind: &'static str,
    pub players: &'a [&'a Player],
    /// The streams, counted from 0.
    pub indices: Range<u64>,
    pub games_per_stream: u64,
}

impl<'a> Stage<'a> {
    pub fn contest(players: &'a [&'a Player; 2], seating: Seating, indices: Range<u64>) -> Self {
        Self {
            kind: seating.word(),
            players,
            indices,
            games_per_stream: seating.seats().len() as u64,
        }
    }

    pub fn self_play(player: &'a &'a Player, indices: Range<u64>) -> Self {
        Self {
            kind: "self-play",
            players: std::slice::from_ref(player),
            indices,
            games_per_stream: 1,
        }
    }

    /// The subject leaves out the last stream, so that more games extend a stage.
    pub fn name(&self, number: u64) -> StageName {
        let names: Vec<String> = self.players.iter().map(ToString::to_string).collect();
        let players = names.join(" vs ");
        let first_stream = self.indices.start + 1;
        StageName {
            stage: number,
            subject: format!("{players}, {}, from stream {first_stream}", self.kind),
        }
    }
}

/// A stage's tally so far, which the journal follows at intervals.
struct JournalledTally<'a, T> {
    journal: &'a mut Journal,
    name: StageName,
    tally: T,
    streams_done: u64,
    streams_recorded: u64,
    recorded_at: Instant,
}

impl<'a, T: Merge + Default + Serialize + DeserializeOwned> JournalledTally<'a, T> {
    fn recall(journal: &'a mut Journal, name: StageName) -> Result<Self> {
        let (streams_done, tally) = journal.recall(&name)?;
        Ok(Self {
            journal,
            name,
            tally,
            streams_done,
            streams_recorded: streams_done,
            recorded_at: Instant::now(),
        })
    }

    fn add(&mut self, batch: &T, streams: u64) -> Result<()> {
        self.tally.merge(batch);
        self.streams_done += streams;
        if self.recorded_at.elapsed() >= RECORD_INTERVAL {
            self.record()?;
        }
        Ok(())
    }

    fn record(&mut self) -> Result<()> {
        self.journal
            .record(&self.name, self.streams_done, &self.tally)?;
        self.streams_recorded = self.streams_done;
        self.recorded_at = Instant::now();
        Ok(())
    }

    fn finish(mut self) -> Result<T> {
        if self.streams_done > self.streams_recorded {
            self.record()?;
        }
        Ok(self.tally)
    }
}

/// A study is a function of its stages' tallies, so running it again over the journal resumes it.
pub struct StageRunner<'a> {
    arena: &'a Arena,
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

    pub fn progress(&self) -> &'a dyn Progress {
        &*self.arena.progress
    }

    /// Whether the journal has any of this stage, were it the next.
    pub fn has_begun(&self, stage: &Stage) -> bool {
        self.journal.has(&stage.name(self.next_stage))
    }

    /// Tallies a stage. `work` gets a group of streams, counted from 1.
    pub fn tally<T>(
        &mut self,
        stage: &Stage,
        work: impl Fn(&mut Worker, Range<u64>, &mut T) -> Result<()> + Sync,
    ) -> Result<T>
    where
        T: Merge + Default + Serialize + DeserializeOwned + Send,
    {
        let progress = self.progress();
        let name = stage.name(self.next_stage);
        self.next_stage += 1;
        let mut tally = JournalledTally::recall(&mut self.journal, name)?;
        progress.skip(tally.streams_done * stage.games_per_stream);

        let missing = stage.indices.start + tally.streams_done..stage.indices.end;
        let played = self.arena.fold_groups(
            missing,
            Worker::group_size(stage.players),
            T::default,
            |worker, indices, batch| {
                let streams = streams_of(indices);
                work(worker, streams.clone(), batch)
                    .map_err(|error| error.at(format!("game on stream {}", streams.start)))
            },
            |batch, indices| {
                let streams = indices.end - indices.start;
                progress.advance(streams * stage.games_per_stream);
                tally.add(&batch, streams)?;
                Ok(ControlFlow::Continue(()))
            },
        );
        // The games before a failure are recorded too, so that a resumed study has them.
        let finished = tally.finish();
        played?;
        finished
    }

    pub fn contest(
        &mut self,
        setup: &Setup,
        players: [&Player; 2],
        seating: Seating,
        indices: Range<u64>,
    ) -> Result<Contest> {
        let stage = Stage::contest(&players, seating, indices);
        let watched = WatchedOpenings::new(setup, players);
        let contest = self.tally(&stage, |worker, streams, contest: &mut Contest| {
            let numbers = GameNumbers::ONE_PER_STREAM;
            for games in play_seating(worker, setup, players, seating, streams, numbers)? {
                contest.add(&games);
                watched.note(&games, contest);
            }
            Ok(())
        })?;
        self.reproducible &= contest.is_reproducible(players);
        Ok(contest)
    }

    pub fn self_play(
        &mut self,
        setup: &Setup,
        player: &Player,
        indices: Range<u64>,
    ) -> Result<Contest> {
        let stage = Stage::self_play(&player, indices);
        let watched = WatchedOpenings::new(setup, [player; 2]);
        let contest = self.tally(&stage, |worker, streams, contest: &mut Contest| {
            for record in worker.play_group(
                setup,
                BySeat([player; 2]),
                streams,
                GameNumbers::ONE_PER_STREAM,
            )? {
                let counts = GameCounts::of(record);
                contest.add_self_play(&counts);
                watched.note(&[(Seat::South, counts)], contest);
            }
            Ok(())
        })?;
        self.reproducible &= contest.is_reproducible([player; 2]);
        Ok(contest)
    }
}
