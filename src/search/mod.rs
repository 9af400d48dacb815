//! Depth-limited search and its cache.
//!
//! Scores are thousandths of a stone for the mover. They leave out the stores as they stand,
//! which add the same constant to every move.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod cache;
mod choice;
mod kernel;
#[cfg(target_arch = "x86_64")]
mod lanes;
mod plain;
mod searcher;
mod table;
#[cfg(test)]
mod tests;
mod tree;

pub use cache::Cache;
pub use choice::{Bounds, Draws, Scorer, choose};
pub use plain::plain_search_positions;
pub use searcher::Searcher;

/// Scores, noise and pit weights are counted in these parts of a stone.
pub const STONE: i32 = 1000;

/// Beyond every score: 72 stones at the highest pit weight are 144,000.
const INFINITY: i32 = 200_000;

/// What a move's score depends on, besides the pits and the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lookahead {
    pub depth: u8,
    pub pit_weight: i32,
    pub free_extra_turns: bool,
}
