//! The reference's search, step for step, to count its work. It never chooses a move.

use super::children::{Child, Children};
use super::instructions::Instructions;
use super::kernel::{Guess, Kernel, KernelTask};
use super::score::{INFINITY, Lookahead};
use crate::error::Result;
use crate::game::layout::PITS;
use crate::game::{Rows, Rules};
use crate::interrupt::Halt;

/// Stays beyond every score, however the gains on the way down shift it.
const WINDOW_END: i32 = 10 * INFINITY;
/// A shallower node ends too soon to be worth a look at the limit.
const MIN_STOP_DEPTH: u8 = 4;

/// The positions visited to score every move with a full window, trying pits from 6 down to 1.
/// Soon after it passes `limit`, the count ends.
pub fn plain_search_positions(
    instructions: Instructions,
    rows: Rows,
    rules: Rules,
    lookahead: Lookahead,
    limit: u64,
    halt: &Halt,
) -> Result<u64> {
    let task = CountingTask {
        root: rows,
        lookahead,
        halt,
        limit,
    };
    let positions = instructions.run(&lookahead, rules, task);
    halt.check()?;
    Ok(positions)
}

/// The last depth that so many positions pay for, if each depth from 2 on begins from nothing.
pub fn depth_within(
    instructions: Instructions,
    budget: u64,
    rows: Rows,
    rules: Rules,
    lookahead: Lookahead,
    halt: &Halt,
) -> Result<u8> {
    let mut left = budget;
    for depth in 2..=lookahead.depth {
        let so_deep = Lookahead { depth, ..lookahead };
        let positions = plain_search_positions(instructions, rows, rules, so_deep, left, halt)?;
        if positions > left {
            return Ok(depth - 1);
        }
        left -= positions;
    }
    Ok(lookahead.depth)
}

/// Whether the budget pays for every depth even of a tree in which nothing is pruned.
pub fn always_finishes(budget: u64, lookahead: &Lookahead) -> bool {
    let mut at_last_ply = PITS as u64;
    let mut in_tree = at_last_ply;
    let mut in_all_trees = 0u64;
    for _ in 2..=lookahead.depth {
        at_last_ply = at_last_ply.saturating_mul(PITS as u64);
        in_tree = in_tree.saturating_add(at_last_ply);
        in_all_trees = in_all_trees.saturating_add(in_tree);
    }
    in_all_trees <= budget && !lookahead.free_extra_turns
}

#[derive(Clone, Copy)]
struct CountingTask<'a> {
    root: Rows,
    lookahead: Lookahead,
    halt: &'a Halt,
    limit: u64,
}

impl KernelTask for CountingTask<'_> {
    type Output = u64;

    #[inline(always)]
    fn run(self, kernel: &impl Kernel) -> u64 {
        let mut search = PlainSearch {
            task: self,
            kernel,
            positions: 0,
        };
        for pit in self.root.own.occupied() {
            let child = Child::after(self.root, pit, kernel.rules());
            search.score(child, self.lookahead.depth, -WINDOW_END, WINDOW_END);
        }
        search.positions
    }
}

struct PlainSearch<'a, K> {
    task: CountingTask<'a>,
    kernel: &'a K,
    positions: u64,
}

impl<K: Kernel> PlainSearch<'_, K> {
    /// Of the move to `child` from a node at `depth`.
    #[inline(always)]
    fn score(&mut self, child: Child, depth: u8, alpha: i32, beta: i32) -> i32 {
        self.positions += 1;
        let kernel = self.kernel;
        let free_extra_turns = self.task.lookahead.free_extra_turns;
        let depth = depth - u8::from(!(child.same_mover & free_extra_turns));
        child.score(
            kernel.rules(),
            alpha,
            beta,
            #[inline(always)]
            |alpha, beta| {
                if depth == 0 {
                    return kernel.worth(child.rows);
                }
                if depth == 2
                    && !free_extra_turns
                    && let Some((positions, score)) =
                        kernel.count_two_plies(child.rows, child.legal, (alpha, beta))
                {
                    self.positions += u64::from(positions);
                    return score;
                }
                kernel.enter(
                    #[inline(always)]
                    move || self.node(child, depth, alpha, beta),
                )
            },
        )
    }

    #[inline(always)]
    fn node(&mut self, node: Child, depth: u8, mut alpha: i32, beta: i32) -> i32 {
        let CountingTask { halt, limit, .. } = self.task;
        if depth >= MIN_STOP_DEPTH && (self.positions > limit || halt.is_set()) {
            return beta;
        }
        let mut children = Children::default();
        (self.kernel).expand(node.rows, node.legal, Guess::Rough, &mut children);
        for slot in 0..node.legal.len() {
            let child = children.get(slot);
            alpha = alpha.max(self.score(child, depth, alpha, beta));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }
}
