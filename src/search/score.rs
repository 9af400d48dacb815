//! The scale of scores, and what they depend on.

use super::terms::Terms;

/// Scores, noise and pit weights are counted in these parts of a stone.
pub const STONE: i32 = 1000;

/// Beyond every score: 72 stones at the highest pit weight are 144,000, and the further terms add
/// at most 52,000.
pub const INFINITY: i32 = 200_000;

/// What a move's score depends on, besides the pits and the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lookahead {
    pub depth: u8,
    pub pit_weight: i32,
    pub free_extra_turns: bool,
    /// With these, `pit_weight` has no further say.
    pub terms: Option<Terms>,
}
