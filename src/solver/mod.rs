//! Exact values: an endgame database, and a full search above it.
//!
//! A position's *value* is what perfect play adds to the mover's lead from there on. Inside, the
//! solver counts the *haul* instead: the mover's share of the stones in play.

mod band;
mod block_pair;
mod build;
mod busy;
mod database;
mod exact;
mod files;
#[cfg(feature = "fit-move-order")]
mod fit;
mod haul;
mod index;
mod knowledge;
mod node;
mod options;
mod order;
mod proof;
mod row_changes;
mod scorer;
mod solved_values;
mod table;
#[cfg(test)]
mod tests;
mod walker;

pub use exact::Solver;
#[cfg(feature = "fit-move-order")]
pub use fit::fit_move_order;
pub use options::{MAX_DATABASE_STONES, MOST_STONES_SOLVED, SolverOptions, Workload};
pub use solved_values::{Solved, SolvedValues};
pub use table::MIN_TABLE_MEGABYTES;
