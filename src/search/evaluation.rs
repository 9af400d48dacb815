//! What a position is worth without a search.

use std::hint::select_unpredictable as select;

use super::score::STONE;
use super::terms::Terms;
use crate::game::{Rows, Step};

/// Of a finished game, in which the sweep turns the pits into stores.
#[inline]
pub fn swept(rows: Rows) -> i32 {
    rows.balance() * STONE
}

/// How a position is judged where the search ends.
pub trait Leaf: Copy {
    /// For the side whose row is `own`.
    fn worth(self, rows: Rows, is_to_move: bool) -> i32;

    /// Of a move, for whoever made it.
    #[inline]
    fn score(self, step: &Step) -> i32 {
        i32::from(step.gain) * STONE + self.worth(step.rows, step.ends_in_store())
    }
}

/// As the shipped levels do: every stone in a pit counts this much.
#[derive(Clone, Copy)]
pub struct PitWeight(pub i32);

impl Leaf for PitWeight {
    #[inline]
    fn worth(self, rows: Rows, _: bool) -> i32 {
        rows.balance() * select(rows.is_over(), STONE, self.0)
    }
}

impl Leaf for &Terms {
    #[inline]
    fn worth(self, rows: Rows, is_to_move: bool) -> i32 {
        select(rows.is_over(), swept(rows), self.of(rows, is_to_move))
    }
}
