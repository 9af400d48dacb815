//! The few numbers that describe one game, and a player's behaviour over many.

use std::ops::Add;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Estimate, Ratio, merge_fields};
use crate::arena::Record;
use crate::game::{BySeat, Game, MAX_STONES, Seat};

/// What a side did with the moves it chose.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conduct {
    pub moves: u16,
    pub extra_turns: u16,
    pub captures: u16,
    pub captured: u16,
}

/// By capture size: a packed [`Conduct`] of one move, without its extra turn.
static CONDUCT: [u64; 256] = {
    let mut table = [1 << 16; 256];
    let mut size = 1;
    while size < 256 {
        table[size] |= 1 << 32 | (size as u64) << 48;
        size += 1;
    }
    table
};

impl Conduct {
    fn unpack(word: u64) -> Self {
        Self {
            extra_turns: word as u16,
            moves: (word >> 16) as u16,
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
            let conduct = CONDUCT[usize::from(played.captured)] + u64::from(played.extra_turn);
            both += conduct;
            north += conduct * played.seat as u64;
        }
        Self {
            conduct: BySeat([both - north, north].map(Conduct::unpack)),
            half_points: BySeat::from_fn(|seat| game.half_points(seat)),
            length: game.moves().len() as u64,
            hash: hash(game),
            unrepeatable: record.unrepeatable,
        }
    }

    pub fn joint_conduct(&self) -> Conduct {
        self.conduct[Seat::South] + self.conduct[Seat::North]
    }
}

fn hash(game: &Game) -> u64 {
    let start = game.start();
    let start = xxh3_64_with_seed(&start.cells(), start.turn() as u64);
    game.moves().chunks(21).fold(start, |hash, moves| {
        let pits = moves.iter().fold(1, |pits, played| 8 * pits + played.pit.index() as u64);
        xxh3_64_with_seed(&u64::to_le_bytes(pits), hash)
    })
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
