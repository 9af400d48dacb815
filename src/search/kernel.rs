//! The work at one node of the tree.

use super::children::Children;
use super::score::STONE;
use crate::game::layout::PITS;
use crate::game::{Pits, Rows, Rules};

/// How much an extra turn moves a move up the order.
pub const EXTRA_TURN_BONUS: i32 = 8 * STONE;

/// How much work goes into putting a node's moves in order.
#[derive(Clone, Copy)]
pub enum Guess {
    /// From the board after the move.
    Rough,
    /// From the best reply, where the kernel has it cheaply.
    Careful,
}

/// The instructions and the evaluation that a search runs on.
///
/// Every position given is unfinished, `legal` are its moves, and each move uses up a ply.
pub trait Kernel {
    /// Runs `work` with this kernel's instructions enabled.
    fn enter<T>(&self, work: impl FnOnce() -> T) -> T;

    fn rules(&self) -> Rules;

    /// The score with no search.
    fn worth(&self, rows: Rows) -> i32;

    fn one_ply(&self, rows: Rows) -> i32;

    /// From `beta` up, the score may be only a lower bound.
    fn two_plies(&self, rows: Rows, legal: Pits, beta: i32) -> i32;

    /// Each legal pit's score, from the lowest pit up. The rest are meaningless.
    fn two_ply_scores(&self, rows: Rows, legal: Pits) -> [i32; PITS];

    fn expand(&self, rows: Rows, legal: Pits, guess: Guess, children: &mut Children);
}

/// Work that can be done on any kernel.
pub trait KernelTask {
    type Output;

    fn run(self, kernel: &impl Kernel) -> Self::Output;
}
