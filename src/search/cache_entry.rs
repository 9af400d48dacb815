//! One line of the cache: a version, a key, the standings, and a link for each move.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::fence;

use super::cache_key::CacheKey;
use super::standings::Standings;
use crate::memory::{Address, Line};

// Where each part begins, in words. The first has the version above the standings' lead.
const HEAD_WORD: usize = 0;
const KEY_WORD: usize = 1;
const DISTANCES_WORD: usize = 3;
const LINKS_WORD: usize = 6;

const ONE_VERSION: u64 = 1 << u32::BITS;
/// A link is a signed distance in entries, and 0 leads nowhere else.
const LINK_BITS: usize = 21;
const WORD_BITS: usize = u64::BITS as usize;

/// The version is odd while a thread writes, and a reader that sees it change discards what it
/// read. It does not guard the links, which may be wrong anyway.
#[derive(Clone, Copy)]
pub struct Entry<'a>(pub &'a Line);

impl Entry<'_> {
    #[inline(always)]
    pub fn prefetch(self) {
        Address::of(self.0).prefetch();
    }

    #[inline(always)]
    pub fn read(self, key: CacheKey) -> Option<Standings> {
        let Line(words) = self.0;
        let head = words[HEAD_WORD].load(Acquire);
        let own_key: [u64; 2] = std::array::from_fn(|word| words[KEY_WORD + word].load(Relaxed));
        let distances = std::array::from_fn(|word| words[DISTANCES_WORD + word].load(Relaxed));
        fence(Acquire);
        let is_intact = head & ONE_VERSION == 0 && words[HEAD_WORD].load(Relaxed) == head;
        (own_key == key.words && is_intact).then(|| Standings::from_words(head as i32, distances))
    }

    /// Does nothing if another thread is at it.
    pub fn write(self, key: CacheKey, standings: Standings) {
        let Line(words) = self.0;
        let head = words[HEAD_WORD].fetch_or(ONE_VERSION, Acquire);
        if head & ONE_VERSION != 0 {
            return;
        }
        fence(Release);
        let (lead, distances) = standings.to_words();
        let values = key.words.into_iter().chain(distances);
        for (word, value) in words[KEY_WORD..].iter().zip(values) {
            word.store(value, Relaxed);
        }
        let next_version = (head - head % ONE_VERSION).wrapping_add(2 * ONE_VERSION);
        words[HEAD_WORD].store(next_version | u64::from(lead.cast_unsigned()), Release);
    }

    #[inline(always)]
    pub fn link(self, rank: usize) -> isize {
        let (word, shift) = place_of_link(rank);
        // Up to the top of the word and down again, which extends the sign.
        let at_top = self.0.0[word].load(Relaxed) << (WORD_BITS - LINK_BITS - shift);
        (at_top.cast_signed() >> (WORD_BITS - LINK_BITS)) as isize
    }

    /// Does nothing for a distance that is too far.
    pub fn set_link(self, rank: usize, distance: isize) {
        if distance.unsigned_abs() >= 1 << (LINK_BITS - 1) {
            return;
        }
        let (word, shift) = place_of_link(rank);
        let mask = ((1 << LINK_BITS) - 1) << shift;
        let others = self.0.0[word].load(Relaxed) & !mask;
        self.0.0[word].store(others | (distance as u64) << shift & mask, Relaxed);
    }
}

/// The word, and the lowest bit.
#[inline(always)]
fn place_of_link(rank: usize) -> (usize, usize) {
    let word = LINKS_WORD + rank % 2;
    (word, LINK_BITS * (rank / 2))
}
