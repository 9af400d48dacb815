//! Fail-soft principal-variation search.

use std::time::Instant;

use super::kernel::{Child, Evaluation, Kernel, MIN_CAREFUL_DEPTH};
use super::table::{Entry, TranspositionTable};
use super::{INFINITY, Scorer};
use crate::error::{Error, Result};
use crate::game::{Pit, Rows};
use crate::interrupt::Halt;

/// From this depth on, a node has enough below it to repay a look at the table and the clock.
const MIN_TABLE_DEPTH: u8 = 6;

/// The search below one position.
pub struct Tree<'a, K> {
    pub kernel: K,
    pub evaluation: Evaluation,
    pub root: Rows,
    pub depth: u8,
    pub table: &'a mut TranspositionTable,
    pub halt: &'a Halt,
    pub deadline: Option<Instant>,
    /// Once set, every score is meaningless.
    pub abandoned: bool,
}

impl<K: Kernel> Tree<'_, K> {
    /// The score of the move to `child` from a node at `depth`.
    #[inline(always)]
    fn score_child(&mut self, child: Child, depth: u8, alpha: i32, beta: i32) -> i32 {
        use std::hint::select_unpredictable as select;
        let depth = depth - u8::from(!(child.same_mover & self.evaluation.free_extra_turns));
        let score = if child.rows.is_over() {
            self.evaluation.of(child.rows)
        } else if let Some(score) = self.kernel.settle(child.rows, depth, &self.evaluation) {
            score
        } else {
            let (alpha, beta) = (alpha - child.gain, beta - child.gain);
            let (alpha, beta) = (
                select(child.same_mover, alpha, -beta),
                select(child.same_mover, beta, -alpha),
            );
            self.node(child.rows, depth, alpha, beta)
        };
        child.gain + select(child.same_mover, score, -score)
    }

    #[inline(always)]
    fn node(&mut self, rows: Rows, depth: u8, alpha: i32, beta: i32) -> i32 {
        if depth >= MIN_TABLE_DEPTH {
            self.kernel.enter(
                #[inline(always)]
                move || self.deep_node(rows, depth, alpha, beta),
            )
        } else {
            self.kernel.enter(
                #[inline(always)]
                move || self.best_move(rows, depth, alpha, beta, None).0,
            )
        }
    }

    #[inline(always)]
    fn deep_node(&mut self, rows: Rows, depth: u8, alpha: i32, beta: i32) -> i32 {
        if self.abandoned
            || self.halt.is_set()
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
        {
            self.abandoned = true;
            return beta;
        }
        let stored = self.table.get(rows);
        let mut entry = stored
            .filter(|entry| entry.depth == depth)
            .unwrap_or(Entry::unknown(rows, depth));
        if entry.lower >= beta || entry.lower == entry.upper {
            return entry.lower;
        }
        if entry.upper <= alpha {
            return entry.upper;
        }
        let first = stored.map(|entry| entry.best_slot);
        let (score, slot) = self.best_move(rows, depth, alpha, beta, first);
        if score > alpha {
            entry.lower = score;
        }
        if score < beta {
            entry.upper = score;
        }
        entry.best_slot = slot;
        self.table.put(entry);
        score
    }

    /// The node's score, and the slot of the move that gave it.
    #[inline(always)]
    fn best_move(
        &mut self,
        rows: Rows,
        depth: u8,
        mut alpha: i32,
        beta: i32,
        first: Option<u8>,
    ) -> (i32, u8) {
        let mut children = self.kernel.expand(rows, depth, &self.evaluation);
        if let Some(slot) = first {
            children.promise[usize::from(slot % 8)] = INFINITY * 16 + i32::from(slot);
        }
        let (mut best, mut best_slot) = (-INFINITY, 0);
        for tried in 0..rows.own.occupied().len() {
            let slot = children.take_best();
            let child = children.get(slot);
            // Later moves probably lose, which a null window shows more cheaply.
            let mut ceiling = if tried > 0 && depth >= MIN_CAREFUL_DEPTH {
                alpha + 1
            } else {
                beta
            };
            let mut floor = alpha;
            let score = loop {
                let score = self.score_child(child, depth, floor, ceiling);
                if ceiling == beta || score < ceiling || score >= beta {
                    break score;
                }
                (floor, ceiling) = (score, beta);
            };
            best_slot = std::hint::select_unpredictable(score > best, slot as u8, best_slot);
            best = best.max(score);
            if best >= beta {
                break;
            }
            alpha = alpha.max(best);
        }
        (best, best_slot)
    }

    fn root_score(&mut self, pit: Pit, depth: u8, alpha: i32, beta: i32) -> i32 {
        let child = Child::after(self.root, pit, &self.evaluation);
        self.kernel.enter(
            #[inline(always)]
            || self.score_child(child, depth, alpha, beta),
        )
    }
}

impl<K: Kernel> Scorer for Tree<'_, K> {
    fn guesses(&mut self) -> [i32; 6] {
        let mut guesses = [0; 6];
        let depth = if self.depth > MIN_CAREFUL_DEPTH {
            self.depth - 4
        } else {
            1
        };
        for pit in self.root.own.occupied() {
            guesses[pit.index()] =
                self.root_score(pit, depth, -INFINITY, INFINITY) * self.evaluation.unit();
        }
        guesses
    }

    fn score(&mut self, pit: Pit, alpha: i32, beta: i32) -> Result<i32> {
        let unit = self.evaluation.unit();
        let score = self.root_score(
            pit,
            self.depth,
            alpha.div_euclid(unit),
            -(-beta).div_euclid(unit),
        );
        if self.abandoned {
            Err(Error::Interrupted)
        } else {
            Ok(score * unit)
        }
    }
}
