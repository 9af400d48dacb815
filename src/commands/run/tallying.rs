//! The statistics and the event log of a run, from its games.

use super::settings::RunCommand;
use crate::error::Result;
use crate::game::{BySeat, Game};
use crate::job::journal::{GameBatch, Observer};
use crate::player::Record;
use crate::settings::EventStyle;
use crate::stats::common_games::{GameCensus, WATCHED_GAMES};
use crate::stats::{Distinct, Evidence, GameCounts, Merge, Summary, Tally};
use crate::store::{EventChunk, EventLog, EventWriter, Folder};

pub struct RunTallies {
    events: Option<EventWriter>,
    tally: Tally,
    distinct: Distinct,
    census: GameCensus,
    empty_batch: RunBatch,
}

#[derive(Clone, Default)]
pub struct RunBatch {
    /// How events are written, and the last game whose events are in the file already.
    event_style: Option<(EventStyle, u64)>,
    events: EventChunk,
    tally: Tally,
    hashes: Vec<u64>,
    last_watched: u64,
    /// Each game up to that one, with its hash and its number.
    watched: Vec<(u64, u64, Game)>,
}

impl RunTallies {
    pub fn open(command: &RunCommand, folder: &Folder) -> Result<Self> {
        let events = EventLog::open(folder, command.events, command.setup.rules)?;
        let empty_batch = RunBatch {
            event_style: events.as_ref().map(|log| (command.events, log.last_game())),
            last_watched: command.games.start + WATCHED_GAMES,
            ..RunBatch::default()
        };
        Ok(Self {
            events: events.map(EventWriter::start),
            tally: Tally::default(),
            distinct: Distinct::for_games(command.game_count())?,
            census: GameCensus::default(),
            empty_batch,
        })
    }

    /// Whether the event file had that game when it was opened.
    pub fn has_events_of(&self, game: u64) -> bool {
        let style = self.empty_batch.event_style;
        style.is_some_and(|(_, last_logged)| last_logged >= game)
    }

    pub fn finish(
        mut self,
        players: &BySeat<String>,
        evidence: Option<Evidence>,
    ) -> Result<Summary> {
        if let Some(events) = &mut self.events {
            events.finish()?;
        }
        Ok(Summary::new(
            &self.tally,
            &self.distinct,
            &self.census,
            players,
            evidence,
        ))
    }
}

impl GameBatch for RunBatch {
    fn add(&mut self, number: u64, record: &Record, counts: &GameCounts) {
        self.tally.add(record, counts);
        self.hashes.push(counts.hash);
        if number <= self.last_watched {
            self.watched
                .push((counts.hash, number, record.game.clone()));
        }
        if let Some((style, last_logged)) = self.event_style
            && number > last_logged
        {
            self.events.add(style, number, record);
        }
    }
}

impl Observer for RunTallies {
    type Batch = RunBatch;

    fn empty_batch(&self) -> RunBatch {
        self.empty_batch.clone()
    }

    fn absorb(&mut self, batch: &RunBatch) -> Result<()> {
        if let Some(events) = &mut self.events {
            events.append(&batch.events)?;
        }
        self.tally.merge(&batch.tally);
        self.distinct.add_all(&batch.hashes);
        for (hash, number, game) in &batch.watched {
            self.census.watch(*hash, *number, game);
        }
        self.census.count_all(&batch.hashes);
        Ok(())
    }
}
