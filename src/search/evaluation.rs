//! What a position is worth without a search.

use std::hint::select_unpredictable as select;

use super::score::{Lookahead, STONE};
use crate::game::{Rows, Rules};

/// The evaluation, in the coarsest unit that keeps it whole: 10 and 7 for a pit weight of 0.7.
/// Small numbers fit the lanes of a vector.
#[derive(Clone, Copy)]
pub struct Evaluation {
    pub stone: i32,
    pub pit_weight: i32,
    pub free_extra_turns: bool,
    pub rules: Rules,
}

impl Evaluation {
    pub fn new(lookahead: Lookahead, rules: Rules) -> Self {
        let unit = greatest_common_divisor(STONE, lookahead.pit_weight);
        Self {
            stone: STONE / unit,
            pit_weight: lookahead.pit_weight / unit,
            free_extra_turns: lookahead.free_extra_turns,
            rules,
        }
    }

    /// Thousandths of a stone in one of this evaluation's units.
    pub fn unit(&self) -> i32 {
        STONE / self.stone
    }

    /// In a finished game the sweep turns the pits into stores.
    #[inline]
    pub fn of(&self, rows: Rows) -> i32 {
        rows.balance() * select(rows.is_over(), self.stone, self.pit_weight)
    }
}

fn greatest_common_divisor(mut a: i32, mut b: i32) -> i32 {
    while b != 0 {
        let remainder = a % b;
        a = b;
        b = remainder;
    }
    a
}
