//! Depth-limited search and its cache.
//!
//! Scores are thousandths of a stone for the mover. They leave out the stores as they stand,
//! which add the same constant to every move.

mod cache;
mod cache_entry;
mod cache_key;
mod children;
mod choice;
mod depths;
mod draws;
mod evaluation;
mod instructions;
mod kernel;
mod odds;
mod plain;
mod scalar;
mod score;
mod searcher;
mod shallow;
mod shortcut;
mod standings;
mod table;
mod terms;
#[cfg(test)]
mod tests;
mod tree;
mod vector;

pub use cache::{Cache, Trail};
pub use choice::{Bounds, Scorer, choose, choose_among};
pub use draws::Draws;
pub use instructions::{Instructions, on_widest_vectors};
pub use odds::Odds;
pub use plain::plain_search_positions;
pub use score::{Lookahead, STONE};
pub use searcher::Searcher;
pub use shortcut::Shortcut;
pub use terms::Terms;
