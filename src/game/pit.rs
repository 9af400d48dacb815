//! Pits, and sets of them.

use std::fmt;

use serde::{Serialize, Serializer};

use super::layout::PITS;

/// A pit as the mover sees it. Pit 6 is next to the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pit(u8);

impl Pit {
    pub(crate) const ALL: [Self; PITS] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// The pit with this number, if it is 1 to 6.
    pub const fn new(number: u8) -> Option<Self> {
        if matches!(number, 1..=6) {
            Some(Self(number - 1))
        } else {
            None
        }
    }

    /// 1 to 6.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0 + 1
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < PITS);
        Self(index as u8)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The pit across the board, as its owner numbers it.
    pub(crate) const fn facing(self) -> Self {
        Self(PITS as u8 - 1 - self.0)
    }
}

impl fmt::Display for Pit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl Serialize for Pit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.number())
    }
}

/// A set of pits, iterated from 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pits(u8);

/// How many different sets there are.
const SETS: usize = 1 << PITS;
/// A power of two, so that a remainder replaces the bounds check.
const ENTRY_BYTES: usize = 8;
/// Where an entry of [`MEMBERS`] keeps the size of its set.
const SIZE: usize = ENTRY_BYTES - 1;

/// For each set, the indices of its members in order, and its size in the last place.
static MEMBERS: [[u8; ENTRY_BYTES]; SETS] = {
    let mut table = [[0; ENTRY_BYTES]; SETS];
    let mut set = 0;
    while set < SETS {
        let mut size = 0;
        let mut pit = 0;
        while pit < PITS {
            if set >> pit & 1 == 1 {
                table[set][size] = pit as u8;
                size += 1;
            }
            pit += 1;
        }
        table[set][SIZE] = size as u8;
        set += 1;
    }
    table
};

impl Pits {
    /// The length of a table that [`Self::bits`] indexes.
    pub(crate) const SETS: usize = SETS;
    pub(crate) const NONE: Self = Self(0);

    #[inline]
    pub(crate) const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// The remainder changes nothing, but spares the tables their bounds checks.
    #[inline]
    pub(crate) const fn bits(self) -> usize {
        self.0 as usize % SETS
    }

    /// Whether `pit` is in the set.
    #[inline]
    pub const fn contains(self, pit: Pit) -> bool {
        self.0 >> pit.0 & 1 == 1
    }

    pub(crate) fn of(pits: impl IntoIterator<Item = Pit>) -> Self {
        Self::from_bits(
            pits.into_iter()
                .fold(0, |bits, pit| bits | 1 << pit.index()),
        )
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0 == 0
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Their numbers, with `separator` between them.
    pub(crate) fn joined(self, separator: &str) -> String {
        let numbers: Vec<String> = self.map(|pit| pit.to_string()).collect();
        numbers.join(separator)
    }

    #[inline]
    pub(crate) fn highest_first(self) -> impl Iterator<Item = Pit> {
        (0..self.len()).rev().map(move |rank| self.member(rank))
    }

    /// How many members are before `pit`.
    pub(crate) fn rank_of(self, pit: Pit) -> usize {
        Self(self.0 % (1 << pit.0)).len()
    }

    /// The member with `rank` members before it.
    #[inline]
    pub(crate) fn member(self, rank: usize) -> Pit {
        Pit(MEMBERS[self.bits()][rank % ENTRY_BYTES])
    }
}

impl FromIterator<Pit> for Pits {
    fn from_iter<I: IntoIterator<Item = Pit>>(pits: I) -> Self {
        Self(pits.into_iter().fold(0, |bits, pit| bits | 1 << pit.0))
    }
}

impl Serialize for Pits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(*self)
    }
}

impl Iterator for Pits {
    type Item = Pit;

    #[inline]
    fn next(&mut self) -> Option<Pit> {
        if self.0 == 0 {
            return None;
        }
        let lowest = Pit(self.0.trailing_zeros() as u8);
        // Clears the lowest set bit.
        self.0 &= self.0 - 1;
        Some(lowest)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len(), Some(self.len()))
    }
}

impl ExactSizeIterator for Pits {
    #[inline]
    fn len(&self) -> usize {
        // A table, since portable x86-64 has no instruction that counts bits.
        MEMBERS[self.bits()][SIZE].into()
    }
}
