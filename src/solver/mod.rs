//! Exact values: an endgame database, and a full search above it.
//!
//! A position's *value* is what perfect play adds to the mover's lead from there on. Inside, the
//! solver counts the *haul* instead: the mover's share of the stones in play.

mod build;
mod database;
mod exact;
mod files;
mod haul;
mod index;
mod knowledge;
mod options;
mod order;
mod proof;
mod scorer;
mod solved_values;
mod table;
#[cfg(test)]
mod tests;

pub use exact::Solver;
pub use options::{MAX_DATABASE_STONES, MOST_STONES_SOLVED, SolverOptions, Workload};
pub use solved_values::{Solved, SolvedValues};
pub use table::MIN_TABLE_MEGABYTES;
