//! Score bounds of searched positions, shared between threads and players.
//!
//! Entries lie in the order in which they were made, so the much-used ones are close together and
//! room for more costs nothing. Each links to the entries that its moves led to, so a
//! game mostly goes from one to the next, and asks the index only where it takes a new way.

use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError};

use super::cache_entry::Entry;
use super::cache_key::{CacheKey, EVALUATION_BITS, FIRST_NUMBER_OF_TERMS};
use super::depths::KnownDepths;
use super::standings::Standings;
use super::terms::Terms;
use crate::error::Result;
use crate::memory::{Address, Line, MEGABYTE, SharedTable, WORDS_PER_LINE};

const ENTRIES_PER_GAME: u64 = 32;
/// With its word of the index.
const ENTRY_BYTES: u64 = (size_of::<Line>() + size_of::<u64>()) as u64;
/// An entry's number fits half a word of the index.
const MOST_ENTRIES: u64 = 1 << u32::BITS;
/// They take about 17 MB, and only players with a time budget have any.
const MOST_DEPTHS: usize = 400_000;

/// Links and the index only suggest an entry, whose key decides. So nobody has to wait: whatever is
/// lost between threads costs only a search. Once it is full, the oldest entries go.
pub struct Cache {
    entries: SharedTable,
    /// By hash, the two latest entries in a word. The bits that their numbers leave free hold more
    /// of the hash.
    index: SharedTable,
    number_mask: u32,
    /// Apart from the rest, which every thread reads at every move.
    entries_made: Box<OwnLine>,
    numbers_of_terms: Mutex<HashMap<Terms, u16>>,
    pub(super) depths: KnownDepths,
}

#[derive(Default)]
#[repr(align(128))]
struct OwnLine(AtomicUsize);

/// Where a game has got to in the cache. It changes the speed, and never a move.
#[derive(Clone, Copy, Default)]
pub struct Trail {
    /// The entry of the latest move that had one, and the rank of that move.
    last: Option<(usize, usize)>,
    /// The entry that came after it the time before.
    pub expected: usize,
}

impl Cache {
    pub const DEFAULT_MEGABYTES: u64 = 256;

    /// No larger than `megabytes`, nor than these games can fill, since fresh memory costs time.
    pub fn for_games(games: u64, megabytes: u64) -> Result<Option<Arc<Self>>> {
        let most_entries = (megabytes * MEGABYTE / ENTRY_BYTES).min(MOST_ENTRIES);
        let entries = games.saturating_mul(ENTRIES_PER_GAME).min(most_entries);
        if entries == 0 {
            return Ok(None);
        }
        let lines = usize::try_from(entries).unwrap_or(usize::MAX);
        Ok(Some(Arc::new(Self {
            entries: SharedTable::new(lines)?,
            index: SharedTable::new(lines.div_ceil(WORDS_PER_LINE))?,
            number_mask: (entries.next_power_of_two() - 1) as u32,
            entries_made: Box::default(),
            numbers_of_terms: Mutex::default(),
            depths: KnownDepths::new(lines.min(MOST_DEPTHS)),
        })))
    }

    /// No two get the same. `None` once the numbers have run out, and such terms are not cached.
    pub fn number_of(&self, terms: &Terms) -> Option<u16> {
        let numbers = self.numbers_of_terms.lock();
        let mut numbers = numbers.unwrap_or_else(PoisonError::into_inner);
        let next = FIRST_NUMBER_OF_TERMS + numbers.len();
        if next < 1 << EVALUATION_BITS {
            numbers.entry(*terms).or_insert(next as u16);
        }
        numbers.get(terms).copied()
    }

    #[inline(always)]
    fn entry(&self, number: usize) -> Option<Entry<'_>> {
        self.entries.lines().get(number).map(Entry)
    }

    /// The standings, if the entry with this number has the key.
    #[inline(always)]
    pub fn read(&self, number: usize, key: CacheKey) -> Option<Standings> {
        self.entry(number)?.read(key)
    }

    /// The key's word of the index, and what its entries have there beside their numbers.
    fn place_in_index(&self, key: CacheKey) -> (&AtomicU64, u32) {
        let lines = self.index.lines();
        // Scales the hash to the index without a division. The fraction that is left is the tag.
        let scaled = u128::from(key.hash()) * (lines.len() * WORDS_PER_LINE) as u128;
        let word = (scaled >> u64::BITS) as usize;
        let tag = (scaled >> u32::BITS) as u32 & !self.number_mask;
        (&lines[word / WORDS_PER_LINE].0[word % WORDS_PER_LINE], tag)
    }

    /// Starts loading what [`Self::find`] reads first.
    #[inline(always)]
    pub fn prefetch_index(&self, key: CacheKey) {
        let (word, _) = self.place_in_index(key);
        Address::of(word).prefetch();
    }

    /// The key's entry and its standings.
    pub fn find(&self, key: CacheKey, trail: &Trail) -> Option<(usize, Standings)> {
        let read = |number: usize| Some((number, self.read(number, key)?));
        read(trail.expected).or_else(|| {
            let (word, tag) = self.place_in_index(key);
            let both = word.load(Relaxed);
            let halves = [both as u32, (both >> u32::BITS) as u32];
            let numbers = halves.into_iter().map(|half| half ^ tag);
            let mut with_tag = numbers.filter(|&number| number <= self.number_mask);
            with_tag.find_map(|number| read(number as usize))
        })
    }

    /// Makes an entry, and gives its number.
    pub fn add(&self, key: CacheKey, standings: Standings) -> usize {
        let number = self.entries_made.0.fetch_add(1, Relaxed) % self.entries.lines().len();
        self.write(number, key, standings);
        let (word, tag) = self.place_in_index(key);
        let latest = u64::from(tag | number as u32);
        word.store(word.load(Relaxed) << u32::BITS | latest, Relaxed);
        number
    }

    pub fn write(&self, number: usize, key: CacheKey, standings: Standings) {
        Entry(&self.entries.lines()[number]).write(key, standings);
    }

    /// Notes that the trail has come to this entry, in case that was not expected.
    pub fn arrive(&self, trail: &Trail, number: usize) {
        if let Some((last, rank)) = trail.last
            && number != trail.expected
        {
            let distance = number.wrapping_sub(last).cast_signed();
            Entry(&self.entries.lines()[last]).set_link(rank, distance);
        }
    }

    /// Leaves this entry by the move of this rank, and starts loading the next.
    #[inline(always)]
    pub fn leave(&self, trail: &mut Trail, number: usize, rank: usize) {
        let distance = Entry(&self.entries.lines()[number]).link(rank);
        trail.last = Some((number, rank));
        trail.expected = number.wrapping_add_signed(distance);
        if let Some(next) = self.entry(trail.expected) {
            next.prefetch();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Pits, Row};
    use crate::search::Bounds;

    fn key(number: u64) -> CacheKey {
        CacheKey {
            words: [Row::from_pits([4; 6]).0, number],
        }
    }

    fn standings(lead: i32) -> Standings {
        let bounds = Bounds {
            lower: [lead; 6],
            upper: [lead + 1; 6],
        };
        Standings::new(&bounds, Pits::from_bits(0b11_1111))
    }

    #[test]
    fn a_trail_expects_what_followed_the_same_move_before() {
        let cache = Cache::for_games(1, 1).unwrap().unwrap();
        let entries = [1, 2, 3].map(|number| cache.add(key(number), standings(0)));
        let mut trail = Trail::default();
        for (rank, next) in [(0, entries[2]), (2, entries[0]), (5, entries[2])] {
            cache.leave(&mut trail, entries[1], rank);
            cache.arrive(&trail, next);
        }
        let expected = [0, 1, 2, 3, 4, 5].map(|rank| {
            cache.leave(&mut trail, entries[1], rank);
            trail.expected
        });
        assert_eq!(expected, [2, 1, 0, 1, 1, 2].map(|place| entries[place]));
    }

    #[test]
    fn a_full_cache_forgets_its_oldest_entries() {
        let cache = Cache::for_games(1, 1).unwrap().unwrap();
        let find = |number| {
            cache
                .find(key(number), &Trail::default())
                .map(|(_, found)| found)
        };
        for number in 0..3 * ENTRIES_PER_GAME {
            let added = standings(-(number as i32));
            cache.add(key(number), added);
            assert_eq!(find(number), Some(added));
        }
        assert!((0..2 * ENTRIES_PER_GAME).all(|number| find(number).is_none()));
    }

    #[test]
    fn terms_keep_numbers_that_no_others_and_no_pit_weight_have() {
        let cache = Cache::for_games(1, 1).unwrap().unwrap();
        let number = |index: i32| {
            cache.number_of(&Terms {
                weights: [700; 6],
                mobility: (index / 1000) as i16,
                ready_pits: 0,
                tempo: (index % 1000) as i16,
            })
        };
        let numbers: Vec<u16> = (0..40_000).filter_map(number).collect();
        assert_eq!(numbers, Vec::from_iter(2001..1 << EVALUATION_BITS));
        assert_eq!([number(1), number(39_000)], [Some(2002), None]);
    }
}
