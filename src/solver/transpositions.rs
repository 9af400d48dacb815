//! The solver's transposition table. It ignores the stores, and threads share it without locks.

use std::hint::select_unpredictable as select;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::error::Result;
use crate::game::{Row, Rows};
use crate::memory::{Address, Line, MEGABYTE, SharedTable, WORDS_PER_LINE};

/// Five for each pit.
const KEY_BITS: u32 = 60;

// An entry is one word, so that no thread sees half of it. Its fields, from the lowest up:
const EFFORT_BITS: u32 = 8;
const WINNINGS_BITS: u32 = 8;
const TAG_BITS: u32 = 40;

const WAITING_SHIFT: u32 = EFFORT_BITS;
const MOVER_SHIFT: u32 = WAITING_SHIFT + WINNINGS_BITS;
const TAG_SHIFT: u32 = MOVER_SHIFT + WINNINGS_BITS;
const _: () = assert!(TAG_SHIFT + TAG_BITS == u64::BITS);

/// The entries in a bucket.
const WAYS: usize = 4;
const BUCKETS_PER_LINE: usize = WORDS_PER_LINE / WAYS;
type Bucket = [AtomicU64; WAYS];

/// With this many, a bucket's number and a tag together hold the whole key.
const MIN_BUCKETS: u64 = 1 << (KEY_BITS - TAG_BITS);
pub const MIN_TABLE_MEGABYTES: u64 = MIN_BUCKETS * size_of::<Bucket>() as u64 / MEGABYTE;

/// A one-to-one scramble of the twelve pits, so that a hit is never wrong.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct PositionKey(pub u64);

impl PositionKey {
    /// For the rare position with 32 or more in a pit. It is the empty board's, and never stored.
    const NONE: Self = Self(0);

    #[inline(always)]
    pub fn new(Rows { own, other }: Rows) -> Self {
        const EACH_PIT: u64 = 0x0101_0101_0101;
        // The other row's three low bits fill up each byte of the mover's row.
        let low_bits = own.0 | (other.0 & (0b111 * EACH_PIT)) << 5;
        // Its two high bits are folded into one word of three bytes, and then into twelve bits.
        let high_bits = other.0 >> 3 & (0b11 * EACH_PIT);
        let folded = high_bits | high_bits >> 22;
        let gathered = (folded & 0xf0f) | (folded >> 12 & 0xf0);
        let pits = low_bits | gathered << Row::BITS;
        // Folding the high half down and multiplying by an odd number can both be undone.
        let mixed = (pits ^ pits >> 31).wrapping_mul(Rows::HASH_MULTIPLIERS[0]) % (1 << KEY_BITS);
        let fits = (own.0 | other.0) & (0b1110_0000 * EACH_PIT) == 0;
        select(fits, Self(mixed), Self::NONE)
    }

    /// In its place in an entry.
    #[inline(always)]
    fn tag(self) -> u64 {
        self.0 << TAG_SHIFT
    }
}

/// How many of the stones in play each side is known to get. With nothing known both are zero,
/// since under the usual capture rule even the mover may get no more.
#[derive(Clone, Copy, Default)]
pub struct SureWinnings {
    pub mover: i32,
    pub waiting: i32,
}

impl SureWinnings {
    #[inline(always)]
    fn pack(self, key: PositionKey, effort: u64) -> u64 {
        let winnings = (self.mover as u64) << MOVER_SHIFT | (self.waiting as u64) << WAITING_SHIFT;
        key.tag() | winnings | effort
    }

    #[inline(always)]
    fn unpack(word: u64) -> Self {
        Self {
            mover: low_bits(word >> MOVER_SHIFT, WINNINGS_BITS) as i32,
            waiting: low_bits(word >> WAITING_SHIFT, WINNINGS_BITS) as i32,
        }
    }
}

#[inline(always)]
fn low_bits(word: u64, count: u32) -> u64 {
    word & ((1 << count) - 1)
}

pub struct ProofTable {
    memory: SharedTable,
    /// A key that is shifted down by this is its bucket's number.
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
    pub fn address(&self, key: PositionKey) -> Address {
        Address::of(self.bucket(key))
    }

    #[inline(always)]
    pub fn get(&self, key: PositionKey) -> SureWinnings {
        // Only the position's own entry loses its whole tag, so a minimum finds it with no branch.
        let ways = self.bucket(key).iter();
        let lowest = ways.fold(u64::MAX, |lowest, way| {
            lowest.min(way.load(Relaxed) ^ key.tag())
        });
        SureWinnings::unpack(select(lowest >> TAG_SHIFT == 0, lowest, 0))
    }

    /// Replaces the position's own entry, or else the one that took the fewest nodes to find.
    #[inline(always)]
    pub fn put(&self, key: PositionKey, winnings: SureWinnings, nodes: u64) {
        if key == PositionKey::NONE {
            return;
        }
        let bucket = self.bucket(key);
        let mut effort = u64::from((nodes | 1).ilog2()) + 1;
        // A way's worth with its number below it, so that one minimum finds both without a branch.
        let mut victim = u64::MAX;
        for (way, slot) in (0..).zip(bucket) {
            let word = slot.load(Relaxed);
            let is_own = (word ^ key.tag()) >> TAG_SHIFT == 0;
            let stored_effort = low_bits(word, EFFORT_BITS);
            effort = effort.max(select(is_own, stored_effort, 0));
            let worth = select(is_own, 0, stored_effort + 1);
            victim = victim.min(worth * WAYS as u64 + way);
        }
        bucket[victim as usize % WAYS].store(winnings.pack(key, effort), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// The bits of the pits are only moved before they are mixed, so single bits show any clash.
    #[test]
    fn every_bit_of_every_pit_has_its_own_place_in_a_key() {
        let rows_of = |bits: u128| Rows {
            own: Row(bits as u64 % (1 << Row::BITS)),
            other: Row((bits >> Row::BITS) as u64),
        };
        let places = || (0..2 * Row::BITS).filter(|place| place % 8 < 5);
        let mut keys = HashSet::from([PositionKey::NONE.0]);
        for first in places() {
            for second in places().filter(|&second| second >= first) {
                let rows = rows_of(1 << first | 1 << second);
                assert!(keys.insert(PositionKey::new(rows).0), "{rows:?}");
            }
        }
        for place in (0..2 * Row::BITS).filter(|place| place % 8 >= 5) {
            assert!(PositionKey::new(rows_of(1 << place)) == PositionKey::NONE);
        }
    }
}
