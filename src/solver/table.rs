//! The solver's transposition table. It ignores the stores, and threads share it without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::index::squeeze;
use crate::error::Result;
use crate::game::Rows;
use crate::memory::{SharedTable, prefetch};

const KEY_BITS: u32 = 60;
const TAG_BITS: u32 = 40;
const WAYS: usize = 4;
/// With this many, a bucket's number and a tag together hold the whole key.
pub const MIN_MEGABYTES: u64 = (8 * WAYS as u64) << (KEY_BITS - TAG_BITS) >> 20;

/// A one-to-one scramble of the twelve pits, so that a hit is never wrong.
#[derive(Clone, Copy, Default)]
pub struct Key(pub u64);

impl Key {
    /// `None` for the rare position with 32 stones in a pit.
    #[inline]
    pub fn new(rows: Rows) -> Option<Self> {
        let pits = (squeeze(rows.own) as u64) << 30 | squeeze(rows.other) as u64;
        let mixed = (pits ^ pits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15) % (1 << KEY_BITS);
        ((rows.own.0 | rows.other.0) & 0xe0e0_e0e0_e0e0 == 0).then_some(Self(mixed))
    }

    #[inline]
    fn tag(self) -> u64 {
        self.0 % (1 << TAG_BITS)
    }
}

/// Bounds on the mover's haul.
#[derive(Clone, Copy)]
pub struct Entry {
    pub lower: i32,
    pub upper: i32,
    /// The index of the pit that proved the lower bound, or 7.
    pub best: u8,
}

/// An entry is one word: tag (40 bits), lower (7), upper (7), best pit (3) and effort (7).
pub struct ProofTable {
    memory: SharedTable,
    shift: u32,
}

impl ProofTable {
    /// The size is rounded down to a power of two.
    pub fn new(megabytes: u64) -> Result<Self> {
        let lines = 1usize << (megabytes.max(MIN_MEGABYTES).ilog2() + 14);
        Ok(Self {
            memory: SharedTable::new(lines)?,
            shift: KEY_BITS - (lines * 8 / WAYS).ilog2(),
        })
    }

    #[inline]
    fn bucket(&self, key: Key) -> &[AtomicU64; WAYS] {
        let bucket = (key.0 >> self.shift) as usize;
        &self.memory.lines()[bucket / (8 / WAYS)].0.as_chunks().0[bucket % (8 / WAYS)]
    }

    #[inline]
    pub fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Entry> {
        let mut found = 0;
        for slot in self.bucket(key) {
            let word = slot.load(Relaxed);
            found = std::hint::select_unpredictable(word >> 24 == key.tag(), word, found);
        }
        (found != 0).then_some(Entry {
            lower: (found >> 17 & 127) as i32,
            upper: (found >> 10 & 127) as i32,
            best: (found >> 7 & 7) as u8,
        })
    }

    /// Replaces the position's own entry, or else the one that took the fewest nodes to find.
    #[inline]
    pub fn put(&self, key: Key, entry: Entry, nodes: u64) {
        let bucket = self.bucket(key);
        let (mut victim, mut effort) = (u64::MAX, u64::from((nodes | 1).ilog2()) + 1);
        for (way, slot) in (0..).zip(bucket) {
            let word = slot.load(Relaxed);
            let is_own = word >> 24 == key.tag();
            effort = effort.max(std::hint::select_unpredictable(is_own, word & 127, 0));
            victim = victim.min(
                std::hint::select_unpredictable(is_own, 0, (word & 127) + 1) * WAYS as u64 + way,
            );
        }
        let word = key.tag() << 24
            | (entry.lower as u64) << 17
            | (entry.upper as u64) << 10
            | u64::from(entry.best) << 7
            | effort;
        bucket[victim as usize % WAYS].store(word, Relaxed);
    }
}
