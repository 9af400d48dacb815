//! The reference's search, step for step, to count its work. It never chooses a move.

use super::kernel::{Child, Evaluation};
use super::{INFINITY, Lookahead};
use crate::error::Result;
use crate::game::{Rows, Rules};
use crate::interrupt::Halt;

/// The positions visited to score every move with a full window, trying pits from 6 down to 1.
pub fn plain_search_positions(
    rows: Rows,
    rules: Rules,
    lookahead: Lookahead,
    halt: &Halt,
) -> Result<u64> {
    let mut search = PlainSearch {
        evaluation: Evaluation::new(lookahead, rules),
        halt,
        positions: 0,
    };
    for pit in rows.own.occupied() {
        search.score(
            Child::after(rows, pit, &search.evaluation),
            lookahead.depth,
            -10 * INFINITY,
            10 * INFINITY,
        );
    }
    halt.check().map(|()| search.positions)
}

struct PlainSearch<'a> {
    evaluation: Evaluation,
    halt: &'a Halt,
    positions: u64,
}

impl PlainSearch<'_> {
    fn score(&mut self, child: Child, depth: u8, alpha: i32, beta: i32) -> i32 {
        self.positions += 1;
        let depth = depth - u8::from(!(child.same_mover && self.evaluation.free_extra_turns));
        let sign = if child.same_mover { 1 } else { -1 };
        if depth == 0 || child.rows.is_over() || depth > 4 && self.halt.is_set() {
            return child.gain + sign * self.evaluation.of(child.rows);
        }
        let ends = [alpha, beta].map(|end| sign * (end - child.gain));
        let (mut alpha, beta, legal) = (
            ends[0].min(ends[1]),
            ends[0].max(ends[1]),
            child.rows.own.occupied(),
        );
        for rank in (0..legal.len()).rev() {
            alpha = alpha.max(self.score(
                Child::after(child.rows, legal.member(rank), &self.evaluation),
                depth,
                alpha,
                beta,
            ));
            if alpha >= beta {
                break;
            }
        }
        child.gain + sign * alpha
    }
}
