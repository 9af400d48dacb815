//! What a position is worth without a search.

use std::hint::select_unpredictable as select;

use super::score::{Lookahead, STONE};
use super::terms::Terms;
use crate::game::{Rows, Rules, Step};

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
    pub fn new(lookahead: &Lookahead, rules: Rules) -> Self {
        let unit = match lookahead.terms {
            None => greatest_common_divisor(STONE, lookahead.pit_weight),
            Some(_) => 1,
        };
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

    /// Of a finished game, in which the sweep turns the pits into stores.
    #[inline]
    pub fn swept(&self, rows: Rows) -> i32 {
        rows.balance() * self.stone
    }
}

/// How a position is judged where the search ends.
pub trait Leaf: Copy {
    /// For the side whose row is `own`.
    fn worth(self, rows: Rows, is_to_move: bool, evaluation: &Evaluation) -> i32;

    /// Of a move, for whoever made it.
    #[inline]
    fn score(self, step: &Step, evaluation: &Evaluation) -> i32 {
        let worth = self.worth(step.rows, step.ends_in_store(), evaluation);
        i32::from(step.gain) * evaluation.stone + worth
    }
}

/// As the shipped levels do: every stone in a pit counts the same.
#[derive(Clone, Copy)]
pub struct PitWeight;

impl Leaf for PitWeight {
    #[inline]
    fn worth(self, rows: Rows, _: bool, evaluation: &Evaluation) -> i32 {
        rows.balance() * select(rows.is_over(), evaluation.stone, evaluation.pit_weight)
    }
}

impl Leaf for &Terms {
    #[inline]
    fn worth(self, rows: Rows, is_to_move: bool, evaluation: &Evaluation) -> i32 {
        select(
            rows.is_over(),
            evaluation.swept(rows),
            self.of(rows, is_to_move),
        )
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
