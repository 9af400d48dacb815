//! Games that are tallied together, and their tally so far.

use std::ops::Range;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Result;
use crate::player::Player;
use crate::settings::{Choice, Seating};
use crate::stats::Merge;
use crate::store::{StageName, TallyFile};

/// About this much work is lost if the process is killed.
const RECORD_INTERVAL: Duration = Duration::from_secs(1);

pub struct Stage<'a> {
    pub kind: &'a str,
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
pub struct RunningTally<'a, T> {
    file: &'a mut TallyFile,
    name: StageName,
    tally: T,
    pub streams_done: u64,
    streams_recorded: u64,
    recorded_at: Instant,
}

impl<'a, T: Merge + Default + Serialize + DeserializeOwned> RunningTally<'a, T> {
    pub fn recall(file: &'a mut TallyFile, name: StageName) -> Result<Self> {
        let (streams_done, tally) = file.recall(&name)?;
        Ok(Self {
            file,
            name,
            tally,
            streams_done,
            streams_recorded: streams_done,
            recorded_at: Instant::now(),
        })
    }

    pub fn add(&mut self, batch: &T, streams: u64) -> Result<()> {
        self.tally.merge(batch);
        self.streams_done += streams;
        if self.recorded_at.elapsed() >= RECORD_INTERVAL {
            self.record()?;
        }
        Ok(())
    }

    fn record(&mut self) -> Result<()> {
        self.file
            .record(&self.name, self.streams_done, &self.tally)?;
        self.streams_recorded = self.streams_done;
        self.recorded_at = Instant::now();
        Ok(())
    }

    pub fn finish(mut self) -> Result<T> {
        if self.streams_done > self.streams_recorded {
            self.record()?;
        }
        Ok(self.tally)
    }
}
