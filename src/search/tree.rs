//! Fail-soft principal-variation search.

use std::hint::select_unpredictable as select;

use super::children::{Child, Children};
use super::choice::Scorer;
use super::kernel::{Guess, Kernel, order_bonus};
use super::score::{INFINITY, STONE};
use super::shallow::{Depth, FivePlies, TwoPlies};
use super::table::{StoredBounds, TranspositionTable};
use crate::error::{Error, Result};
use crate::game::{Pit, Pits, Rows};
use crate::interrupt::Halt;

/// From this depth on, a node has enough below it to repay a look at the table and the halt flag.
const MIN_TABLE_DEPTH: u8 = 6;
/// From this depth on, null windows save more than they cost.
const MIN_NULL_WINDOW_DEPTH: u8 = 7;
/// How much shallower the search is that orders the moves of the root.
const GUESS_REDUCTION: u8 = 4;
/// Up to this depth, two plies order them.
const MAX_TWO_PLY_GUESS_DEPTH: u8 = GUESS_REDUCTION + 2;
/// A shallow search rates an extra turn too low, by about this much.
const ROOT_EXTRA_TURN_BONUS: i32 = 3 * STONE / 2;
/// From this depth on, an exact score is first sought within [`GUESS_ERROR`] of the guess.
const MIN_ASPIRATION_DEPTH: u8 = 10;
const GUESS_ERROR: i32 = 3 * STONE / 2;

/// A node's score, and the slot of the move that gave it.
struct BestMove {
    score: i32,
    slot: u8,
}

/// The search below one position.
pub struct Tree<'a, K> {
    pub kernel: &'a K,
    pub free_extra_turns: bool,
    pub root: Rows,
    pub depth: u8,
    pub table: &'a mut TranspositionTable,
    pub shallow: &'a mut FivePlies,
    pub halt: &'a Halt,
    /// Once set, every score is meaningless.
    pub abandoned: bool,
}

impl<K: Kernel> Tree<'_, K> {
    /// The score of the move to `child` from a node at `depth`.
    #[inline(always)]
    fn score_child(&mut self, child: Child, depth: u8, alpha: i32, beta: i32) -> i32 {
        // `&`, since no processor predicts an extra turn.
        let is_free = child.same_mover & self.free_extra_turns;
        let depth = depth - u8::from(!is_free);
        child.score(
            self.kernel.rules(),
            alpha,
            beta,
            #[inline(always)]
            |alpha, beta| self.node(child.rows, child.legal, depth, alpha, beta),
        )
    }

    /// The only real calls of the recursion are those of [`Kernel::enter`]. All else is inlined
    /// into them, since only there are the kernel's instructions enabled.
    #[inline(always)]
    fn node(&mut self, rows: Rows, legal: Pits, depth: u8, alpha: i32, beta: i32) -> i32 {
        let kernel = self.kernel;
        let five = &mut *self.shallow;
        let window = (alpha, beta);
        match (depth, self.free_extra_turns) {
            (0, _) => kernel.worth(rows),
            (1, false) => kernel.one_ply(rows),
            (2, false) => search_shallow(kernel, &mut TwoPlies, rows, legal, window),
            (3, false) => search_shallow(kernel, five.three_plies(), rows, legal, window),
            (4, false) => search_shallow(kernel, five.four_plies(), rows, legal, window),
            (5, false) => search_shallow(kernel, five, rows, legal, window),
            (..MIN_TABLE_DEPTH, _) => kernel.enter(
                #[inline(always)]
                move || {
                    self.best_move(rows, depth, window, Guess::Rough, None)
                        .score
                },
            ),
            _ => kernel.enter(
                #[inline(always)]
                move || self.deep_node(rows, depth, alpha, beta),
            ),
        }
    }

    #[inline(always)]
    fn deep_node(&mut self, rows: Rows, depth: u8, alpha: i32, beta: i32) -> i32 {
        if self.abandoned || self.halt.is_set() {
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
        let BestMove { score, slot } =
            self.best_move(rows, depth, (alpha, beta), Guess::Careful, remembered_slot);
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
        (mut alpha, beta): (i32, i32),
        guess: Guess,
        remembered_slot: Option<u8>,
    ) -> BestMove {
        let legal = rows.own.occupied();
        let mut children = Children::default();
        self.kernel.expand(rows, legal, guess, &mut children);
        if let Some(slot) = remembered_slot {
            children.favour(slot.into());
        }
        let mut best = -INFINITY;
        let mut best_slot = 0;
        for tried in 0..legal.len() {
            let (slot, child) = children.take_best();
            // Later moves probably lose, which a null window shows more cheaply.
            let mut ceiling = if tried > 0 && depth >= MIN_NULL_WINDOW_DEPTH {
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
        let child = Child::after(self.root, pit, self.kernel.rules());
        self.score_child(child, depth, alpha, beta)
    }

    fn guess(&mut self, pit: Pit) -> i32 {
        self.root_score(pit, self.depth - GUESS_REDUCTION, -INFINITY, INFINITY)
    }

    /// As [`Self::root_score`], but tries a narrow window first.
    fn score_near_guess(&mut self, pit: Pit, alpha: i32, beta: i32) -> i32 {
        let guess = self.guess(pit);
        let floor = (guess - GUESS_ERROR).clamp(alpha, beta - 1);
        let ceiling = (guess + GUESS_ERROR).clamp(alpha + 1, beta);
        let score = self.root_score(pit, self.depth, floor, ceiling);
        if alpha < score && score <= floor {
            self.root_score(pit, self.depth, alpha, score + 1)
        } else if ceiling <= score && score < beta {
            self.root_score(pit, self.depth, score - 1, beta)
        } else {
            score
        }
    }
}

#[inline(always)]
fn search_shallow(
    kernel: &impl Kernel,
    depth: &mut impl Depth,
    rows: Rows,
    legal: Pits,
    (alpha, beta): (i32, i32),
) -> i32 {
    kernel.enter(
        #[inline(always)]
        move || depth.score(kernel, rows, legal, alpha, beta),
    )
}

impl<K: Kernel> Scorer for Tree<'_, K> {
    fn guesses(&mut self) -> [i32; 6] {
        let (kernel, root) = (self.kernel, self.root);
        let legal = root.own.occupied();
        let mut guesses = [0; 6];
        if self.depth == 1 {
            // Any guess would cost as much as the score.
            return guesses;
        }
        if self.depth <= MAX_TWO_PLY_GUESS_DEPTH {
            guesses = kernel.enter(
                #[inline(always)]
                move || kernel.two_ply_scores(root, legal),
            );
        } else {
            for (guess, pit) in guesses.iter_mut().zip(legal) {
                *guess = self.guess(pit) + order_bonus(pit, false);
            }
        }
        for (rank, guess) in guesses.iter_mut().enumerate() {
            let keeps_turn = root
                .own
                .sow(legal.member(rank), kernel.rules())
                .ends_in_store();
            *guess += i32::from(keeps_turn) * ROOT_EXTRA_TURN_BONUS;
        }
        guesses
    }

    fn score(&mut self, pit: Pit, alpha: i32, beta: i32) -> Result<i32> {
        let score = if self.depth >= MIN_ASPIRATION_DEPTH && beta - alpha > 2 * GUESS_ERROR {
            self.score_near_guess(pit, alpha, beta)
        } else {
            self.root_score(pit, self.depth, alpha, beta)
        };
        if self.abandoned {
            Err(Error::Interrupted)
        } else {
            Ok(score)
        }
    }
}
