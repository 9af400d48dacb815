//! The few numbers that describe one game, and a player's behaviour over many.

use std::ops::Add;

use serde::{Deserialize, Serialize};

use super::{Estimate, Ratio, merge_fields};
use crate::arena::Record;
use crate::game::{BySeat, MAX_STONES, Seat};

/// What a side did with the moves it chose.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conduct {
    pub moves: u16,
    pub extra_turns: u16,
    pub captures: u16,
    pub captured: u16,
}

impl Conduct {
    fn unpack(word: u64) -> Self {
        Self {
            moves: word as u16,
            extra_turns: (word >> 16) as u16,
            captures: (word >> 32) as u16,
            captured: (word >> 48) as u16,
        }
    }
}

impl Add for Conduct {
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
pub struct Facts {
    pub conduct: BySeat<Conduct>,
    pub half_points: BySeat<u8>,
    pub length: u64,
    /// Of the start position and the moves.
    pub hash: u64,
    pub unrepeatable: BySeat<bool>,
}

impl Facts {
    pub fn of(record: &Record) -> Self {
        let game = &record.game;
        let (mut both, mut north) = (0, 0);
        for (_, played) in game.chosen() {
            let conduct = 1
                | u64::from(played.extra_turn) << 16
                | u64::from(played.captured > 0) << 32
                | u64::from(played.captured) << 48;
            both += conduct;
            north += conduct * played.seat as u64;
        }
        let mut hash =
            xxhash_rust::xxh3::xxh3_64_with_seed(&game.start().cells(), game.start().turn() as u64);
        for chunk in game.moves().chunks(21) {
            let pits =
                chunk.iter().fold(0u64, |pits, played| pits << 3 | u64::from(played.pit.number()));
            hash = xxhash_rust::xxh3::xxh3_64(
                &(u128::from(hash) << 64 | u128::from(pits)).to_le_bytes(),
            );
        }
        Self {
            conduct: BySeat([both - north, north].map(Conduct::unpack)),
            half_points: BySeat::from_fn(|seat| game.half_points(seat)),
            length: game.moves().len() as u64,
            hash,
            unrepeatable: record.unrepeatable,
        }
    }

    pub fn joint_conduct(&self) -> Conduct {
        self.conduct[Seat::South] + self.conduct[Seat::North]
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Behaviour {
    pub extra_turns: Ratio,
    pub captures: Ratio,
    pub capture_size: Ratio,
}

merge_fields!(Behaviour: extra_turns, captures, capture_size);

impl Behaviour {
    /// Adds one sampling unit.
    #[inline]
    pub fn add(&mut self, conduct: Conduct) {
        self.extra_turns.add(conduct.extra_turns.into(), conduct.moves.into());
        self.captures.add(conduct.captures.into(), conduct.moves.into());
        self.capture_size.add(conduct.captured.into(), conduct.captures.into());
    }

    pub fn mean_capture(&self) -> Estimate {
        self.capture_size.estimate(0.0..=MAX_STONES.into())
    }
}
