//! The work at one node of the tree, and the portable way to do it.

use super::evaluation::{Evaluation, Leaf};
use crate::game::{Pit, Row, Rows};

/// In stones: how much an extra turn moves a move up the order.
pub const EXTRA_TURN_PROMISE: i32 = 8;
/// From this depth on, better guesses and null windows save more than they cost.
pub const MIN_CAREFUL_DEPTH: u8 = 7;
/// Room for a child of each pit, rounded up to whole vectors. A power of two.
pub const SLOTS: usize = 8;

/// The position after a move, as whoever moves next sees it.
#[derive(Clone, Copy)]
pub struct Child {
    pub rows: Rows,
    /// What the move added to the store, as a score.
    pub gain: i32,
    pub same_mover: bool,
}

impl Child {
    #[inline]
    pub fn after(rows: Rows, pit: Pit, evaluation: &Evaluation) -> Self {
        let step = rows.play(pit, evaluation.rules);
        Self {
            rows: step.next(),
            gain: i32::from(step.gain) * evaluation.stone,
            same_mover: step.ends_in_store(),
        }
    }
}

/// A node's children, one slot for each legal pit in order. The layout suits vector stores.
#[derive(Default)]
pub struct Children {
    pub own: [u64; SLOTS],
    pub other: [u64; SLOTS],
    pub gain: [i64; SLOTS],
    /// Zero if the turn passes.
    pub same_mover: [u64; SLOTS],
    /// A guess at the move's score, times [`SLOTS`], plus the slot, so that one maximum finds
    /// both. [`Self::TRIED`] in unused slots.
    pub promise: [i32; SLOTS],
}

impl Children {
    pub const TRIED: i32 = i32::MIN;

    /// Completes the promises of the first `count` slots, which lack their numbers.
    #[inline(always)]
    pub fn number_slots(&mut self, count: usize) {
        for (slot, promise) in self.promise.iter_mut().enumerate() {
            *promise = if slot < count {
                *promise | slot as i32
            } else {
                Self::TRIED
            };
        }
    }

    /// The most promising slot not yet taken. Most nodes need only one, so nothing is sorted.
    #[inline(always)]
    pub fn take_best(&mut self) -> usize {
        let highest = self.promise[..Pit::ALL.len()]
            .iter()
            .fold(Self::TRIED, |best, &promise| best.max(promise));
        let slot = highest as usize % SLOTS;
        self.promise[slot] = Self::TRIED;
        slot
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> Child {
        let rows = Rows {
            own: Row(self.own[slot]),
            other: Row(self.other[slot]),
        };
        Child {
            rows,
            gain: self.gain[slot] as i32,
            same_mover: self.same_mover[slot] != 0,
        }
    }
}

/// The instructions that a search runs on. Every kernel gives the same scores.
pub trait Kernel: Copy {
    /// Runs `work` with this kernel's instructions enabled.
    fn enter<T>(self, work: impl FnOnce() -> T) -> T;

    /// The score of an unfinished position, if `depth` is low enough to need no tree. From `beta`
    /// up, it may be only a lower bound.
    fn settle(self, rows: Rows, depth: u8, beta: i32, evaluation: &Evaluation) -> Option<i32>;

    /// The children of an unfinished position.
    fn expand(self, rows: Rows, depth: u8, evaluation: &Evaluation) -> Children;
}

#[derive(Clone, Copy)]
pub struct Portable<L>(pub L);

impl<L: Leaf> Kernel for Portable<L> {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline]
    fn settle(self, rows: Rows, depth: u8, _: i32, evaluation: &Evaluation) -> Option<i32> {
        match depth {
            0 => Some(self.0.worth(rows, true, evaluation)),
            1 if !evaluation.free_extra_turns => {
                let steps = rows
                    .own
                    .occupied()
                    .map(|pit| rows.play(pit, evaluation.rules));
                steps.map(|step| self.0.score(&step, evaluation)).max()
            }
            _ => None,
        }
    }

    #[inline]
    fn expand(self, rows: Rows, _depth: u8, evaluation: &Evaluation) -> Children {
        let mut children = Children {
            promise: [Children::TRIED; SLOTS],
            ..Children::default()
        };
        for (slot, pit) in rows.own.occupied().enumerate() {
            let step = rows.play(pit, evaluation.rules);
            let gain = i32::from(step.gain) * evaluation.stone;
            let bonus = i32::from(step.ends_in_store()) * EXTRA_TURN_PROMISE * evaluation.stone;
            let guess = self.0.score(&step, evaluation) + bonus;
            let next = step.next();
            children.own[slot] = next.own.0;
            children.other[slot] = next.other.0;
            children.gain[slot] = gain.into();
            children.same_mover[slot] = step.ends_in_store().into();
            children.promise[slot] = guess * SLOTS as i32 + slot as i32;
        }
        children
    }
}
