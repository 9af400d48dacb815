//! Fail-soft principal-variation search.

use std::hint::select_unpredictable as select;
use std::time::Instant;

use super::choice::Scorer;
use super::evaluation::Evaluation;
use super::kernel::{Child, Kernel, MIN_CAREFUL_DEPTH, SLOTS};
use super::score::INFINITY;
use super::table::{StoredBounds, TranspositionTable};
use crate::error::{Error, Result};
use crate::game::{Pit, Rows};
use crate::interrupt::Halt;

/// From this depth on, a node has enough below it to repay a look at the table and the clock.
const MIN_TABLE_DEPTH: u8 = 6;
/// How much shallower the search is that orders the moves of a deep root.
const GUESS_REDUCTION: u8 = 4;
/// A move and what a kernel settles below it.
const CHEAP_GUESS_DEPTH: u8 = 3;
/// Above the promise of any guess.
const REMEMBERED_PROMISE: i32 = 2 * INFINITY * SLOTS as i32;

/// A node's score, and the slot of the move that gave it.
struct BestMove {
    score: i32,
    slot: u8,
}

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
        // `&` and selects, since no processor predicts an extra turn.
        let is_free = child.same_mover & self.evaluation.free_extra_turns;
        let depth = depth - u8::from(!is_free);
        let child_beta = select(child.same_mover, beta - child.gain, child.gain - alpha);
        let score = if child.rows.is_over() {
            self.evaluation.swept(child.rows)
        } else if let Some(score) =
            (self.kernel).settle(child.rows, depth, child_beta, &self.evaluation)
        {
            score
        } else {
            let child_alpha = select(child.same_mover, alpha - child.gain, child.gain - beta);
            self.node(child.rows, depth, child_alpha, child_beta)
        };
        child.gain + select(child.same_mover, score, -score)
    }

    /// The only real calls of the recursion are those of `enter`. All else is inlined into them,
    /// since only there are the kernel's instructions enabled.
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
                move || self.best_move(rows, depth, alpha, beta, None).score,
            )
        }
    }

    #[inline(always)]
    fn is_out_of_time(&self) -> bool {
        self.deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
    }

    #[inline(always)]
    fn deep_node(&mut self, rows: Rows, depth: u8, alpha: i32, beta: i32) -> i32 {
        if self.abandoned || self.halt.is_set() || self.is_out_of_time() {
            self.abandoned = true;
            return beta;
        }
        let stored = self.table.get(rows);
        let mut entry = stored
            .filter(|entry| entry.depth == depth)
            .unwrap_or(StoredBounds::unknown(rows, depth));
        if entry.lower >= beta || entry.lower == entry.upper {
            return entry.lower;
        }
        if entry.upper <= alpha {
            return entry.upper;
        }
        // The best move of any depth is a good one to try first.
        let remembered_slot = stored.map(|entry| entry.best_slot);
        let BestMove { score, slot } = self.best_move(rows, depth, alpha, beta, remembered_slot);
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

    #[inline(always)]
    fn best_move(
        &mut self,
        rows: Rows,
        depth: u8,
        mut alpha: i32,
        beta: i32,
        remembered_slot: Option<u8>,
    ) -> BestMove {
        let mut children = self.kernel.expand(rows, depth, &self.evaluation);
        if let Some(slot) = remembered_slot {
            // The remainder spares a bounds check.
            children.promise[usize::from(slot) % SLOTS] = REMEMBERED_PROMISE + i32::from(slot);
        }
        let mut best = -INFINITY;
        let mut best_slot = 0;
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
            // At most two rounds. A loop, so that `score_child` is inlined only once.
            let score = loop {
                let score = self.score_child(child, depth, floor, ceiling);
                if ceiling == beta || score < ceiling || score >= beta {
                    break score;
                }
                floor = score;
                ceiling = beta;
            };
            best_slot = select(score > best, slot as u8, best_slot);
            best = best.max(score);
            if best >= beta {
                break;
            }
            alpha = alpha.max(best);
        }
        BestMove {
            score: best,
            slot: best_slot,
        }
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
        let depth = match self.depth {
            ..MIN_TABLE_DEPTH => 1,
            depth => (depth - GUESS_REDUCTION).max(CHEAP_GUESS_DEPTH),
        };
        for pit in self.root.own.occupied() {
            guesses[pit.index()] =
                self.root_score(pit, depth, -INFINITY, INFINITY) * self.evaluation.unit();
        }
        guesses
    }

    fn score(&mut self, pit: Pit, alpha: i32, beta: i32) -> Result<i32> {
        let unit = self.evaluation.unit();
        // Rounded outwards, so that the coarser window holds the whole of the one asked for.
        let alpha = alpha.div_euclid(unit);
        let beta = -(-beta).div_euclid(unit);
        let score = self.root_score(pit, self.depth, alpha, beta);
        if self.abandoned {
            Err(Error::Interrupted)
        } else {
            Ok(score * unit)
        }
    }
}
