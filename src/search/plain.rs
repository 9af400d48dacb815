//! The reference's search, step for step, to count its work. It never chooses a move.

use super::children::Child;
use super::evaluation::{Leaf, PitWeight};
use super::score::{INFINITY, Lookahead};
use crate::error::Result;
use crate::game::{Rows, Rules};
use crate::interrupt::Halt;

/// Stays beyond every score, however the gains on the way down shift it.
const WINDOW_END: i32 = 10 * INFINITY;
/// A shallower node ends too soon to be worth a look at the halt flag.
const MIN_HALT_DEPTH: u8 = 5;

/// The positions visited to score every move with a full window, trying pits from 6 down to 1.
/// Soon after it passes `limit`, the count ends.
pub fn plain_search_positions(
    rows: Rows,
    rules: Rules,
    lookahead: Lookahead,
    limit: u64,
    halt: &Halt,
) -> Result<u64> {
    let mut search = PlainSearch {
        rules,
        lookahead,
        halt,
        limit,
        positions: 0,
    };
    for pit in rows.own.occupied() {
        let child = Child::after(rows, pit, rules);
        search.score(child, lookahead.depth, -WINDOW_END, WINDOW_END);
    }
    halt.check()?;
    Ok(search.positions)
}

struct PlainSearch<'a> {
    rules: Rules,
    lookahead: Lookahead,
    halt: &'a Halt,
    limit: u64,
    positions: u64,
}

impl PlainSearch<'_> {
    fn must_stop(&self) -> bool {
        self.positions > self.limit || self.halt.is_set()
    }

    fn score(&mut self, child: Child, depth: u8, alpha: i32, beta: i32) -> i32 {
        self.positions += 1;
        let is_free = child.same_mover && self.lookahead.free_extra_turns;
        let depth = depth - u8::from(!is_free);
        let sign = if child.same_mover { 1 } else { -1 };
        if depth == 0 || child.rows.is_over() || (depth >= MIN_HALT_DEPTH && self.must_stop()) {
            let worth = match &self.lookahead.terms {
                Some(terms) => terms.worth(child.rows, true),
                None => PitWeight(self.lookahead.pit_weight).worth(child.rows, true),
            };
            return child.gain + sign * worth;
        }
        // The window as the child's mover sees it.
        let ends = [alpha, beta].map(|end| sign * (end - child.gain));
        let mut alpha = ends[0].min(ends[1]);
        let beta = ends[0].max(ends[1]);
        for pit in child.legal.highest_first() {
            let grandchild = Child::after(child.rows, pit, self.rules);
            let score = self.score(grandchild, depth, alpha, beta);
            alpha = alpha.max(score);
            if alpha >= beta {
                break;
            }
        }
        child.gain + sign * alpha
    }
}
