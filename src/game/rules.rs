//! The variants of the game.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::layout::PITS;
use crate::error::{Result, require};

/// A variant of the rules. The default is the game as Stone Pits plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Rules {
    stones: u8,
    pub(crate) empty_capture: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            stones: 4,
            empty_capture: false,
        }
    }
}

impl Rules {
    pub(crate) const STONES: RangeInclusive<u8> = 1..=6;

    /// Rules with this many stones in each pit at the start, with or without empty capture.
    ///
    /// # Errors
    /// Unless `stones` is 1 to 6.
    pub fn new(stones: u8, empty_capture: bool) -> Result<Self> {
        require!(
            Self::STONES.contains(&stones),
            "{stones} stones per pit is outside the limit of 1 to 6"
        );
        Ok(Self {
            stones,
            empty_capture,
        })
    }

    /// The stones in each pit at the start.
    pub fn stones(self) -> u8 {
        self.stones
    }

    /// A store with more than this has won.
    pub(crate) fn half_of_stones(self) -> u8 {
        PITS as u8 * self.stones
    }

    /// Whether a last stone in an own empty pit is captured when the facing pit is empty too.
    pub fn empty_capture(self) -> bool {
        self.empty_capture
    }

    /// What a stored score or value depends on, of these rules.
    #[inline]
    pub(crate) fn identity(self) -> RulesIdentity {
        // No `..` here: a new field must not compile until it is given a part in the identity, or
        // is left out for a reason.
        let Self {
            // They only decide where a game starts, so all stone counts share their results.
            stones: _,
            empty_capture,
        } = self;
        if empty_capture {
            RulesIdentity::EmptyCapture
        } else {
            RulesIdentity::Standard
        }
    }

    /// The command-line arguments that turn the default rules into these.
    pub(crate) fn flags(self) -> Vec<String> {
        // No `..` here, so that a printed command cannot leave a new field out.
        let Self {
            stones,
            empty_capture,
        } = self;
        let mut flags = Vec::new();
        if stones != Self::default().stones {
            flags.push("--stones".into());
            flags.push(stones.to_string());
        }
        if empty_capture {
            flags.push("--empty-capture".into());
        }
        flags
    }

    /// One set of rules for each way to play a position on, with the default stones.
    #[cfg(test)]
    pub(crate) fn every_variant() -> Vec<Self> {
        // No `..` here either, so that a new field reaches the tests.
        let variant = |empty_capture| Self {
            stones: Self::default().stones,
            empty_capture,
        };
        vec![variant(false), variant(true)]
    }
}

/// Everything in [`Rules`] that decides how a position is played on. Cache keys, file names and
/// file headers know the rules only through it.
///
/// Codes and names are in users' files, so they never change. Keys and headers have a byte for the
/// code, and `repr(u8)` makes a code that is too large, or used twice, a compile error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum RulesIdentity {
    Standard = 0,
    EmptyCapture = 1,
}

const _: () = assert!(size_of::<RulesIdentity>() == 1, "`code` would lose bits");

impl RulesIdentity {
    /// For cache keys and file headers.
    #[inline]
    pub const fn code(self) -> u8 {
        self as u8
    }

    /// For file names.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::EmptyCapture => "empty-capture",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_variants_differ;

    #[test]
    fn every_variant_has_its_own_identity() {
        assert_variants_differ(Rules::identity);
        assert_variants_differ(|rules| rules.identity().code());
        assert_variants_differ(|rules| rules.identity().name());
    }

    #[test]
    fn the_stones_at_the_start_are_no_part_of_the_identity() {
        for rules in Rules::every_variant() {
            for stones in 1..=6 {
                assert_eq!(Rules { stones, ..rules }.identity(), rules.identity());
            }
        }
    }
}
