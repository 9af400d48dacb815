//! Observing whole streams one by one, for work that may end before its last.

use super::games::{GameBatch, Observer};
use crate::game::Seat;
use crate::player::Record;
use crate::stats::GameCounts;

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

#[derive(Clone)]
pub struct LoggedGame {
    pub number: u64,
    pub record: Record,
    pub counts: GameCounts,
}

impl GameBatch for Vec<LoggedGame> {
    fn add(&mut self, number: u64, record: &Record, counts: &GameCounts) {
        self.push(LoggedGame {
            number,
            record: record.clone(),
            counts: *counts,
        });
    }
}

impl<R: Referee> Observer for R {
    type Batch = Vec<LoggedGame>;

    fn empty_batch(&self) -> Self::Batch {
        Vec::new()
    }

    fn games_wanted(&mut self, batch: &Self::Batch, games_per_stream: usize) -> Option<usize> {
        let mut streams = 0;
        for games in batch.chunks_exact(games_per_stream) {
            if Referee::is_done(self) {
                break;
            }
            self.take(games);
            streams += 1;
        }
        Some(streams * games_per_stream)
    }

    fn is_done(&self) -> bool {
        Referee::is_done(self)
    }

    fn status(&self) -> Option<String> {
        Referee::status(self)
    }
}

/// The two games of a pair, each with the seat of the player who is South in the first.
pub fn seated_pair(games: &[LoggedGame]) -> [(Seat, GameCounts); 2] {
    Seat::BOTH.map(|seat| (seat, games[seat as usize].counts))
}
