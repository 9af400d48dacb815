//! Between a position's value and its winnings, the mover's share of the stones in play.

use crate::game::{HouseRule, Rows, Rules};

/// Roughly what having the move is worth, in stones.
const VALUE_OF_THE_MOVE: i32 = 4;

/// What winnings are counted in.
///
/// Every bound rests on the two sides' winnings adding up to the stones in play. Leftovers that
/// count for nobody give the same margin as leftovers that are shared evenly, so under that rule
/// the unit is half a stone, and they are shared.
#[derive(Clone, Copy)]
pub struct Unit {
    halvings: u8,
    rules: Rules,
}

impl Unit {
    pub fn of(rules: Rules) -> Self {
        Self {
            halvings: rules.has(HouseRule::LeftoversNobody).into(),
            rules,
        }
    }

    #[inline(always)]
    pub fn count(self, stones: u8) -> u8 {
        stones << self.halvings
    }

    /// Both sides' winnings together.
    #[inline(always)]
    pub fn at_stake(self, rows: Rows) -> i32 {
        self.count(rows.stones()).into()
    }

    /// What the side with `own` stones in its row gets at the end of the game.
    #[inline(always)]
    pub fn at_the_end(self, own: u8, other: u8) -> u8 {
        match self.rules.leftover_sign() {
            1 => own,
            0 => own + other,
            _ => other,
        }
    }

    /// How far the value moves with one unit of winnings.
    pub fn value_step(self) -> i32 {
        2 >> self.halvings
    }

    pub fn value(self, rows: Rows, winnings: i32) -> i32 {
        self.value_step() * winnings - i32::from(rows.stones())
    }

    pub fn winnings(self, rows: Rows, value: i32) -> i32 {
        (value + i32::from(rows.stones())) / self.value_step()
    }

    /// A guess without a search: stones tend to stay on their side.
    pub fn rough_value(self, rows: Rows) -> i32 {
        self.rules.leftover_sign() * rows.balance() / 2 + VALUE_OF_THE_MOVE
    }
}
