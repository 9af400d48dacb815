//! Logging the pairs of a match and showing them to its judge, whether they are played or read.

use std::ops::ControlFlow;
use std::path::Path;

use super::comparison::Comparison;
use super::judge::Judge;
use super::outlook::Outlook;
use crate::arena::{Arena, Record, Worker};
use crate::error::Result;
use crate::game::Seat;
use crate::progress::Progress;
use crate::settings::Dialect;
use crate::settings::commands::compare::CompareTask;
use crate::settings::file_names::GAMES;
use crate::stats::GameCounts;
use crate::store::file::Appender;
use crate::store::{Columns, Folder, GamesReader, RowWriter};
use crate::study::stages::seated;

pub struct MatchLog<'a> {
    task: &'a CompareTask,
    judge: Judge<'a>,
    rows: RowWriter,
    file: Appender,
    progress: &'a dyn Progress,
}

impl<'a> MatchLog<'a> {
    /// Takes up the pairs that the folder already holds.
    pub fn open(
        task: &'a CompareTask,
        folder: &Folder,
        dialect: Dialect,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        let kept = task.kept_games();
        let columns = Columns {
            pair: true,
            ..Columns::for_players(task.players())
        };
        let rows = RowWriter::new(&kept.names, columns, dialect);
        let path = folder.path(GAMES);
        let mut log = Self {
            task,
            judge: Judge::new(task),
            file: rows.open(&path)?,
            rows,
            progress,
        };
        let mut games = GamesReader::open(&path, &kept)?;
        log.take_up(&mut games, &path)?;
        Ok(log)
    }

    fn take_up(&mut self, games: &mut GamesReader, path: &Path) -> Result<()> {
        while !self.is_done()
            && let Some(pair) = GamePair::read(games, &self.rows)?
        {
            if !pair.is_complete() {
                // A last game that has no partner is cut off, and played again.
                let length = self.file.length().saturating_sub(pair.rows.len() as u64);
                self.file = Appender::open(path, length)?;
                break;
            }
            self.judge.take(&pair.games);
        }
        Ok(())
    }

    /// Copies the pairs that are still missing from another folder.
    pub fn import(&mut self, games: &mut GamesReader) -> Result<()> {
        games.skip_to(self.judge.games() + 1)?;
        while !self.is_done()
            && let Some(pair) = GamePair::read(games, &self.rows)?
            && pair.is_complete()
        {
            self.judge.take(&pair.games);
            self.file.append(&pair.rows)?;
        }
        Ok(())
    }

    pub fn is_done(&self) -> bool {
        self.judge.is_done()
    }

    /// Plays until the judge is done.
    pub fn play(&mut self, arena: &Arena) -> Result<()> {
        let task = self.task;
        let first = self.judge.pairs();
        let end = if self.is_done() {
            first
        } else {
            task.max_pairs
        };
        let mut outlook = Outlook::begin(task, first, self.progress);
        arena.fold(
            first..end,
            Vec::new,
            |worker, index, batch| {
                batch.push(GamePair::play(worker, task, index, &self.rows)?);
                Ok(())
            },
            |batch, _| {
                let accepted_rows = judge_batch(&mut self.judge, &batch);
                self.file.append(&accepted_rows)?;
                outlook.update(&self.judge);
                if self.judge.is_done() {
                    return Ok(ControlFlow::Break(()));
                }
                Ok(ControlFlow::Continue(()))
            },
        )
    }

    pub fn finish(self) -> Comparison {
        self.judge.finish()
    }
}

/// Gives the rows of the pairs that the judge took before it was done.
fn judge_batch(judge: &mut Judge, batch: &[GamePair]) -> Vec<u8> {
    let mut rows = Vec::new();
    for pair in batch {
        if judge.is_done() {
            break;
        }
        judge.take(&pair.games);
        rows.extend(&pair.rows);
    }
    rows
}

/// The two games on one stream. The candidate is South in the first.
#[derive(Default)]
struct GamePair {
    games: Vec<(Seat, GameCounts)>,
    rows: Vec<u8>,
}

impl GamePair {
    /// Plays the pair with this index, counted from 0.
    fn play(worker: &mut Worker, task: &CompareTask, index: u64, rows: &RowWriter) -> Result<Self> {
        let [candidate, baseline] = task.players();
        let stream = index + 1;
        let first_game = 2 * index + 1;
        let mut pair = Self::default();
        for (number, seat) in (first_game..).zip(Seat::BOTH) {
            let record = worker
                .play(&task.setup, seated(candidate, seat, baseline), stream)
                .map_err(|error| error.at(format!("game {number}")))?;
            pair.add(number, record, rows);
        }
        Ok(pair)
    }

    /// The last pair of a file may lack its second game.
    fn read(games: &mut GamesReader, rows: &RowWriter) -> Result<Option<Self>> {
        let mut pair = Self::default();
        while !pair.is_complete()
            && let Some((number, record)) = games.next()?
        {
            pair.add(number, record, rows);
        }
        Ok((!pair.games.is_empty()).then_some(pair))
    }

    fn add(&mut self, number: u64, record: &Record, rows: &RowWriter) {
        let counts = GameCounts::of(record);
        rows.write(number, record, &counts, &mut self.rows);
        let candidates_seat = Seat::BOTH[self.games.len()];
        self.games.push((candidates_seat, counts));
    }

    fn is_complete(&self) -> bool {
        self.games.len() == Seat::BOTH.len()
    }
}
