//! The twelve pits as the mover sees them, and the rules of a move.

use std::hint::select_unpredictable as select;

use super::layout::STORE;
use super::{HouseRule, Pit, Row, Rules};

/// All that the future of a game depends on: neither the stores nor the seat matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rows {
    pub own: Row,
    pub other: Row,
}

/// A move's effect, still from the mover's side and before any sweep.
#[derive(Clone, Copy, Default)]
pub struct Step {
    pub rows: Rows,
    /// Stones added to the mover's store, the captured ones included.
    pub gain: u8,
    pub captured: u8,
    /// Counted from the mover's pit 1.
    pub landing: u8,
}

impl Step {
    #[inline]
    pub fn ends_in_store(&self) -> bool {
        self.landing == STORE as u8
    }

    /// Whether it ends the game, apart from any stop at a majority.
    #[inline(always)]
    pub fn is_last(&self, rules: Rules) -> bool {
        self.rows.has_ended(self.ends_in_store(), rules)
    }

    /// A store landing that ends the game is none.
    pub fn is_extra_turn(&self, rules: Rules) -> bool {
        self.ends_in_store() && !self.is_last(rules)
    }

    /// The largest capture that the move leaves the opponent, or 0.
    pub fn threat(&self, rules: Rules) -> u8 {
        if self.ends_in_store() {
            return 0;
        }
        self.rows.turned().best_capture(rules)
    }

    /// The rows as whoever moves next sees them.
    #[inline]
    pub fn next(&self) -> Rows {
        let Rows { own, other } = self.rows;
        let again = self.ends_in_store();
        // Selects, since no processor predicts an extra turn.
        Rows {
            own: select(again, own, other),
            other: select(again, other, own),
        }
    }
}

impl Rows {
    /// Odd and without pattern, so that a product mixes its bits upwards and loses none.
    pub const HASH_MULTIPLIERS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd6e8_feb8_6659_fd93];

    /// Apart from any stop at a majority, which depends on the stores.
    #[inline(always)]
    pub fn is_over(self, rules: Rules) -> bool {
        self.has_ended(true, rules)
    }

    /// The same, whether or not the side of `own` is the one to move.
    #[inline(always)]
    pub fn has_ended(self, is_to_move: bool, rules: Rules) -> bool {
        let only_the_movers = rules.has(HouseRule::EndingMover);
        // `|` makes one branch where `||` would make two.
        let own = self.own.0 | u64::from(only_the_movers & !is_to_move);
        let other = self.other.0 | u64::from(only_the_movers & is_to_move);
        (own == 0) | (other == 0)
    }

    /// What the end of the game adds to the two stores, that of `own` first.
    #[inline]
    pub fn swept(self, rules: Rules) -> [u8; 2] {
        match rules.leftover_sign() {
            1 => [self.own.stones(), self.other.stones()],
            0 => [0, 0],
            _ => [self.other.stones(), self.own.stones()],
        }
    }

    #[inline]
    pub fn stones(self) -> u8 {
        Row(self.own.0 + self.other.0).stones()
    }

    /// As the other side sees them.
    pub fn turned(self) -> Self {
        Self {
            own: self.other,
            other: self.own,
        }
    }

    /// The largest capture of any move, or 0.
    pub fn best_capture(self, rules: Rules) -> u8 {
        if self.is_over(rules) {
            return 0;
        }
        let capture = |pit| self.play(pit, rules).captured;
        self.own.occupied().map(capture).max().unwrap_or(0)
    }

    /// The mover's stones less the other side's.
    #[inline]
    pub fn balance(self) -> i32 {
        i32::from(self.own.stones()) - i32::from(self.other.stones())
    }

    /// Well-mixed in its high bits.
    #[inline]
    pub fn hash_with(self, salt: u64) -> u64 {
        let [first, second] = Self::HASH_MULTIPLIERS;
        // The rotation brings well-mixed bits down, where the second product can spread them.
        let mixed = (self.own.0 ^ salt).wrapping_mul(first).rotate_left(29);
        (mixed ^ self.other.0).wrapping_mul(second)
    }

    /// Plays a non-empty pit. Free of branches, since no processor predicts a capture.
    #[inline(always)]
    pub fn play(self, pit: Pit, rules: Rules) -> Step {
        let sown = self.own.sow(pit, rules);
        let own = sown.own.0;
        let other = self.other.0 + sown.across.0;
        let facing = other & sown.facing_mask();
        let may_capture = facing >= rules.least_captured();
        let captures = sown.ends_alone() & may_capture;
        // Selects, since the compiler would make a branch even of a mask.
        let lone = select(captures, own & sown.landing_mask, 0);
        let taken = select(captures, facing, 0);
        let captured = Row(lone + taken).stones();
        Step {
            rows: Self {
                own: Row(own - lone),
                other: Row(other - taken),
            },
            gain: sown.stored + captured,
            captured,
            landing: sown.landing,
        }
    }
}
