//! Counting distinct games in bounded memory.

use memmap2::MmapMut;

use crate::error::Result;
use crate::memory::{Address, zeroed};

const CAPACITY: u64 = 1_800_000;
/// 16 MB.
const MAX_SLOTS: u64 = 1 << 21;
const SLOT_BYTES: usize = 8;
const EMPTY: [u8; SLOT_BYTES] = [0; SLOT_BYTES];

/// Exact up to its capacity. Past that it keeps a half, a quarter and so on of the hashes and
/// scales up (Wegman's adaptive sampling), with a standard error of about 0.1 %.
pub struct Distinct {
    /// Hashes by linear probing. A `HashSet` can neither prefetch nor sit on huge pages.
    slots: MmapMut,
    kept: u64,
    capacity: u64,
    halvings: u32,
}

impl Distinct {
    pub fn for_games(games: u64) -> Result<Self> {
        let capacity = games.min(CAPACITY);
        let slots = (2 * capacity).next_power_of_two().min(MAX_SLOTS) as usize;
        Ok(Self {
            slots: zeroed(slots * SLOT_BYTES)?,
            kept: 0,
            capacity,
            halvings: 0,
        })
    }

    pub fn add_all(&mut self, hashes: &[u64]) {
        let slots = self.slots.as_chunks::<SLOT_BYTES>().0;
        // Nearly every slot is a cache miss, so all are asked for before the first is used.
        for &hash in hashes.iter().filter(|&&hash| self.keeps(hash)) {
            Address::of(&slots[slot_of(hash, slots.len())]).prefetch();
        }
        for &hash in hashes {
            self.add(hash);
        }
    }

    fn keeps(&self, hash: u64) -> bool {
        hash.leading_zeros() >= self.halvings
    }

    fn add(&mut self, hash: u64) {
        if !self.keeps(hash) {
            return;
        }
        let slots = self.slots.as_chunks_mut().0;
        // Zero marks an empty slot.
        let entry = hash.max(1).to_ne_bytes();
        let mut place = slot_of(hash, slots.len());
        while slots[place] != EMPTY && slots[place] != entry {
            place = slot_of(place as u64 + 1, slots.len());
        }
        self.kept += u64::from(slots[place] == EMPTY);
        slots[place] = entry;
        if self.kept > self.capacity {
            self.halve();
        }
    }

    #[cold]
    fn halve(&mut self) {
        self.halvings += 1;
        let mut kept = Vec::new();
        for &entry in self.slots.as_chunks().0 {
            let hash = u64::from_ne_bytes(entry);
            if entry != EMPTY && self.keeps(hash) {
                kept.push(hash);
            }
        }
        self.slots.fill(0);
        self.kept = 0;
        for hash in kept {
            self.add(hash);
        }
    }

    pub fn count(&self) -> u64 {
        self.kept << self.halvings
    }

    pub fn is_exact(&self) -> bool {
        self.halvings == 0
    }
}

/// The lowest bits, since the highest decide what is kept. `slots` is a power of two.
fn slot_of(hash: u64, slots: usize) -> usize {
    hash as usize & (slots - 1)
}

#[cfg(test)]
mod tests {
    use xxhash_rust::xxh3::xxh3_64;

    use super::*;

    fn hashes(games: u64) -> Vec<u64> {
        (0..games)
            .map(|game| xxh3_64(&game.to_le_bytes()))
            .collect()
    }

    #[test]
    fn exact_within_capacity_and_close_beyond() {
        let mut distinct = Distinct::for_games(10_000).unwrap();
        distinct.add_all(&hashes(10_000));
        distinct.add_all(&hashes(10_000));
        assert_eq!(distinct.count(), 10_000);
        assert!(distinct.is_exact());

        distinct.add_all(&hashes(500_000));
        assert!(!distinct.is_exact());
        assert!(distinct.kept <= 10_000);
        // Four standard errors of a sample of one in 64.
        let count = distinct.count();
        assert!(count.abs_diff(500_000) < 22_500, "{count}");
    }
}
