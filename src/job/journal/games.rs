//! A file of games as the record of finished streams.
//!
//! Stored and played games pass through the same code. That is why resuming and merging give the
//! bytes of an uninterrupted run.

use std::ops::{ControlFlow, Range};
use std::path::Path;

use crate::arena::{Arena, BLOCK, GameNumbers, Worker, streams_of};
use crate::error::Result;
use crate::game::BySeat;
use crate::player::Record;
use crate::progress::Progress;
use crate::settings::KeptGames;
use crate::stats::GameCounts;
use crate::store::file::Appender;
use crate::store::{Folder, GamesReader, RowWriter};

/// What an observer needs of some consecutive games. Worker threads fill it.
pub trait GameBatch: Clone + Send + Sync {
    fn add(&mut self, number: u64, record: &Record, counts: &GameCounts);
}

/// Takes the batches in order, so that where it stops depends on the games alone.
pub trait Observer: Send {
    type Batch: GameBatch;

    fn empty_batch(&self) -> Self::Batch;

    /// Before the games are recorded. It may want only the first so many.
    fn games_wanted(&mut self, _batch: &Self::Batch, _games_per_stream: usize) -> Option<usize> {
        None
    }

    /// After they are recorded.
    fn absorb(&mut self, _batch: &Self::Batch) -> Result<()> {
        Ok(())
    }

    fn is_done(&self) -> bool {
        false
    }

    fn status(&self) -> Option<String> {
        None
    }
}

pub struct GameLog<'a, O> {
    kept: &'a KeptGames,
    unit: &'a str,
    arena: &'a Arena,
    rows: RowWriter,
    recorder: Recorder<O>,
}

/// Where the batches end up, in order.
struct Recorder<O> {
    observer: O,
    file: Appender,
    /// The games that are still missing, counted from 0.
    missing: Range<u64>,
    games_per_stream: usize,
}

struct Batch<B> {
    observed: B,
    rows: Vec<u8>,
    /// Where each game's row ends.
    row_ends: Vec<usize>,
}

impl<'a, O: Observer> GameLog<'a, O> {
    /// Takes up the games that the folder already holds.
    pub(super) fn open(
        kept: &'a KeptGames,
        unit: &'a str,
        observer: O,
        folder: &Folder,
        arena: &'a Arena,
    ) -> Result<Self> {
        let mut rows = RowWriter::new(kept, folder.dialect);
        let path = folder.path(kept.file);
        let recorder = Recorder {
            observer,
            file: rows.open(&path)?,
            missing: kept.range.clone(),
            games_per_stream: kept.lineups.len(),
        };
        let mut log = Self {
            kept,
            unit,
            arena,
            rows,
            recorder,
        };
        log.begin_progress();
        log.take_up(&path)?;
        Ok(log)
    }

    /// The games that the observer does not want are cut off.
    fn take_up(&mut self, path: &Path) -> Result<()> {
        let mut games = GamesReader::open(path, self.kept)?;
        let mut unused_bytes = 0;
        while let Some(batch) = self.read_batch(&mut games)? {
            let wanted = self.recorder.games_wanted(&batch);
            unused_bytes += batch.rows.len() - batch.rows_of(wanted).len();
            self.recorder
                .absorb(&batch, wanted, &*self.arena.progress)?;
        }
        let length = self
            .recorder
            .file
            .length()
            .saturating_sub(unused_bytes as u64);
        self.recorder.file = Appender::open(path, length)?;
        Ok(())
    }

    /// Copies the next games from a folder that should hold those `kept`, if it has them.
    pub(super) fn import(&mut self, folder: &Path, kept: &KeptGames) -> Result<()> {
        let path = folder.join(kept.file);
        let would_leave_a_gap = kept.range.start > self.recorder.missing.start;
        if would_leave_a_gap || !path.exists() {
            return Ok(());
        }
        let mut games = GamesReader::open(&path, kept)?;
        games.skip_to(self.next_game())?;
        while !self.is_done()
            && let Some(batch) = self.read_batch(&mut games)?
        {
            self.recorder.record(&batch, &*self.arena.progress)?;
        }
        Ok(())
    }

    /// Up to the end of a block of streams, as the scheduler's batches go.
    fn read_batch(&self, games: &mut GamesReader) -> Result<Option<Batch<O::Batch>>> {
        let mut batch = Batch::new(self.recorder.observer.empty_batch());
        while let Some((number, record)) = games.next()? {
            batch.add(number, record, &self.rows);
            if number.is_multiple_of(BLOCK * self.kept.games_per_stream()) {
                break;
            }
        }
        Ok((!batch.rows.is_empty()).then_some(batch))
    }

    /// The number of the first game that is missing.
    pub fn next_game(&self) -> u64 {
        self.recorder.missing.start + 1
    }

    pub fn games_done(&self) -> u64 {
        self.recorder.missing.start - self.kept.range.start
    }

    pub fn is_done(&self) -> bool {
        self.recorder.is_done()
    }

    fn begin_progress(&self) {
        let Range { start, end } = self.kept.range;
        self.arena
            .progress
            .begin(self.unit, self.games_done(), end - start);
    }

    /// Plays until the observer has seen enough, which usually takes `usual_games`.
    pub fn play(&mut self, usual_games: Option<u64>) -> Result<()> {
        self.begin_progress();
        if self.is_done() {
            return Ok(());
        }
        let Self {
            kept,
            arena,
            rows,
            recorder,
            ..
        } = self;
        if let Some(games) = usual_games {
            arena.progress.expect(games.min(kept.range.end));
        }
        let per_stream = kept.games_per_stream();
        let empty = recorder.observer.empty_batch();
        arena.fold_groups(
            recorder.missing.start / per_stream..recorder.missing.end / per_stream,
            Worker::group_size(&Vec::from_iter(kept.all_players())),
            || Batch::new(empty.clone()),
            |worker, indices, batch| batch.play(worker, kept, streams_of(indices), rows),
            |batch, _| {
                recorder.record(&batch, &*arena.progress)?;
                if recorder.is_done() {
                    return Ok(ControlFlow::Break(()));
                }
                Ok(ControlFlow::Continue(()))
            },
        )
    }

    pub fn observer(&self) -> &O {
        &self.recorder.observer
    }

    pub fn into_observer(self) -> O {
        self.recorder.observer
    }
}

impl<O: Observer> Recorder<O> {
    fn is_done(&self) -> bool {
        self.missing.is_empty() || self.observer.is_done()
    }

    fn record(&mut self, batch: &Batch<O::Batch>, progress: &dyn Progress) -> Result<()> {
        let wanted = self.games_wanted(batch);
        self.file.append(batch.rows_of(wanted))?;
        self.absorb(batch, wanted, progress)
    }

    fn games_wanted(&mut self, batch: &Batch<O::Batch>) -> usize {
        let wanted = self
            .observer
            .games_wanted(&batch.observed, self.games_per_stream);
        wanted.unwrap_or(batch.row_ends.len())
    }

    fn absorb(
        &mut self,
        batch: &Batch<O::Batch>,
        games: usize,
        progress: &dyn Progress,
    ) -> Result<()> {
        self.observer.absorb(&batch.observed)?;
        self.missing.start += games as u64;
        progress.advance(games as u64);
        if let Some(line) = self.observer.status() {
            progress.status(&line);
        }
        Ok(())
    }
}

impl<B: GameBatch> Batch<B> {
    fn new(observed: B) -> Self {
        Self {
            observed,
            rows: Vec::new(),
            row_ends: Vec::new(),
        }
    }

    fn add(&mut self, number: u64, record: &Record, rows: &RowWriter) {
        let counts = GameCounts::of(record);
        rows.write(number, record, &counts, &mut self.rows);
        self.row_ends.push(self.rows.len());
        self.observed.add(number, record, &counts);
    }

    fn play(
        &mut self,
        worker: &mut Worker,
        kept: &KeptGames,
        streams: Range<u64>,
        rows: &RowWriter,
    ) -> Result<()> {
        // The rows go stream by stream, so the games of all but the last lineup must wait.
        let mut waiting: Vec<(GameNumbers, Vec<Record>)> = Vec::new();
        for (place, lineup) in kept.lineups.iter().enumerate() {
            let numbers = GameNumbers::ONE_PER_STREAM.part(place, kept.lineups.len());
            let players = BySeat(lineup.0.each_ref());
            let records = worker
                .play_group(&kept.setup, players, streams.clone(), numbers)
                .map_err(|error| error.at(format!("game {}", numbers.on(streams.start))))?;
            if place + 1 < kept.lineups.len() {
                waiting.push((numbers, records.cloned().collect()));
                continue;
            }
            for (index, (stream, record)) in streams.clone().zip(records).enumerate() {
                for (earlier_numbers, earlier_records) in &waiting {
                    self.add(earlier_numbers.on(stream), &earlier_records[index], rows);
                }
                self.add(numbers.on(stream), record, rows);
            }
        }
        Ok(())
    }

    /// Those of the first so many games.
    fn rows_of(&self, games: usize) -> &[u8] {
        let end = self.row_ends[..games].last().unwrap_or(&0);
        &self.rows[..*end]
    }
}
