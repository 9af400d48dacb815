//! What the unit tests share, and the tests that cross modules.

mod coverage;
mod dice;
pub mod fuzz;
mod house_rules;
mod imports;
pub mod jobs;
mod layers;
pub mod naive;
mod rules;
mod strategies;
mod variants;
mod vectors;

pub use dice::Dice;
pub use strategies::{any_rules, positions, seeded};
pub use variants::assert_variants_differ;
pub use vectors::vectors;
