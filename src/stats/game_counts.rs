//! The few numbers that describe one game, and a player's behaviour over many.

use std::ops::Add;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Estimate, Ratio, merge_fields};
use crate::arena::Record;
use crate::game::{BySeat, MAX_STONES, Pit, Position, Seat};

/// What a side did with the moves it chose.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveCounts {
    pub moves: u16,
    pub extra_turns: u16,
    pub captures: u16,
    pub captured: u16,
}

/// By capture size: a packed [`MoveCounts`] of one move, without its extra turn.
static CONDUCT: [u64; 256] = {
    let mut table = [1 << 16; 256];
    let mut size = 1;
    while size < 256 {
        table[size] |= 1 << 32 | (size as u64) << 48;
        size += 1;
    }
    table
};

impl MoveCounts {
    fn unpack(word: u64) -> Self {
        Self {
            extra_turns: word as u16,
            moves: (word >> 16) as u16,
            captures: (word >> 32) as u16,
            captured: (word >> 48) as u16,
        }
    }
}

impl Add for MoveCounts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            moves: self.moves + other.moves,
            extra_turns: self.extra_turns + other.extra_turns,
            captures: self.captures + other.captures,
            captured: self.captured + other.captured,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct GameCounts {
    pub by_seat: BySeat<MoveCounts>,
    pub half_points: BySeat<u8>,
    pub length: u64,
    /// Of the start position and the moves.
    pub hash: u64,
    pub unrepeatable: BySeat<bool>,
}

impl GameCounts {
    pub fn of(record: &Record) -> Self {
        let game = &record.game;
        let (opening, chosen) = game.moves().split_at(game.opening_plies());
        let (mut both, mut north, mut hash) = (0, 0, GameHash::new(game.start()));
        opening.iter().for_each(|played| hash.add(played.pit));
        for played in chosen {
            let conduct = CONDUCT[usize::from(played.captured)] + u64::from(played.extra_turn);
            both += conduct;
            north += conduct * played.seat as u64;
            hash.add(played.pit);
        }
        Self {
            by_seat: BySeat([both - north, north].map(MoveCounts::unpack)),
            half_points: BySeat::from_fn(|seat| game.half_points(seat)),
            length: game.moves().len() as u64,
            hash: hash.finish(),
            unrepeatable: record.unrepeatable,
        }
    }

    pub fn both_seats(&self) -> MoveCounts {
        self.by_seat[Seat::South] + self.by_seat[Seat::North]
    }
}

/// Hashes twenty moves at a time.
#[derive(Clone, Copy)]
struct GameHash {
    earlier: u64,
    /// The latest pits as octal digits, after a leading 1.
    pits: u64,
}

impl GameHash {
    fn new(start: Position) -> Self {
        Self {
            earlier: xxh3_64_with_seed(&start.cells(), start.turn() as u64),
            pits: 1,
        }
    }

    #[inline]
    fn add(&mut self, pit: Pit) {
        self.pits = 8 * self.pits + pit.index() as u64;
        if self.pits >= 1 << 60 {
            *self = Self {
                earlier: self.finish(),
                pits: 1,
            };
        }
    }

    #[inline]
    fn finish(self) -> u64 {
        xxh3_64_with_seed(&self.pits.to_le_bytes(), self.earlier)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MoveTally {
    pub extra_turns: Ratio,
    pub captures: Ratio,
    pub capture_size: Ratio,
}

merge_fields!(MoveTally: extra_turns, captures, capture_size);

impl MoveTally {
    /// Adds one sampling unit.
    #[inline]
    pub fn add(&mut self, conduct: MoveCounts) {
        self.extra_turns
            .add(conduct.extra_turns.into(), conduct.moves.into());
        self.captures
            .add(conduct.captures.into(), conduct.moves.into());
        self.capture_size
            .add(conduct.captured.into(), conduct.captures.into());
    }

    pub fn mean_capture(&self) -> Estimate {
        self.capture_size.estimate(0.0..=MAX_STONES.into())
    }
}
