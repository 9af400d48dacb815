//! What a position is worth without a search.

use std::hint::select_unpredictable as select;

use super::score::STONE;
use super::terms::Terms;
use crate::game::{Rows, Rules, Step};

/// Of a finished game, in which the sweep turns the pits into stores.
#[inline(always)]
pub fn swept(rows: Rows, rules: Rules) -> i32 {
    rows.balance() * STONE * rules.leftover_sign()
}

/// How a position is judged where the search ends.
pub trait Leaf: Copy {
    /// Of an unfinished game, for the side whose row is `own`.
    fn worth(self, rows: Rows, is_to_move: bool) -> i32;

    /// Of a move, for whoever made it.
    #[inline(always)]
    fn score(self, step: &Step, rules: Rules) -> i32 {
        let going_on = self.worth(step.rows, step.ends_in_store());
        let in_pits = select(step.is_last(rules), swept(step.rows, rules), going_on);
        i32::from(step.gain) * STONE + in_pits
    }
}

/// As the shipped levels do: every stone in a pit counts this much.
#[derive(Clone, Copy)]
pub struct PitWeight(pub i32);

impl Leaf for PitWeight {
    #[inline]
    fn worth(self, rows: Rows, _: bool) -> i32 {
        rows.balance() * self.0
    }
}

impl Leaf for &Terms {
    #[inline]
    fn worth(self, rows: Rows, is_to_move: bool) -> i32 {
        self.of(rows, is_to_move)
    }
}
