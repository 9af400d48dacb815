//! Score bounds of searched positions, shared between threads and players.

use std::collections::HashMap;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::fence;
use std::sync::{Arc, Mutex, PoisonError};

use super::score::Lookahead;
use super::standings::Standings;
use super::terms::Terms;
use crate::error::Result;
use crate::game::{Row, Rows, Rules};
use crate::memory::{Address, Line, MEGABYTE, SharedTable};

// A row fills the low bits of its word in a key, and two bytes of settings go above it.
const _: () = assert!(Row::BITS + 2 * u8::BITS <= u64::BITS);
/// A key knows an evaluation by a number: its pit weight, or one of those above for its terms.
const EVALUATION_BITS: u32 = 15;
const FIRST_NUMBER_OF_TERMS: usize = 2001;

/// The whole question, so that a hit cannot be wrong. Noise is no part of it.
#[derive(Clone, Copy)]
pub struct CacheKey {
    words: [u64; 2],
    hash: u64,
}

impl CacheKey {
    #[inline]
    pub fn new(rows: Rows, lookahead: &Lookahead, evaluation: u16, rules: Rules) -> Self {
        // No `..` here, so that a new field cannot be left out of the key.
        let Lookahead {
            depth,
            free_extra_turns,
            pit_weight: _,
            terms: _,
        } = *lookahead;
        debug_assert!(evaluation < 1 << EVALUATION_BITS);
        let rules_and_depth = u64::from(rules.identity().code()) << u8::BITS | u64::from(depth);
        let turns_and_weight =
            u64::from(free_extra_turns) << EVALUATION_BITS | u64::from(evaluation);
        let words = [
            rows.own.0 | rules_and_depth << Row::BITS,
            rows.other.0 | turns_and_weight << Row::BITS,
        ];
        let with_settings = Rows {
            own: Row(words[0]),
            other: Row(words[1]),
        };
        Self {
            words,
            hash: with_settings.hash_with(0),
        }
    }
}

/// A bounded table. Each line holds a version, a key and the standings.
///
/// The version is odd while a thread writes, and a reader that sees it change discards what it
/// read. Nobody waits: a lost read or write only costs a search.
pub struct Cache {
    table: SharedTable,
    numbers_of_terms: Mutex<HashMap<Terms, u16>>,
}

// Where each part of a line begins, in words.
const VERSION_WORD: usize = 0;
const KEY_WORD: usize = 1;
const STANDINGS_WORD: usize = 3;

/// Even, as lines go in twos.
const LINES_PER_GAME: u64 = 32;

impl Cache {
    pub const DEFAULT_MEGABYTES: u64 = 256;

    /// No larger than `megabytes`, nor than these games can fill, since fresh memory costs time.
    pub fn for_games(games: u64, megabytes: u64) -> Result<Option<Arc<Self>>> {
        let most_lines = megabytes * MEGABYTE / size_of::<Line>() as u64;
        let lines = games.saturating_mul(LINES_PER_GAME).min(most_lines);
        if lines == 0 {
            return Ok(None);
        }
        let table = SharedTable::new(usize::try_from(lines).unwrap_or(usize::MAX))?;
        Ok(Some(Arc::new(Self {
            table,
            numbers_of_terms: Mutex::default(),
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

    /// The two lines where a key may live.
    #[inline]
    fn places(&self, key: CacheKey) -> [&Line; 2] {
        let lines = self.table.lines();
        // Scales the hash to the table's length without a division.
        let first = ((u128::from(key.hash) * lines.len() as u128) >> u64::BITS) as usize;
        [&lines[first], &lines[first ^ 1]]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: CacheKey) {
        for line in self.places(key) {
            Address::of(line).prefetch();
        }
    }

    #[inline(always)]
    pub fn get(&self, key: CacheKey) -> Option<Standings> {
        for line in self.places(key) {
            let Line(words) = line;
            let version = words[VERSION_WORD].load(Acquire);
            if key_in(line) == key.words {
                let packed = std::array::from_fn(|word| words[STANDINGS_WORD + word].load(Relaxed));
                fence(Acquire);
                let is_intact = version % 2 == 0 && words[VERSION_WORD].load(Relaxed) == version;
                return is_intact.then(|| Standings::from_words(packed));
            }
            // A key takes its second place only once the first has been written.
            if version == 0 {
                break;
            }
        }
        None
    }

    pub fn put(&self, key: CacheKey, standings: Standings) {
        let places = self.places(key);
        let Line(words) = match places.into_iter().find(|line| key_in(line) == key.words) {
            Some(own_line) => own_line,
            // Positions with more stones in play recur more often and cost more to search.
            None => std::cmp::min_by_key(places[0], places[1], |line| stones_in(line)),
        };

        let version = words[VERSION_WORD].load(Relaxed);
        if version % 2 == 1 {
            return;
        }
        let claim = words[VERSION_WORD].compare_exchange(version, version + 1, Acquire, Relaxed);
        if claim.is_err() {
            return;
        }
        fence(Release);
        let values = key.words.into_iter().chain(standings.to_words());
        for (word, value) in words[KEY_WORD..].iter().zip(values) {
            word.store(value, Relaxed);
        }
        words[VERSION_WORD].store(version + 2, Release);
    }
}

#[inline(always)]
fn key_in(Line(words): &Line) -> [u64; 2] {
    [
        words[KEY_WORD].load(Relaxed),
        words[KEY_WORD + 1].load(Relaxed),
    ]
}

/// The stones in play in the position that a line holds.
#[inline]
fn stones_in(line: &Line) -> u8 {
    let [own, other] = key_in(line).map(|word| Row(word % (1 << Row::BITS)));
    Rows { own, other }.stones()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::Position;

    #[test]
    fn every_variant_and_lookahead_has_its_own_key() {
        let rows = Position::start(Rules::default()).rows();
        let mut keys = HashSet::new();
        for rules in Rules::every_variant() {
            for depth in 0..=u8::MAX {
                for evaluation in [0, 1, 700, 1024, 2000, 2001, 32_767] {
                    for free_extra_turns in [false, true] {
                        let lookahead = Lookahead {
                            depth,
                            pit_weight: 0,
                            free_extra_turns,
                            terms: None,
                        };
                        let key = CacheKey::new(rows, &lookahead, evaluation, rules);
                        assert!(keys.insert(key.words), "{rules:?}, {lookahead:?}");
                    }
                }
            }
        }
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
