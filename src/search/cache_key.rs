//! What the cache knows a search by.

use super::score::Lookahead;
use crate::game::{Row, Rows, Rules};

// A row fills the low bits of its word in a key, and two bytes of settings go above it.
const _: () = assert!(Row::BITS + 2 * u8::BITS <= u64::BITS);
/// A key knows an evaluation by a number: its pit weight, or one of those above for its terms.
pub const EVALUATION_BITS: u32 = 15;
pub const FIRST_NUMBER_OF_TERMS: usize = 2001;

/// The whole question, so that a hit cannot be wrong. Noise is no part of it.
#[derive(Clone, Copy)]
pub struct CacheKey {
    pub words: [u64; 2],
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
        Self { words }
    }

    /// For a key of the empty board.
    #[inline(always)]
    pub fn with_rows(self, rows: Rows) -> Self {
        let [own, other] = self.words;
        let words = [own | rows.own.0, other | rows.other.0];
        Self { words }
    }

    /// Well-mixed in its high bits.
    pub fn hash(self) -> u64 {
        let [own, other] = self.words.map(Row);
        Rows { own, other }.hash_with(0)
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
}
