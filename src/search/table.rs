//! Transpositions within the search for one move.

use super::score::INFINITY;
use crate::game::Rows;

const INDEX_BITS: u32 = 14;

/// Bounds on a position's score. Aligned so that none straddles two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct StoredBounds {
    rows: Rows,
    generation: u32,
    pub lower: i32,
    pub upper: i32,
    /// The bounds hold at this depth alone: a deeper score would change the moves.
    pub depth: u8,
    pub best_slot: u8,
}

impl StoredBounds {
    pub fn unknown(rows: Rows, depth: u8) -> Self {
        Self {
            rows,
            generation: 0,
            lower: -INFINITY,
            upper: INFINITY,
            depth,
            best_slot: 0,
        }
    }
}

/// Small enough to stay in the processor's second-level cache.
pub struct TranspositionTable {
    entries: Vec<StoredBounds>,
    generation: u32,
}

impl TranspositionTable {
    pub fn new() -> Self {
        Self {
            entries: vec![StoredBounds::default(); 1 << INDEX_BITS],
            generation: 1,
        }
    }

    /// Entries of earlier generations count as empty, so nothing need be written.
    pub fn clear(&mut self) {
        match self.generation.checked_add(1) {
            Some(next) => self.generation = next,
            None => *self = Self::new(),
        }
    }

    #[inline]
    pub fn get(&self, rows: Rows) -> Option<StoredBounds> {
        let entry = self.entries[place(rows)];
        // `&` makes one branch where `&&` would make two.
        let is_hit = (entry.generation == self.generation) & (entry.rows == rows);
        is_hit.then_some(entry)
    }

    #[inline]
    pub fn put(&mut self, entry: StoredBounds) {
        self.entries[place(entry.rows)] = StoredBounds {
            generation: self.generation,
            ..entry
        };
    }
}

#[inline]
fn place(rows: Rows) -> usize {
    (rows.hash_with(0) >> (u64::BITS - INDEX_BITS)) as usize
}
