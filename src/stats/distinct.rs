//! Counting distinct games in bounded memory.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

/// The most that a table of 2^21 slots, 18 MB, holds.
const CAPACITY: usize = 1_800_000;

/// Exact up to its capacity. Past that it keeps a half, a quarter and so on of the hashes and
/// scales up (Wegman's adaptive sampling), with a standard error of about 0.1 %.
pub struct Distinct {
    hashes: HashSet<u64, BuildHasherDefault<AlreadyHashed>>,
    halvings: u32,
    capacity: usize,
}

impl Default for Distinct {
    fn default() -> Self {
        Self { hashes: HashSet::default(), halvings: 0, capacity: CAPACITY }
    }
}

impl Distinct {
    pub fn add(&mut self, hash: u64) {
        // The set itself uses the lowest and the highest bits.
        let is_kept = |hash: u64, halvings: u32| (hash >> 24).trailing_zeros() >= halvings;
        if is_kept(hash, self.halvings)
            && self.hashes.insert(hash)
            && self.hashes.len() > self.capacity
        {
            self.halvings += 1;
            let kept: Vec<u64> =
                self.hashes.drain().filter(|&hash| is_kept(hash, self.halvings)).collect();
            self.hashes.extend(kept);
        }
    }

    pub fn count(&self) -> u64 {
        (self.hashes.len() as u64) << self.halvings
    }

    pub fn is_exact(&self) -> bool {
        self.halvings == 0
    }
}

#[derive(Default)]
struct AlreadyHashed(u64);

impl Hasher for AlreadyHashed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exact_within_capacity_and_close_beyond() {
        let mut distinct = Distinct { capacity: 10_000, ..Distinct::default() };
        let add = |distinct: &mut Distinct, count: u64| {
            (0..count)
                .for_each(|game| distinct.add(xxhash_rust::xxh3::xxh3_64(&game.to_le_bytes())))
        };
        add(&mut distinct, 10_000);
        add(&mut distinct, 10_000);
        assert_eq!((distinct.count(), distinct.is_exact()), (10_000, true));
        add(&mut distinct, 500_000);
        assert!(!distinct.is_exact() && distinct.hashes.len() <= 10_000);
        // Four standard errors of a sample of one in 64.
        assert!(distinct.count().abs_diff(500_000) < 22_500, "{}", distinct.count());
    }
}
