//! The random numbers that a move is chosen with.

use std::hint::select_unpredictable as select;

use crate::game::{Pit, Pits};

/// One move's random words: the first for the lowest legal pit, and so on. The rest are unused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Draws(pub [u32; 6]);

impl Draws {
    /// The legal pit with the highest draw, and the lower pit among equals.
    #[inline]
    pub fn highest(&self, legal: Pits) -> Pit {
        let mut best = self.0[0];
        let mut records = 0;
        for &word in &self.0[1..] {
            records = 2 * records + usize::from(word > best);
            // A select, since no processor predicts a random number.
            best = select(word > best, word, best);
        }
        HIGHEST[legal.bits()][records]
    }
}

/// A *record* is a draw that beats all before it. The second to sixth draws have a bit each that
/// says whether they are one, the second's highest.
const RECORD_BITS: u32 = 5;
const RECORD_PATTERNS: usize = 1 << RECORD_BITS;

/// By legal pits and records: the last legal pit with a record. So the draws can be compared before
/// the legal pits are known.
static HIGHEST: [[Pit; RECORD_PATTERNS]; Pits::SETS] = {
    let mut table = [[Pit::from_index(0); RECORD_PATTERNS]; Pits::SETS];
    let mut legal = 0;
    while legal < Pits::SETS {
        let mut records = 0;
        while records < RECORD_PATTERNS {
            table[legal][records] = last_pit_with_record(legal, records);
            records += 1;
        }
        legal += 1;
    }
    table
};

const fn last_pit_with_record(legal: usize, records: usize) -> Pit {
    // The first draw is always a record.
    let records = 1 << RECORD_BITS | records;
    let mut last = 0;
    let mut rank = 0;
    let mut pit = 0;
    while pit < Pit::ALL.len() {
        if legal >> pit & 1 == 1 {
            if records >> (RECORD_BITS - rank) & 1 == 1 {
                last = pit;
            }
            rank += 1;
        }
        pit += 1;
    }
    Pit::from_index(last)
}
