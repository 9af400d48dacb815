//! Between a position's value and its winnings, the mover's share of the stones in play.

use crate::game::Rows;

/// Roughly what having the move is worth, in stones.
const VALUE_OF_THE_MOVE: i32 = 4;

pub fn value_of(rows: Rows, winnings: i32) -> i32 {
    2 * winnings - i32::from(rows.stones())
}

pub fn winnings_of(rows: Rows, value: i32) -> i32 {
    (value + i32::from(rows.stones())) / 2
}

/// A guess without a search: stones tend to stay on their side.
pub fn rough_value(rows: Rows) -> i32 {
    rows.balance() / 2 + VALUE_OF_THE_MOVE
}
