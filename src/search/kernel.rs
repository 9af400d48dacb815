//! The work at one node of the tree, and the portable way to do it.

use super::{Lookahead, STONE};
use crate::game::{Pit, Row, Rows, Rules};

/// In stones: how much an extra turn moves a move up the order.
pub const EXTRA_TURN_PROMISE: i32 = 8;
/// From this depth on, better guesses and null windows save more than they cost.
pub const MIN_CAREFUL_DEPTH: u8 = 7;

/// The evaluation, in the coarsest unit that keeps it whole: 10 and 7 for a pit weight of 0.7.
#[derive(Clone, Copy)]
pub struct Evaluation {
    pub stone: i32,
    pub pit_weight: i32,
    pub free_extra_turns: bool,
    pub rules: Rules,
}

impl Evaluation {
    pub fn new(lookahead: Lookahead, rules: Rules) -> Self {
        let (mut unit, mut rest) = (STONE, lookahead.pit_weight);
        while rest != 0 {
            (unit, rest) = (rest, unit % rest);
        }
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

    /// In a finished game the sweep turns the pits into stores.
    #[inline]
    pub fn of(&self, rows: Rows) -> i32 {
        rows.balance()
            * std::hint::select_unpredictable(rows.is_over(), self.stone, self.pit_weight)
    }
}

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
    pub own: [u64; 8],
    pub other: [u64; 8],
    pub gain: [i64; 8],
    /// Zero if the turn passes.
    pub same_mover: [u64; 8],
    /// A guess at the move's score, times eight, plus the slot. [`Self::TRIED`] in unused slots.
    pub promise: [i32; 8],
}

impl Children {
    pub const TRIED: i32 = i32::MIN;

    /// The most promising slot not yet taken. Most nodes need only one, so nothing is sorted.
    #[inline(always)]
    pub fn take_best(&mut self) -> usize {
        let slot = (self.promise[..6]
            .iter()
            .fold(Self::TRIED, |best, &promise| best.max(promise))
            & 7) as usize;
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

    /// The exact score of an unfinished position, if `depth` is low enough to need no tree.
    fn settle(self, rows: Rows, depth: u8, evaluation: &Evaluation) -> Option<i32>;

    fn expand(self, rows: Rows, depth: u8, evaluation: &Evaluation) -> Children;
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline]
    fn settle(self, rows: Rows, depth: u8, evaluation: &Evaluation) -> Option<i32> {
        match depth {
            0 => Some(evaluation.of(rows)),
            1 if !evaluation.free_extra_turns => {
                let steps = rows
                    .own
                    .occupied()
                    .map(|pit| rows.play(pit, evaluation.rules));
                steps
                    .map(|step| i32::from(step.gain) * evaluation.stone + evaluation.of(step.rows))
                    .max()
            }
            _ => None,
        }
    }

    #[inline]
    fn expand(self, rows: Rows, _depth: u8, evaluation: &Evaluation) -> Children {
        let mut children = Children {
            promise: [Children::TRIED; 8],
            ..Children::default()
        };
        for (slot, pit) in rows.own.occupied().enumerate() {
            let step = rows.play(pit, evaluation.rules);
            let gain = i32::from(step.gain) * evaluation.stone;
            let bonus = i32::from(step.ends_in_store()) * EXTRA_TURN_PROMISE * evaluation.stone;
            (children.own[slot], children.other[slot]) = (step.next().own.0, step.next().other.0);
            children.gain[slot] = gain.into();
            children.same_mover[slot] = step.ends_in_store().into();
            children.promise[slot] = (gain + evaluation.of(step.rows) + bonus) * 8 + slot as i32;
        }
        children
    }
}
