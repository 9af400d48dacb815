//! Ratings for a round robin, fitted jointly.
//!
//! The fit maximises the logistic (Bradley-Terry) likelihood of the pair scores. Its intervals are
//! sandwich estimates (White, 1982) with the *round* as the unit: all pairs on one opening.

mod fit;
mod ratings;
mod reach;
mod rounds;

pub use ratings::Ratings;
pub use rounds::{Rounds, pairings};
