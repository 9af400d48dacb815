//! Exact values: an endgame database, and a full search above it.
//!
//! A position's *value* is what perfect play adds to the mover's lead from there on. Inside, the
//! solver counts the *winnings* instead: the mover's share of the stones in play.

mod adviser;
mod band;
mod block_pair;
mod build;
mod database;
mod exact;
mod files;
#[cfg(feature = "fit-move-order")]
mod fit;
mod in_progress;
mod index;
mod knowledge;
mod node;
mod opening;
mod options;
mod order;
mod proof;
mod row_changes;
mod scorer;
mod solved_values;
#[cfg(test)]
mod tests;
mod transpositions;
mod walker;
mod winnings;

pub use exact::Solver;
#[cfg(feature = "fit-move-order")]
pub use fit::fit_move_order;
pub use options::{MAX_DATABASE_STONES, SolverConfig, Workload, most_stones_solved};
pub use solved_values::{Solved, SolvedValues};
pub use transpositions::MIN_TABLE_MEGABYTES;
