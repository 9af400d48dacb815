//! The constants with which a vector sows several pits at once.

use crate::game::{Pit, Pits, layout};
use crate::search::children::{Children, GUESS_SHIFT, SLOTS};
use crate::search::kernel::order_bonus;

/// The pits in a row, which is also the store's place when counting from the mover's pit 1.
pub const PITS: u8 = layout::PITS as u8;
/// The cells that a sowing goes round.
pub const LAP: u8 = layout::LAP as u8;
/// Farther than any sowing reaches, even after a lap is added.
pub const NEVER: u8 = 100;

/// A group of lanes for each slot: a lane for each pit, and two spare.
type Groups = [u64; SLOTS];

/// For sowing each of a position's legal pits in the group of its slot.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Sowings {
    pub pit: Groups,
    /// The last cell before each own pit on the sowing's way, counted from pit 1.
    pub before_own: Groups,
    /// Set in the lane of the pit that is sown.
    pub is_sown: Groups,
    /// [`Children::blank_promise`] with the pit's [`order_bonus`], or [`Children::TRIED`] where
    /// the slot has no move.
    pub promise: Groups,
    /// What an extra turn adds to that bonus.
    pub extra_turn_bonus: Groups,
}

impl Sowings {
    const BLANK: Self = Self {
        pit: [0; SLOTS],
        before_own: [0; SLOTS],
        is_sown: [0; SLOTS],
        promise: [Children::TRIED; SLOTS],
        extra_turn_bonus: [0; SLOTS],
    };

    const fn set_promise(&mut self, slot: usize, pit: Pit) {
        let bonus = order_bonus(pit, false);
        self.promise[slot] = Children::blank_promise(slot) | (bonus as u64) << GUESS_SHIFT;
        self.extra_turn_bonus[slot] = (order_bonus(pit, true) - bonus) as u64;
    }

    const fn set_slot(&mut self, slot: usize, pit: u8) {
        let mut before_own = [NEVER; 8];
        let mut target = 0;
        while target < PITS {
            let cell = if target > pit { target } else { target + LAP };
            before_own[target as usize] = cell - 1;
            target += 1;
        }
        self.pit[slot] = u64::from_le_bytes([pit; 8]);
        self.before_own[slot] = u64::from_le_bytes(before_own);
        self.is_sown[slot] = 0xff << (8 * pit);
    }
}

/// By set of legal pits. Spare slots repeat the last pit, which changes no maximum.
pub static SOWINGS: [Sowings; Pits::SETS] = {
    let mut table = [Sowings::BLANK; Pits::SETS];
    let mut legal = 1;
    while legal < Pits::SETS {
        let mut unplaced = legal;
        let mut pit = 0;
        let mut slot = 0;
        while slot < SLOTS {
            if unplaced != 0 {
                pit = unplaced.ilog2();
                unplaced -= 1 << pit;
                table[legal].set_promise(slot, Pit::from_index(pit as usize));
            }
            table[legal].set_slot(slot, pit as u8);
            slot += 1;
        }
        legal += 1;
    }
    table
};
