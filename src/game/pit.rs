//! Pits, and sets of them.

use std::fmt;

use serde::{Serialize, Serializer};

/// A pit as the mover sees it. Pit 6 is next to the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pit(u8);

impl Pit {
    pub(crate) const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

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
        debug_assert!(index < 6);
        Self(index as u8)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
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

/// For each set, the indices of its members in order, and its size in the last place.
static MEMBERS: [[u8; 8]; 64] = {
    let mut table = [[0; 8]; 64];
    let mut entry = 0;
    while entry < 64 * 6 {
        let (set, pit) = (entry / 6, entry % 6);
        if set >> pit & 1 == 1 {
            table[set][table[set][7] as usize] = pit as u8;
            table[set][7] += 1;
        }
        entry += 1;
    }
    table
};

impl Pits {
    #[inline]
    pub(crate) const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    #[inline]
    pub(crate) const fn bits(self) -> usize {
        self.0 as usize % 64
    }

    /// Whether `pit` is in the set.
    #[inline]
    pub const fn contains(self, pit: Pit) -> bool {
        self.0 >> pit.0 & 1 == 1
    }

    /// The member with `rank` members before it.
    #[inline]
    pub(crate) fn member(self, rank: usize) -> Pit {
        Pit(MEMBERS[self.bits()][rank % 8])
    }
}

impl Iterator for Pits {
    type Item = Pit;

    #[inline]
    fn next(&mut self) -> Option<Pit> {
        let lowest = (self.0 != 0).then(|| Pit(self.0.trailing_zeros() as u8))?;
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
        MEMBERS[self.bits()][7].into()
    }
}
