//! What a side did with the moves that it chose in one game.

use std::ops::Add;

use crate::game::{BySeat, Move};

#[derive(Clone, Copy, Debug, Default)]
pub struct MoveCounts {
    pub moves: u16,
    pub extra_turns: u16,
    pub captures: u16,
    pub captured_stones: u16,
}

impl Add for MoveCounts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            moves: self.moves + other.moves,
            extra_turns: self.extra_turns + other.extra_turns,
            captures: self.captures + other.captures,
            captured_stones: self.captured_stones + other.captured_stones,
        }
    }
}

/// Counts a game's moves. A word holds all of the [`MoveCounts`], so one addition updates them.
#[derive(Default)]
pub struct MoveCounter {
    both_seats: u64,
    north: u64,
}

// The bit at which each count begins in a word.
const EXTRA_TURNS_AT: u32 = 0;
const MOVES_AT: u32 = 16;
const CAPTURES_AT: u32 = 32;
const CAPTURED_STONES_AT: u32 = 48;

/// One move's word, without its extra turn. It covers every byte, to save a bounds check.
static WORD_BY_CAPTURE_SIZE: [u64; 256] = {
    let mut words = [1 << MOVES_AT; 256];
    let mut size = 1;
    while size < words.len() {
        words[size] |= 1 << CAPTURES_AT;
        words[size] |= (size as u64) << CAPTURED_STONES_AT;
        size += 1;
    }
    words
};

impl MoveCounter {
    #[inline]
    pub fn add(&mut self, played: &Move) {
        let mut word = WORD_BY_CAPTURE_SIZE[usize::from(played.captured)];
        word += u64::from(played.extra_turn) << EXTRA_TURNS_AT;
        self.both_seats += word;
        // South is 0 and North is 1. A branch on the seat would often be mispredicted.
        self.north += word * played.seat as u64;
    }

    #[inline]
    pub fn by_seat(&self) -> BySeat<MoveCounts> {
        let south = self.both_seats - self.north;
        BySeat([unpack(south), unpack(self.north)])
    }
}

fn unpack(word: u64) -> MoveCounts {
    MoveCounts {
        moves: (word >> MOVES_AT) as u16,
        extra_turns: (word >> EXTRA_TURNS_AT) as u16,
        captures: (word >> CAPTURES_AT) as u16,
        captured_stones: (word >> CAPTURED_STONES_AT) as u16,
    }
}
