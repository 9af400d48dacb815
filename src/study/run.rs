//! Playing many games between two players, logging and tallying them.

use std::ops::{ControlFlow, Range};

use crate::arena::{Arena, BLOCK, Record, Setup, Worker, streams_of};
use crate::error::Result;
use crate::game::BySeat;
use crate::player::Player;
use crate::progress::Progress;
use crate::stats::{Distinct, GameCounts, Merge, Summary, Tally};
use crate::store::file::{self, Appender, CHECKPOINT, GAMES};
use crate::store::{Columns, EventChunk, EventLog, EventStyle, Folder, GamesReader, RowWriter};

pub struct Run {
    pub setup: Setup,
    pub names: BySeat<String>,
    /// Counted from 0.
    pub games: Range<u64>,
    pub columns: Columns,
    pub style: EventStyle,
}

#[derive(Default)]
struct Batch {
    rows: Vec<u8>,
    events: EventChunk,
    tally: Tally,
    hashes: Vec<u64>,
}

impl Batch {
    /// Rows and events that are already in their files are left out by passing `None`.
    fn add(
        &mut self,
        number: u64,
        record: &Record,
        rows: Option<&RowWriter>,
        events: Option<EventStyle>,
    ) {
        let facts = GameCounts::of(record);
        self.tally.add(record, &facts);
        self.hashes.push(facts.hash);
        if let Some(rows) = rows {
            rows.write(number, record, &facts, &mut self.rows);
        }
        if let Some(style) = events {
            self.events.add(style, number, &record.game);
        }
    }
}

/// Where batches end up, in order.
struct Sink {
    games: Appender,
    events: Option<EventLog>,
    tally: Tally,
    distinct: Distinct,
    next_game: u64,
}

impl Sink {
    fn take(&mut self, batch: &Batch, progress: &dyn Progress) -> Result<()> {
        self.games.append(&batch.rows)?;
        self.events
            .as_mut()
            .map_or(Ok(()), |events| events.append(&batch.events))?;
        self.tally.merge(&batch.tally);
        self.distinct.add_all(&batch.hashes);
        self.next_game += batch.hashes.len() as u64;
        progress.advance(batch.hashes.len() as u64);
        Ok(())
    }
}

/// A run in progress. Stored and played games pass through the same code, which is why resuming
/// and merging give the bytes of an uninterrupted run.
pub struct RunLog<'a> {
    run: &'a Run,
    rows: RowWriter,
    sink: Sink,
    progress: &'a dyn Progress,
}

impl<'a> RunLog<'a> {
    /// Takes up the games that the folder already holds.
    pub fn open(run: &'a Run, folder: &Folder, progress: &'a dyn Progress) -> Result<Self> {
        let (rows, path) = (
            RowWriter::new(&run.names, run.columns, run.style.dialect),
            folder.path(GAMES),
        );
        let (games, events) = (rows.open(&path)?, EventLog::open(folder, run.style)?);
        let sink = Sink {
            games,
            events,
            tally: Tally::default(),
            distinct: Distinct::for_games(run.games.end - run.games.start)?,
            next_game: run.games.start + 1,
        };
        let mut log = Self {
            run,
            rows,
            sink,
            progress,
        };
        progress.begin("games", 0, run.games.end - run.games.start);
        log.read(
            &mut GamesReader::open(&path, run.setup.rules, run.games.start + 1, run.games.end)?,
            false,
        )?;
        if log
            .sink
            .events
            .as_ref()
            .is_some_and(|events| events.last_game() >= log.sink.next_game)
        {
            // A power cut can keep a checkpoint and lose the games that it counts.
            file::remove(&folder.path(CHECKPOINT))?;
            return Self::open(run, folder, progress);
        }
        Ok(log)
    }

    /// Copies the games that are still missing from another folder.
    pub fn import(&mut self, games: &mut GamesReader) -> Result<()> {
        games.skip_to(self.sink.next_game)?;
        self.read(games, true)
    }

    fn read(&mut self, games: &mut GamesReader, copy_rows: bool) -> Result<()> {
        let logged = self
            .sink
            .events
            .as_ref()
            .map_or(u64::MAX, EventLog::last_game);
        let mut batch = Batch::default();
        while let Some((number, record)) = games.next()? {
            batch.add(
                number,
                record,
                copy_rows.then_some(&self.rows),
                (number > logged).then_some(self.run.style),
            );
            if number.is_multiple_of(BLOCK) {
                self.sink.take(&std::mem::take(&mut batch), self.progress)?;
            }
        }
        self.sink.take(&batch, self.progress)
    }

    /// Plays the games that are still missing.
    pub fn play(&mut self, arena: &Arena, players: BySeat<&Player>) -> Result<()> {
        let Self {
            run,
            rows,
            sink,
            progress,
        } = self;
        let (missing, events) = (
            sink.next_game - 1..run.games.end,
            sink.events.is_some().then_some(run.style),
        );
        progress.begin(
            "games",
            missing.start - run.games.start,
            run.games.end - run.games.start,
        );
        arena.fold_groups(
            missing,
            Worker::group_size(&players.0),
            Batch::default,
            |worker, indices, batch| {
                let numbers = streams_of(indices);
                let records = worker
                    .play_group(&run.setup, players, numbers.clone())
                    .map_err(|error| error.at(format!("game {}", numbers.start)))?;
                for (number, record) in numbers.zip(records) {
                    batch.add(number, record, Some(rows), events);
                }
                Ok(())
            },
            |batch, _| sink.take(&batch, *progress).map(ControlFlow::Continue),
        )
    }

    pub fn finish(mut self) -> Result<Summary> {
        self.sink.events.as_mut().map_or(Ok(()), EventLog::flush)?;
        Ok(Summary::new(
            &self.sink.tally,
            &self.sink.distinct,
            &self.run.names,
        ))
    }
}
