//! The solver's transposition table. It ignores the stores, and threads share it without locks.

use std::hint::select_unpredictable as select;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::index::{SQUEEZED_ROW_BITS, can_squeeze, squeeze};
use crate::error::Result;
use crate::game::Rows;
use crate::memory::{Line, MEGABYTE, SharedTable, WORDS_PER_LINE, prefetch};

const KEY_BITS: u32 = 2 * SQUEEZED_ROW_BITS as u32;

// An entry is one word, so that no thread sees half of it. Its fields, from the lowest up:
const EFFORT_BITS: u32 = 7;
const PIT_BITS: u32 = 3;
const HAUL_BITS: u32 = 7;
const TAG_BITS: u32 = 40;

const PIT_SHIFT: u32 = EFFORT_BITS;
const UPPER_SHIFT: u32 = PIT_SHIFT + PIT_BITS;
const LOWER_SHIFT: u32 = UPPER_SHIFT + HAUL_BITS;
const TAG_SHIFT: u32 = LOWER_SHIFT + HAUL_BITS;
const _: () = assert!(TAG_SHIFT + TAG_BITS == u64::BITS);

/// The entries in a bucket.
const WAYS: usize = 4;
const BUCKETS_PER_LINE: usize = WORDS_PER_LINE / WAYS;
type Bucket = [AtomicU64; WAYS];

/// With this many, a bucket's number and a tag together hold the whole key.
const MIN_BUCKETS: u64 = 1 << (KEY_BITS - TAG_BITS);
pub const MIN_TABLE_MEGABYTES: u64 = MIN_BUCKETS * size_of::<Bucket>() as u64 / MEGABYTE;

/// In place of a pit's index.
pub const NO_PIT: u8 = 7;

/// A one-to-one scramble of the twelve pits, so that a hit is never wrong.
#[derive(Clone, Copy, Default)]
pub struct PositionKey(pub u64);

impl PositionKey {
    /// `None` for the rare position with 32 stones in a pit.
    #[inline]
    pub fn new(rows: Rows) -> Option<Self> {
        let pits = (squeeze(rows.own) as u64) << SQUEEZED_ROW_BITS | squeeze(rows.other) as u64;
        // Folding the high half down and multiplying by an odd number can both be undone.
        let folded = pits ^ pits >> (SQUEEZED_ROW_BITS + 1);
        let mixed = folded.wrapping_mul(Rows::HASH_MULTIPLIERS[0]) % (1 << KEY_BITS);
        can_squeeze(rows).then_some(Self(mixed))
    }

    #[inline]
    fn tag(self) -> u64 {
        self.0 % (1 << TAG_BITS)
    }
}

/// Bounds on the mover's haul.
#[derive(Clone, Copy)]
pub struct ProvenBounds {
    pub lower: i32,
    pub upper: i32,
    /// The index of the pit that proved the lower bound, or [`NO_PIT`].
    pub best_pit: u8,
}

impl ProvenBounds {
    #[inline]
    fn pack(self, key: PositionKey, effort: u64) -> u64 {
        key.tag() << TAG_SHIFT
            | (self.lower as u64) << LOWER_SHIFT
            | (self.upper as u64) << UPPER_SHIFT
            | u64::from(self.best_pit) << PIT_SHIFT
            | effort
    }

    #[inline]
    fn unpack(word: u64) -> Self {
        Self {
            lower: low_bits(word >> LOWER_SHIFT, HAUL_BITS) as i32,
            upper: low_bits(word >> UPPER_SHIFT, HAUL_BITS) as i32,
            best_pit: low_bits(word >> PIT_SHIFT, PIT_BITS) as u8,
        }
    }
}

#[inline(always)]
fn low_bits(word: u64, count: u32) -> u64 {
    word & ((1 << count) - 1)
}

pub struct ProofTable {
    memory: SharedTable,
    /// What leaves of a key the number of its bucket.
    bucket_shift: u32,
}

impl ProofTable {
    /// The size is rounded down to a power of two.
    pub fn new(megabytes: u64) -> Result<Self> {
        let lines_per_megabyte = MEGABYTE as usize / size_of::<Line>();
        let lines = lines_per_megabyte << megabytes.max(MIN_TABLE_MEGABYTES).ilog2();
        Ok(Self {
            memory: SharedTable::new(lines)?,
            bucket_shift: KEY_BITS - (lines * BUCKETS_PER_LINE).ilog2(),
        })
    }

    #[inline]
    fn bucket(&self, key: PositionKey) -> &Bucket {
        let number = (key.0 >> self.bucket_shift) as usize;
        let Line(words) = &self.memory.lines()[number / BUCKETS_PER_LINE];
        let (buckets, _) = words.as_chunks();
        &buckets[number % BUCKETS_PER_LINE]
    }

    #[inline]
    pub fn prefetch(&self, key: PositionKey) {
        prefetch(self.bucket(key));
    }

    #[inline]
    pub fn get(&self, key: PositionKey) -> Option<ProvenBounds> {
        let mut found = 0;
        // Reads every way with a select, since no processor predicts which one matches.
        for slot in self.bucket(key) {
            let word = slot.load(Relaxed);
            found = select(word >> TAG_SHIFT == key.tag(), word, found);
        }
        (found != 0).then_some(ProvenBounds::unpack(found))
    }

    /// Replaces the position's own entry, or else the one that took the fewest nodes to find.
    #[inline]
    pub fn put(&self, key: PositionKey, entry: ProvenBounds, nodes: u64) {
        let bucket = self.bucket(key);
        // At least 1, so that no entry is zero like an empty slot.
        let mut effort = u64::from((nodes | 1).ilog2()) + 1;
        // A way's worth with its number below it, so that one minimum finds both without a branch.
        let mut victim = u64::MAX;
        for (way, slot) in (0..).zip(bucket) {
            let word = slot.load(Relaxed);
            let is_own = word >> TAG_SHIFT == key.tag();
            let stored_effort = low_bits(word, EFFORT_BITS);
            effort = effort.max(select(is_own, stored_effort, 0));
            let worth = select(is_own, 0, stored_effort + 1);
            victim = victim.min(worth * WAYS as u64 + way);
        }
        bucket[victim as usize % WAYS].store(entry.pack(key, effort), Relaxed);
    }
}
