//! What a result's `games.csv` should hold.

use std::ops::Range;

use crate::arena::Setup;
use crate::game::BySeat;

pub struct KeptGames {
    pub setup: Setup,
    /// Counted from 0.
    pub range: Range<u64>,
    /// Who plays the first game.
    pub names: BySeat<String>,
    /// Whether games come in pairs with the seats swapped, and may stop before the range's end.
    pub is_match: bool,
}

impl KeptGames {
    /// Who plays game `number`, counted from 1.
    pub fn players(&self, number: u64) -> BySeat<String> {
        let mut names = self.names.clone();
        if self.is_match && number.is_multiple_of(2) {
            names.0.reverse();
        }
        names
    }

    /// The stream of game `number`. Both are counted from 1.
    pub fn stream(&self, number: u64) -> u64 {
        if self.is_match {
            number.div_ceil(2)
        } else {
            number
        }
    }

    /// Whether games with the same number have the same random draws in both.
    pub fn shares_streams_with(&self, other: &Self) -> bool {
        self.is_match == other.is_match
            && self.setup.seed == other.setup.seed
            && self.setup.generator == other.setup.generator
    }
}
