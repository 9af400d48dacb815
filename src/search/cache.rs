//! Score bounds of searched positions, shared between threads and players.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::fence;

use super::{Bounds, Lookahead};
use crate::error::Result;
use crate::game::{Row, Rows, Rules};
use crate::memory::{Line, SharedTable, prefetch};

/// A row fills the low bits of its word in a key, and two bytes of settings go above it.
const ROW_BITS: u32 = 48;
const _: () = assert!(ROW_BITS + 2 * u8::BITS <= u64::BITS);

/// The whole question, so that a hit cannot be wrong. Noise is no part of it.
#[derive(Clone, Copy)]
pub struct Key {
    words: [u64; 2],
    hash: u64,
}

impl Key {
    #[inline]
    pub fn new(rows: Rows, lookahead: Lookahead, rules: Rules) -> Self {
        let Lookahead {
            depth,
            pit_weight,
            free_extra_turns,
        } = lookahead;
        debug_assert!((0..1 << 15).contains(&pit_weight));
        let rules_and_depth = u64::from(rules.identity().code()) << u8::BITS | u64::from(depth);
        let turns_and_weight = u64::from(free_extra_turns) << 15 | pit_weight as u64;
        let words = [
            rows.own.0 | rules_and_depth << ROW_BITS,
            rows.other.0 | turns_and_weight << ROW_BITS,
        ];
        Self {
            words,
            hash: Rows {
                own: Row(words[0]),
                other: Row(words[1]),
            }
            .hash_with(0),
        }
    }
}

/// A bounded table. Each line holds a version, a key and twelve packed bounds.
///
/// The version is odd while a thread writes, and a reader that sees it change discards what it
/// read. Nobody waits: a lost read or write only costs a search.
pub struct Cache(SharedTable);

const VERSION: usize = 0;
const KEY: usize = 1;
const BOUNDS: usize = 3;
const FIELD_BITS: usize = 21;
/// Even, as lines go in twos.
const LINES_PER_GAME: u64 = 32;

impl Cache {
    pub const DEFAULT_MEGABYTES: u64 = 256;

    /// No larger than `megabytes`, nor than these games can fill, since fresh memory costs time.
    pub fn for_games(games: u64, megabytes: u64) -> Result<Option<Arc<Self>>> {
        let lines = games
            .saturating_mul(LINES_PER_GAME)
            .min((megabytes << 20) / size_of::<Line>() as u64);
        (lines > 0)
            .then(|| {
                SharedTable::new(usize::try_from(lines).unwrap_or(usize::MAX))
                    .map(Self)
                    .map(Arc::new)
            })
            .transpose()
    }

    /// The two lines where a key may live.
    #[inline]
    fn places(&self, key: Key) -> [&Line; 2] {
        let lines = self.0.lines();
        let first = ((u128::from(key.hash) * lines.len() as u128) >> 64) as usize;
        [&lines[first], &lines[first ^ 1]]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        self.places(key).into_iter().for_each(prefetch);
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Bounds> {
        for Line(words) in self.places(key) {
            let version = words[VERSION].load(Acquire);
            if [words[KEY].load(Relaxed), words[KEY + 1].load(Relaxed)] == key.words {
                let packed: [u64; 4] =
                    std::array::from_fn(|word| words[BOUNDS + word].load(Relaxed));
                fence(Acquire);
                return (version % 2 == 0 && words[VERSION].load(Relaxed) == version)
                    .then(|| unpack(packed));
            }
            if version == 0 {
                break;
            }
        }
        None
    }

    pub fn put(&self, key: Key, bounds: &Bounds) {
        let places = self.places(key);
        let key_of = |line: &Line| [line.0[KEY].load(Relaxed), line.0[KEY + 1].load(Relaxed)];
        // Positions with more stones in play recur more often and cost more to search.
        let stones =
            |line: &&Line| Row(key_of(line).iter().map(|word| word << 16 >> 16).sum()).stones();
        let known = places.into_iter().find(|line| key_of(line) == key.words);
        let Line(words) =
            known.unwrap_or_else(|| std::cmp::min_by_key(places[0], places[1], stones));

        let version = words[VERSION].load(Relaxed);
        if version % 2 == 0
            && words[VERSION]
                .compare_exchange(version, version + 1, Acquire, Relaxed)
                .is_ok()
        {
            fence(Release);
            for (word, value) in words[KEY..]
                .iter()
                .zip(key.words.into_iter().chain(pack(bounds)))
            {
                word.store(value, Relaxed);
            }
            words[VERSION].store(version + 2, Release);
        }
    }
}

fn pack(bounds: &Bounds) -> [u64; 4] {
    let mut words = [0; 4];
    for (field, &score) in bounds.lower.iter().chain(&bounds.upper).enumerate() {
        words[field / 3] |= (score as u64 & ((1 << FIELD_BITS) - 1)) << (FIELD_BITS * (field % 3));
    }
    words
}

#[inline]
fn unpack(words: [u64; 4]) -> Bounds {
    let field = |field: usize| {
        ((words[field / 3] << (64 - FIELD_BITS * (field % 3 + 1))) as i64 >> (64 - FIELD_BITS))
            as i32
    };
    Bounds {
        lower: std::array::from_fn(field),
        upper: std::array::from_fn(|pit| field(6 + pit)),
    }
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
                for pit_weight in [0, 1, 700, 1024, 2000] {
                    for free_extra_turns in [false, true] {
                        let lookahead = Lookahead {
                            depth,
                            pit_weight,
                            free_extra_turns,
                        };
                        let key = Key::new(rows, lookahead, rules);
                        assert!(keys.insert(key.words), "{rules:?}, {lookahead:?}");
                    }
                }
            }
        }
    }
}
