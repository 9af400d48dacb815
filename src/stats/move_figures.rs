//! The figures about the moves that a side chose, and how a game's moves are counted for them.
//!
//! `compare`, `sweep` and `diff` report whatever [`MOVE_FIGURES`] lists.

use std::ops::Add;

use crate::game::{BySeat, Move};

/// One count divided by another, each summed over the games.
pub struct MoveFigure {
    /// In the `summary.json` of `compare` and `sweep`.
    pub key: &'static str,
    /// Its path in a run's `summary.json`, by which `diff` names it too.
    pub run_key: &'static str,
    /// In `tallies.jsonl`.
    pub tally_key: &'static str,
    pub label: &'static str,
    /// `None` leaves it out of the table of `sweep`, which has little room.
    pub sweep_heading: Option<&'static str>,
    /// A mean is in stones.
    pub kind: FigureKind,
    pub count: fn(MoveCounts) -> u16,
    pub per: fn(MoveCounts) -> u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FigureKind {
    /// A fraction, shown as a percentage.
    Rate,
    Mean,
}

/// In the order of the reports.
pub const MOVE_FIGURES: [MoveFigure; 3] = [EXTRA_TURN_RATE, CAPTURE_RATE, MEAN_CAPTURE];

pub const EXTRA_TURN_RATE: MoveFigure = MoveFigure {
    key: "extra_turn_rate",
    run_key: "extra_turns.rate",
    tally_key: "extra_turns",
    label: "Extra-turn rate",
    sweep_heading: Some("Extra turns"),
    kind: FigureKind::Rate,
    count: |counts| counts.extra_turns,
    per: |counts| counts.moves,
};

pub const CAPTURE_RATE: MoveFigure = MoveFigure {
    key: "capture_rate",
    run_key: "captures.rate",
    tally_key: "captures",
    label: "Capture rate",
    sweep_heading: Some("Captures"),
    kind: FigureKind::Rate,
    count: |counts| counts.captures,
    per: |counts| counts.moves,
};

pub const MEAN_CAPTURE: MoveFigure = MoveFigure {
    key: "mean_capture",
    run_key: "captures.mean",
    tally_key: "capture_size",
    label: "Mean capture",
    sweep_heading: None,
    kind: FigureKind::Mean,
    count: |counts| counts.captured_stones,
    per: |counts| counts.captures,
};

/// What a side did with the moves that it chose in a game, or in a pair of games.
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

// The bit at which each count begins in a word. Whatever puts a stone in a store cannot happen
// more often than there are stones, so a byte holds its count. The bits from 40 up are free.
const EXTRA_TURNS_AT: u32 = 0;
const CAPTURES_AT: u32 = 8;
const MOVES_AT: u32 = 16;
const CAPTURED_STONES_AT: u32 = 32;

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
    let byte_at = |bit: u32| u16::from((word >> bit) as u8);
    MoveCounts {
        moves: (word >> MOVES_AT) as u16,
        extra_turns: byte_at(EXTRA_TURNS_AT),
        captures: byte_at(CAPTURES_AT),
        captured_stones: byte_at(CAPTURED_STONES_AT),
    }
}
