//! The few numbers that describe one game.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::mean_depths::GameDepths;
use super::move_figures::{MoveCounter, MoveCounts};
use crate::game::{BySeat, Game, Pit, Position, Seat};
use crate::player::Record;

const FIRST_PITS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct GameCounts {
    pub by_seat: BySeat<MoveCounts>,
    pub half_points: BySeat<u8>,
    pub length: u64,
    /// Where the players took over.
    pub opening: Position,
    /// The pits that they chose first, as far as there are any.
    pub first_pits: [Option<Pit>; FIRST_PITS],
    /// Of the start position and the moves.
    pub hash: u64,
    pub unrepeatable: BySeat<bool>,
    pub depths: BySeat<GameDepths>,
}

impl GameCounts {
    pub fn of(record: &Record) -> Self {
        let game = &record.game;
        let (opening, chosen) = game.moves().split_at(game.opening_plies());
        let mut hash = GameHash::new(game.start());
        for played in opening {
            hash.add(played.pit);
        }
        let mut counter = MoveCounter::default();
        for played in chosen {
            counter.add(played);
            hash.add(played.pit);
        }
        Self {
            by_seat: counter.by_seat(),
            half_points: BySeat::from_fn(|seat| game.half_points(seat)),
            length: game.moves().len() as u64,
            opening: game.before(game.opening_plies()),
            first_pits: std::array::from_fn(|index| chosen.get(index).map(|played| played.pit)),
            hash: hash.finish(),
            unrepeatable: record.unrepeatable,
            depths: BySeat(GameDepths::of(record)),
        }
    }

    pub fn both_seats(&self) -> MoveCounts {
        self.by_seat[Seat::South] + self.by_seat[Seat::North]
    }
}

/// That of [`GameCounts::hash`].
pub fn game_hash(game: &Game) -> u64 {
    let mut hash = GameHash::new(game.start());
    for played in game.moves() {
        hash.add(played.pit);
    }
    hash.finish()
}

pub fn position_hash(position: Position) -> u64 {
    xxh3_64_with_seed(&position.cells(), position.turn() as u64)
}

/// Hashes twenty moves at a time, which is far cheaper than hashing each.
#[derive(Clone, Copy)]
struct GameHash {
    earlier: u64,
    /// The latest pits as octal digits, after a leading 1 that shows how many there are.
    pits: u64,
}

impl GameHash {
    const NO_PITS: u64 = 1;
    const TWENTY_PITS: u64 = 8u64.pow(20);

    fn new(start: Position) -> Self {
        Self {
            earlier: position_hash(start),
            pits: Self::NO_PITS,
        }
    }

    #[inline]
    fn add(&mut self, pit: Pit) {
        self.pits = 8 * self.pits + pit.index() as u64;
        if self.pits >= Self::TWENTY_PITS {
            self.earlier = self.finish();
            self.pits = Self::NO_PITS;
        }
    }

    #[inline]
    fn finish(self) -> u64 {
        xxh3_64_with_seed(&self.pits.to_le_bytes(), self.earlier)
    }
}
