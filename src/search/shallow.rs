//! The last plies of a search, where nearly all of its time goes.
//!
//! Each depth is a type, and so gets code of its own, whose branches a processor predicts better.

use super::children::Children;
use super::kernel::{Guess, Kernel};
use super::score::INFINITY;
use crate::game::{Pits, Rows};

/// A search to a fixed depth, with the room that it needs.
pub trait Depth {
    /// Fail-soft, for an unfinished position. The kernel's instructions must be enabled.
    fn score(
        &mut self,
        kernel: &impl Kernel,
        rows: Rows,
        legal: Pits,
        alpha: i32,
        beta: i32,
    ) -> i32;
}

#[derive(Default)]
pub struct TwoPlies;

pub type FivePlies = OneMore<OneMore<OneMore<TwoPlies>>>;

#[derive(Default)]
pub struct OneMore<D> {
    children: Children,
    below: D,
}

impl FivePlies {
    #[inline(always)]
    pub fn four_plies(&mut self) -> &mut impl Depth {
        &mut self.below
    }

    #[inline(always)]
    pub fn three_plies(&mut self) -> &mut impl Depth {
        &mut self.below.below
    }
}

impl Depth for TwoPlies {
    #[inline(always)]
    fn score(&mut self, kernel: &impl Kernel, rows: Rows, legal: Pits, _: i32, beta: i32) -> i32 {
        kernel.two_plies(rows, legal, beta)
    }
}

impl<D: Depth> Depth for OneMore<D> {
    #[inline(always)]
    fn score(
        &mut self,
        kernel: &impl Kernel,
        rows: Rows,
        legal: Pits,
        mut alpha: i32,
        beta: i32,
    ) -> i32 {
        kernel.expand(rows, legal, Guess::Rough, &mut self.children);
        let mut best = -INFINITY;
        for _ in 0..legal.len() {
            let (_, child) = self.children.take_best();
            let score = child.score(
                kernel.rules(),
                alpha,
                beta,
                #[inline(always)]
                |alpha, beta| {
                    self.below
                        .score(kernel, child.rows, child.legal, alpha, beta)
                },
            );
            if score >= beta {
                return score;
            }
            best = best.max(score);
            alpha = alpha.max(score);
        }
        best
    }
}
