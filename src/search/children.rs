//! The positions after a node's moves, and the order in which they are tried.

use std::hint::select_unpredictable as select;

use super::evaluation::swept;
use super::score::{INFINITY, STONE};
use crate::game::layout::PITS;
use crate::game::{Pit, Pits, Row, Rows, Rules};

/// Room for a child of each pit, rounded up to whole vectors. A power of two.
pub const SLOTS: usize = 8;
/// Where the parts of a promise begin.
const SLOT_SHIFT: usize = PITS;
pub const GUESS_SHIFT: i32 = SLOT_SHIFT as i32 + SLOTS.ilog2() as i32;
/// No two guesses are this far apart, once they are shifted.
const GUESS_RANGE: u64 = (2 * INFINITY as u64) << GUESS_SHIFT;

/// The position after a move, as whoever moves next sees it.
#[derive(Clone, Copy)]
pub struct Child {
    pub rows: Rows,
    pub legal: Pits,
    /// What the move added to the store, as a score.
    pub gain: i32,
    pub same_mover: bool,
}

impl Child {
    #[inline]
    pub fn after(rows: Rows, pit: Pit, rules: Rules) -> Self {
        let step = rows.play(pit, rules);
        let rows = step.next();
        Self {
            rows,
            legal: rows.own.occupied(),
            gain: i32::from(step.gain) * STONE,
            same_mover: step.ends_in_store(),
        }
    }

    /// The score of the move. If the game goes on, `search` gets the window as the next mover sees
    /// it.
    #[inline(always)]
    pub fn score(
        self,
        rules: Rules,
        alpha: i32,
        beta: i32,
        search: impl FnOnce(i32, i32) -> i32,
    ) -> i32 {
        // Selects, since no processor predicts an extra turn.
        let score = if self.rows.is_over(rules) {
            swept(self.rows, rules)
        } else {
            let own_alpha = select(self.same_mover, alpha - self.gain, self.gain - beta);
            let own_beta = select(self.same_mover, beta - self.gain, self.gain - alpha);
            search(own_alpha, own_beta)
        };
        select(self.same_mover, self.gain + score, self.gain - score)
    }
}

/// A node's children, with a slot for each legal pit from the highest down.
///
/// The layout suits vector stores. Of a gain and a promise, only the low 32 bits count.
#[derive(Default)]
#[repr(align(64))]
pub struct Children {
    pub own: [u64; SLOTS],
    pub other: [u64; SLOTS],
    pub gain: [u64; SLOTS],
    /// Zero if the turn passes.
    pub same_mover: [u64; SLOTS],
    /// From the top: a guess at the move's score, the slot, and the child's legal pits. So one
    /// maximum finds all three.
    pub promise: [u64; SLOTS],
}

impl Children {
    /// Less than any promise, even with a guess added.
    pub const TRIED: u64 = (2 * GUESS_RANGE).wrapping_neg();

    /// With a guess of zero and no legal pits.
    pub const fn blank_promise(slot: usize) -> u64 {
        (slot << SLOT_SHIFT) as u64
    }

    /// Has this slot tried first.
    #[inline(always)]
    pub fn favour(&mut self, slot: usize) {
        let promise = &mut self.promise[slot % SLOTS];
        *promise = promise.wrapping_add(2 * GUESS_RANGE);
    }

    /// For a search that tries the slots in order.
    #[inline(always)]
    pub fn get(&self, slot: usize) -> Child {
        let slot = slot % SLOTS;
        self.child(slot, self.promise[slot] as usize)
    }

    /// The most promising slot not yet taken, and its child. Most nodes need only one, so nothing
    /// is sorted.
    #[inline(always)]
    pub fn take_best(&mut self) -> (usize, Child) {
        let promise = |slot: usize| self.promise[slot] as i32;
        let of_first_three = promise(0).max(promise(1)).max(promise(2));
        let of_last_three = promise(3).max(promise(4)).max(promise(5));
        let highest = of_first_three.max(of_last_three) as usize;
        let slot = (highest >> SLOT_SHIFT) % SLOTS;
        self.promise[slot] = Self::TRIED;
        (slot, self.child(slot, highest))
    }

    #[inline(always)]
    fn child(&self, slot: usize, promise: usize) -> Child {
        let rows = Rows {
            own: Row(self.own[slot]),
            other: Row(self.other[slot]),
        };
        Child {
            rows,
            legal: Pits::from_bits((promise % Pits::SETS) as u8),
            gain: self.gain[slot] as i32,
            same_mover: self.same_mover[slot] != 0,
        }
    }
}
