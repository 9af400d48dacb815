//! The twelve pits as the mover sees them, and the rules of a move.

use std::hint::select_unpredictable as select;

use super::layout::STORE;
use super::{Pit, Row, Rules};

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

    /// A store landing that ends the game is none.
    pub fn is_extra_turn(&self) -> bool {
        self.ends_in_store() && !self.rows.is_over()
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

    #[inline]
    pub fn is_over(self) -> bool {
        // `|` makes one branch where `||` would make two.
        (self.own.0 == 0) | (self.other.0 == 0)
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
        if self.is_over() {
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
        let sown = self.own.sow(pit);
        let own = sown.own.0;
        let other = self.other.0 + sown.across.0;
        let facing = other & sown.facing_mask();
        let may_capture = facing | u64::from(rules.empty_capture) != 0;
        let captures = sown.ends_alone() & may_capture;
        // All ones for a capture, or else zero.
        let capture_mask = u64::from(captures).wrapping_neg();
        let lone = own & sown.landing_mask & capture_mask;
        let taken = facing & capture_mask;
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
