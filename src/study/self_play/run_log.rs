//! Logging and tallying the games of a run, whether they are played or read.

use std::ops::ControlFlow;

use crate::arena::{Arena, BLOCK, GameNumbers, Record, Worker, streams_of};
use crate::error::Result;
use crate::game::{BySeat, Game};
use crate::progress::Progress;
use crate::settings::EventStyle;
use crate::settings::commands::run::RunTask;
use crate::settings::file_names::{CHECKPOINT, GAMES};
use crate::stats::common_games::{GameCensus, WATCHED_GAMES};
use crate::stats::{Distinct, Evidence, GameCounts, Merge, Summary, Tally};
use crate::store::file::{self, Appender};
use crate::store::{EventChunk, EventLog, Folder, GamesReader, RowWriter};

/// A run in progress. Stored and played games pass through the same code, which is why resuming
/// and merging give the bytes of an uninterrupted run.
pub struct RunLog<'a> {
    task: &'a RunTask,
    rows: RowWriter,
    sink: BatchSink,
    progress: &'a dyn Progress,
}

#[derive(Clone, Copy)]
enum StoredIn {
    ThisFolder,
    AnotherFolder,
}

impl<'a> RunLog<'a> {
    /// Takes up the games that the folder already holds.
    pub fn open(task: &'a RunTask, folder: &Folder, progress: &'a dyn Progress) -> Result<Self> {
        let kept = task.kept_games();
        let mut rows = RowWriter::new(&kept, task.events.dialect);
        let path = folder.path(GAMES);
        let sink = BatchSink {
            games: rows.open(&path)?,
            events: EventLog::open(folder, task.events, task.setup.rules)?,
            tally: Tally::default(),
            distinct: Distinct::for_games(task.game_count())?,
            census: GameCensus::default(),
            next_game: task.games.start + 1,
        };
        let mut log = Self {
            task,
            rows,
            sink,
            progress,
        };

        progress.begin("games", 0, task.game_count());
        log.read(&mut GamesReader::open(&path, &kept)?, StoredIn::ThisFolder)?;
        if log.sink.has_events_of_missing_games() {
            // Games that the checkpoint counts have been lost or removed since.
            file::remove(&folder.path(CHECKPOINT))?;
            return Self::open(task, folder, progress);
        }
        Ok(log)
    }

    /// Copies the games that are still missing from another folder.
    pub fn import(&mut self, games: &mut GamesReader) -> Result<()> {
        games.skip_to(self.sink.next_game)?;
        self.read(games, StoredIn::AnotherFolder)
    }

    fn read(&mut self, games: &mut GamesReader, stored_in: StoredIn) -> Result<()> {
        let rows = match stored_in {
            StoredIn::ThisFolder => None,
            StoredIn::AnotherFolder => Some(&self.rows),
        };
        let last_with_events = self.sink.events.as_ref().map(EventLog::last_game);
        let mut batch = GameBatch::new(self.task);
        while let Some((number, record)) = games.next()? {
            let lacks_events = last_with_events.is_some_and(|last| number > last);
            let events = lacks_events.then_some(self.task.events);
            batch.add(number, record, rows, events);
            if number.is_multiple_of(BLOCK) {
                self.sink.take(&batch, self.progress)?;
                batch = GameBatch::new(self.task);
            }
        }
        self.sink.take(&batch, self.progress)
    }

    /// Plays the games that are still missing.
    pub fn play(&mut self, arena: &Arena) -> Result<()> {
        let task = self.task;
        let players = BySeat(task.players.0.each_ref());
        let events = self.sink.events.is_some().then_some(task.events);
        let missing = self.sink.next_game - 1..task.games.end;
        let games_done = missing.start - task.games.start;
        self.progress.begin("games", games_done, task.game_count());
        arena.fold_groups(
            missing,
            Worker::group_size(&players.0),
            || GameBatch::new(task),
            |worker, indices, batch| {
                let numbers = streams_of(indices);
                let records = worker
                    .play_group(
                        &task.setup,
                        players,
                        numbers.clone(),
                        GameNumbers::ONE_PER_STREAM,
                    )
                    .map_err(|error| error.at(format!("game {}", numbers.start)))?;
                for (number, record) in numbers.zip(records) {
                    batch.add(number, record, Some(&self.rows), events);
                }
                Ok(())
            },
            |batch, _| {
                self.sink.take(&batch, self.progress)?;
                Ok(ControlFlow::Continue(()))
            },
        )
    }

    pub fn finish(mut self, evidence: Option<Evidence>) -> Result<Summary> {
        if let Some(events) = &mut self.sink.events {
            events.flush()?;
        }
        let names = self.task.kept_games().players(1);
        let sink = &self.sink;
        Ok(Summary::new(
            &sink.tally,
            &sink.distinct,
            &sink.census,
            &names,
            evidence,
        ))
    }
}

#[derive(Default)]
struct GameBatch {
    rows: Vec<u8>,
    events: EventChunk,
    tally: Tally,
    hashes: Vec<u64>,
    last_watched: u64,
    /// Each game up to that one, with its hash and its number.
    watched: Vec<(u64, u64, Game)>,
}

impl GameBatch {
    fn new(task: &RunTask) -> Self {
        Self {
            last_watched: task.games.start + WATCHED_GAMES,
            ..Self::default()
        }
    }

    /// Rows and events that are already in their files are left out by passing `None`.
    fn add(
        &mut self,
        number: u64,
        record: &Record,
        rows: Option<&RowWriter>,
        events: Option<EventStyle>,
    ) {
        let counts = GameCounts::of(record);
        self.tally.add(record, &counts);
        self.hashes.push(counts.hash);
        if number <= self.last_watched {
            self.watched
                .push((counts.hash, number, record.game.clone()));
        }
        if let Some(rows) = rows {
            rows.write(number, record, &counts, &mut self.rows);
        }
        if let Some(style) = events {
            self.events.add(style, number, &record.game);
        }
    }
}

/// Where batches end up, in order.
struct BatchSink {
    games: Appender,
    events: Option<EventLog>,
    tally: Tally,
    distinct: Distinct,
    census: GameCensus,
    next_game: u64,
}

impl BatchSink {
    fn take(&mut self, batch: &GameBatch, progress: &dyn Progress) -> Result<()> {
        self.games.append(&batch.rows)?;
        if let Some(events) = &mut self.events {
            events.append(&batch.events)?;
        }
        self.tally.merge(&batch.tally);
        self.distinct.add_all(&batch.hashes);
        for (hash, number, game) in &batch.watched {
            self.census.watch(*hash, *number, game);
        }
        self.census.count_all(&batch.hashes);
        let games = batch.hashes.len() as u64;
        self.next_game += games;
        progress.advance(games);
        Ok(())
    }

    fn has_events_of_missing_games(&self) -> bool {
        let is_ahead = |events: &EventLog| events.last_game() >= self.next_game;
        self.events.as_ref().is_some_and(is_ahead)
    }
}
