//! The work at one node of the tree.

use super::children::Children;
use super::score::STONE;
use crate::game::layout::PITS;
use crate::game::{Pit, Pits, Rows, Rules};

/// How far a move is lifted in the order, beyond its guess. A high pit's sowing leaves the pits
/// below it as they are, and with them any extra turns that they hold.
pub const fn order_bonus(pit: Pit, keeps_turn: bool) -> i32 {
    let height = pit.index() as i32;
    if keeps_turn {
        (8 + 3 * height) * STONE
    } else {
        height * STONE / 4
    }
}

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

    /// The positions that the plain search visits below this one at depth 2, and its new `alpha`.
    /// `None` if this kernel has no quick way to that.
    #[inline(always)]
    fn count_two_plies(
        &self,
        _rows: Rows,
        _legal: Pits,
        _window: (i32, i32),
    ) -> Option<(u32, i32)> {
        None
    }
}

/// Work that can be done on any kernel.
pub trait KernelTask {
    type Output;

    fn run(self, kernel: &impl Kernel) -> Self::Output;
}
