//! The kernel without vectors, which takes any position on any processor.

use super::children::{Child, Children, GUESS_SHIFT, SLOTS};
use super::evaluation::Leaf;
use super::kernel::{Guess, Kernel, order_bonus};
use super::score::{INFINITY, STONE};
use crate::game::layout::PITS;
use crate::game::{Pit, Pits, Rows, Rules};

pub struct Scalar<L> {
    pub leaf: L,
    pub rules: Rules,
}

impl<L: Leaf> Scalar<L> {
    #[inline]
    fn two_ply_score(&self, rows: Rows, pit: Pit) -> i32 {
        let child = Child::after(rows, pit, self.rules);
        child.score(self.rules, -INFINITY, INFINITY, |_, _| {
            self.one_ply(child.rows)
        })
    }
}

impl<L: Leaf> Kernel for Scalar<L> {
    #[inline(always)]
    fn enter<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn rules(&self) -> Rules {
        self.rules
    }

    #[inline]
    fn worth(&self, rows: Rows) -> i32 {
        self.leaf.worth(rows, true)
    }

    fn one_ply(&self, rows: Rows) -> i32 {
        let steps = rows.own.occupied().map(|pit| rows.play(pit, self.rules));
        steps.fold(-INFINITY, |best, step| {
            best.max(self.leaf.score(&step, self.rules))
        })
    }

    #[inline(never)]
    fn two_plies(&self, rows: Rows, legal: Pits, beta: i32) -> i32 {
        let mut best = -INFINITY;
        for pit in legal.highest_first() {
            best = best.max(self.two_ply_score(rows, pit));
            if best >= beta {
                break;
            }
        }
        best
    }

    #[inline(never)]
    fn two_ply_scores(&self, rows: Rows, legal: Pits) -> [i32; PITS] {
        let mut scores = [0; PITS];
        for (score, pit) in scores.iter_mut().zip(legal) {
            *score = self.two_ply_score(rows, pit);
        }
        scores
    }

    #[inline(never)]
    fn expand(&self, rows: Rows, legal: Pits, _: Guess, children: &mut Children) {
        children.promise = [Children::TRIED; SLOTS];
        for (slot, pit) in legal.highest_first().enumerate() {
            let step = rows.play(pit, self.rules);
            let bonus = order_bonus(pit, step.ends_in_store());
            let guess = (self.leaf.score(&step, self.rules) + bonus) << GUESS_SHIFT;
            let next = step.next();
            children.own[slot] = next.own.0;
            children.other[slot] = next.other.0;
            children.gain[slot] = u64::from(step.gain) * STONE as u64;
            children.same_mover[slot] = step.ends_in_store().into();
            let without_guess = Children::blank_promise(slot) | next.own.occupied().bits() as u64;
            children.promise[slot] = without_guess.wrapping_add_signed(guess.into());
        }
    }
}
