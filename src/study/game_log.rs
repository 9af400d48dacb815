//! Logging the games of each stream and showing them to a referee, whether they are played or read.

use std::ops::ControlFlow;
use std::path::Path;

use crate::arena::{Arena, GameNumbers, Record, Worker};
use crate::error::Result;
use crate::game::{BySeat, Seat};
use crate::settings::{Dialect, KeptGames};
use crate::stats::GameCounts;
use crate::store::file::Appender;
use crate::store::{Folder, GamesReader, RowWriter};

/// Takes the streams in order, so that the stopping point depends on nothing else.
pub trait Referee: Send {
    /// The games of the next stream, in the order of the lineups.
    fn take(&mut self, games: &[LoggedGame]);

    /// Whether it wants no more, even before the last stream.
    fn is_done(&self) -> bool {
        false
    }

    /// For the progress bar.
    fn status(&self) -> Option<String> {
        None
    }
}

pub struct LoggedGame {
    pub number: u64,
    pub record: Record,
    pub counts: GameCounts,
}

pub struct GameLog<'a, R> {
    kept: &'a KeptGames,
    rows: RowWriter,
    sink: StreamSink<R>,
}

/// Where the streams end up, in order.
struct StreamSink<R> {
    referee: R,
    file: Appender,
    streams_done: u64,
    max_streams: u64,
}

impl<'a, R: Referee> GameLog<'a, R> {
    /// Takes up the games that the folder already holds, and those of a result that it extends.
    pub fn open(
        kept: &'a KeptGames,
        referee: R,
        folder: &Folder,
        dialect: Dialect,
    ) -> Result<Self> {
        let mut rows = RowWriter::new(kept, dialect);
        let path = folder.path(kept.file);
        let sink = StreamSink {
            referee,
            file: rows.open(&path)?,
            streams_done: 0,
            max_streams: kept.range.end / kept.games_per_stream(),
        };
        let mut log = Self { kept, rows, sink };
        log.take_up(&path)?;
        if let Some(finished) = folder.finished_part() {
            log.import(finished)?;
        }
        Ok(log)
    }

    /// A last stream that lacks some of its games is cut off, and so is what nobody needs.
    fn take_up(&mut self, path: &Path) -> Result<()> {
        let mut games = GamesReader::open(path, self.kept)?;
        let mut unused_bytes = 0;
        while let Some(stream) = self.read_stream(&mut games)? {
            if self.is_whole(&stream) && !self.is_done() {
                self.sink.show(&stream);
            } else {
                unused_bytes += stream.rows.len() as u64;
            }
        }
        let length = self.sink.file.length().saturating_sub(unused_bytes);
        self.sink.file = Appender::open(path, length)?;
        Ok(())
    }

    /// Copies the streams that are still missing from another folder, if it kept such games.
    pub fn import(&mut self, folder: &Path) -> Result<()> {
        let path = folder.join(self.kept.file);
        if !path.exists() {
            return Ok(());
        }
        let mut games = GamesReader::open(&path, self.kept)?;
        games.skip_to(self.games_done() + 1)?;
        while !self.is_done()
            && let Some(stream) = self.read_stream(&mut games)?
            && self.is_whole(&stream)
        {
            self.sink.show(&stream);
            self.sink.file.append(&stream.rows)?;
        }
        Ok(())
    }

    /// The last stream of a file may lack some of its games.
    fn read_stream(&self, games: &mut GamesReader) -> Result<Option<StreamGames>> {
        let mut stream = StreamGames::default();
        while !self.is_whole(&stream)
            && let Some((number, record)) = games.next()?
        {
            stream.add(number, record, &self.rows);
        }
        Ok((!stream.games.is_empty()).then_some(stream))
    }

    fn is_whole(&self, stream: &StreamGames) -> bool {
        stream.games.len() == self.kept.lineups.len()
    }

    pub fn games_done(&self) -> u64 {
        self.sink.streams_done * self.kept.games_per_stream()
    }

    pub fn is_done(&self) -> bool {
        self.sink.is_done()
    }

    /// Plays until the referee is done, or the streams end.
    pub fn play(&mut self, arena: &Arena) -> Result<()> {
        if self.is_done() {
            return Ok(());
        }
        let Self { kept, rows, sink } = self;
        arena.fold(
            sink.streams_done..sink.max_streams,
            Vec::new,
            |worker, index, batch| {
                batch.push(StreamGames::play(worker, kept, index, rows)?);
                Ok(())
            },
            |batch, _| {
                let taken = sink.take(&batch)?;
                arena.progress.advance(taken * kept.games_per_stream());
                if let Some(status) = sink.referee.status() {
                    arena.progress.status(&status);
                }
                if sink.is_done() {
                    return Ok(ControlFlow::Break(()));
                }
                Ok(ControlFlow::Continue(()))
            },
        )
    }

    pub fn into_referee(self) -> R {
        self.sink.referee
    }
}

impl<R: Referee> StreamSink<R> {
    fn is_done(&self) -> bool {
        self.streams_done >= self.max_streams || self.referee.is_done()
    }

    fn show(&mut self, stream: &StreamGames) {
        self.referee.take(&stream.games);
        self.streams_done += 1;
    }

    /// Logs the streams that the referee takes before it is done, and says how many they are.
    fn take(&mut self, batch: &[StreamGames]) -> Result<u64> {
        let done_before = self.streams_done;
        let mut rows = Vec::new();
        for stream in batch {
            if self.is_done() {
                break;
            }
            self.show(stream);
            rows.extend(&stream.rows);
        }
        self.file.append(&rows)?;
        Ok(self.streams_done - done_before)
    }
}

#[derive(Default)]
struct StreamGames {
    games: Vec<LoggedGame>,
    rows: Vec<u8>,
}

impl StreamGames {
    /// Plays the stream with this index, counted from 0.
    fn play(worker: &mut Worker, kept: &KeptGames, index: u64, rows: &RowWriter) -> Result<Self> {
        let mut stream = Self::default();
        for (place, lineup) in kept.lineups.iter().enumerate() {
            let numbers = GameNumbers::ONE_PER_STREAM.part(place, kept.lineups.len());
            let number = numbers.on(index + 1);
            let record = worker
                .play_numbered(&kept.setup, BySeat(lineup.0.each_ref()), index + 1, numbers)
                .map_err(|error| error.at(format!("game {number}")))?;
            stream.add(number, record, rows);
        }
        Ok(stream)
    }

    fn add(&mut self, number: u64, record: &Record, rows: &RowWriter) {
        let counts = GameCounts::of(record);
        rows.write(number, record, &counts, &mut self.rows);
        self.games.push(LoggedGame {
            number,
            record: record.clone(),
            counts,
        });
    }
}

/// The two games of a pair, each with the seat of the player who is South in the first.
pub fn seated_pair(games: &[LoggedGame]) -> [(Seat, GameCounts); 2] {
    Seat::BOTH.map(|seat| (seat, games[seat as usize].counts))
}
