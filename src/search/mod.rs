//! Depth-limited search and its cache.
//!
//! Scores are thousandths of a stone for the mover. They leave out the stores as they stand,
//! which add the same constant to every move.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx2_terms;
#[cfg(target_arch = "x86_64")]
mod batches;
mod cache;
mod choice;
#[cfg(target_arch = "x86_64")]
mod digits;
mod draws;
mod evaluation;
mod kernel;
#[cfg(target_arch = "x86_64")]
mod lanes;
mod plain;
mod score;
mod searcher;
mod table;
mod terms;
#[cfg(test)]
mod tests;
mod tree;

pub use cache::Cache;
pub use choice::{Bounds, Scorer, choose};
pub use draws::Draws;
pub use plain::plain_search_positions;
pub use score::{Lookahead, STONE};
pub use searcher::Searcher;
pub use terms::Terms;
