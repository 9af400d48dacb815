//! Playing many games between two players, logging and tallying them.

use std::ops::ControlFlow;

use serde_json::json;

use crate::arena::{Arena, BLOCK, Record, Worker, streams_of};
use crate::error::Result;
use crate::game::BySeat;
use crate::progress::Progress;
use crate::settings::commands::run::RunTask;
use crate::settings::file_names::{CHECKPOINT, GAMES};
use crate::settings::{EventFormat, EventStyle, Task};
use crate::stats::{Distinct, GameCounts, Merge, Summary, Tally};
use crate::store::file::{self, Appender};
use crate::store::{Columns, EventChunk, EventLog, Folder, GamesReader, RowWriter, StoredResult};
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::output::Output;

/// A game has about this many moves for each stone in a pit at the start.
const MOVES_PER_STONE: u64 = 10;
/// What a row of `games.csv` takes besides its moves.
const ROW_BYTES: u64 = 45;

pub const FIGURES: Figures = Figures {
    of: "run",
    applies_to: |task| matches!(task, Task::Run(_)),
    blank: || json!(blank_summary()),
};

fn blank_summary() -> Summary {
    let distinct = Distinct::for_games(0).expect("no games need no memory");
    Summary::new(&Tally::default(), &distinct, &BySeat::default())
}

pub fn play(task: &RunTask, equipment: &Equipment, output: &mut Output) -> Result<Summary> {
    let players = task.players.0.each_ref();
    let arena = equipment.plan_arena(&task.setup, players, task.game_count())?;
    equipment.warn_if_noiseless(&task.setup, &players);
    warn_of_large_files(task, equipment.progress());

    let folder = output.open()?;
    let mut log = RunLog::open(task, folder, equipment.progress())?;
    if let Some(finished) = folder.finished_part() {
        log.import(&mut StoredResult::open(finished)?.games()?.reader()?)?;
    }
    log.play(&arena.start()?)?;
    log.finish()
}

/// Joins the games of `parts`, which are in order.
pub fn rebuild(
    task: &RunTask,
    parts: &[StoredResult],
    equipment: &Equipment,
    output: &mut Output,
) -> Result<Summary> {
    let mut log = RunLog::open(task, output.open()?, equipment.progress())?;
    for part in parts {
        let mut games = part.games()?.reader()?;
        log.import(&mut games)?;
        games.require_complete()?;
    }
    log.finish()
}

fn warn_of_large_files(task: &RunTask, progress: &dyn Progress) {
    let moves = MOVES_PER_STONE * u64::from(task.setup.rules.stones());
    let warn_if_large = |name: &str, bytes_per_game: u64, remedy: &str| {
        let gigabytes = task.game_count() as f64 * bytes_per_game as f64 / 1e9;
        if gigabytes > 1.0 {
            progress.warn(&format!(
                "{name} will take about {gigabytes:.1} GB; {remedy}"
            ));
        }
    };
    if let Some(name) = task.events.file_name() {
        let remedy = if task.events.gzip {
            "--events none leaves it out"
        } else {
            "--gzip shrinks it, and --events none leaves it out"
        };
        warn_if_large(&name, moves * bytes_per_event(task.events), remedy);
    }
    warn_if_large(GAMES, ROW_BYTES + 2 * moves, "check that the disk has room");
}

/// As measured on Medium games.
fn bytes_per_event(style: EventStyle) -> u64 {
    match (style.format, style.gzip) {
        (EventFormat::None, _) => 0,
        (EventFormat::Csv, false) => 75,
        (EventFormat::Csv, true) => 20,
        (EventFormat::JsonLines, false) => 288,
        (EventFormat::JsonLines, true) => 39,
    }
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
struct RunLog<'a> {
    run: &'a RunTask,
    rows: RowWriter,
    sink: Sink,
    progress: &'a dyn Progress,
}

impl<'a> RunLog<'a> {
    /// Takes up the games that the folder already holds.
    pub fn open(run: &'a RunTask, folder: &Folder, progress: &'a dyn Progress) -> Result<Self> {
        let kept = run.kept_games();
        let columns = Columns::for_players(run.players.0.each_ref());
        let rows = RowWriter::new(&kept.names, columns, run.events.dialect);
        let path = folder.path(GAMES);
        let (games, events) = (rows.open(&path)?, EventLog::open(folder, run.events)?);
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
        log.read(&mut GamesReader::open(&path, &kept)?, false)?;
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
                (number > logged).then_some(self.run.events),
            );
            if number.is_multiple_of(BLOCK) {
                self.sink.take(&std::mem::take(&mut batch), self.progress)?;
            }
        }
        self.sink.take(&batch, self.progress)
    }

    /// Plays the games that are still missing.
    pub fn play(&mut self, arena: &Arena) -> Result<()> {
        let players = BySeat(self.run.players.0.each_ref());
        let Self {
            run,
            rows,
            sink,
            progress,
        } = self;
        let (missing, events) = (
            sink.next_game - 1..run.games.end,
            sink.events.is_some().then_some(run.events),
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
            &self.run.kept_games().names,
        ))
    }
}
