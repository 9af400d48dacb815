//! Checking a summary against what its config expects.

mod check;
mod figures;
mod selection;
mod unchecked;

pub use check::{Check, CheckStatus};
pub use figures::measure;
pub use selection::Selection;
pub use unchecked::{Obstacle, Unchecked};
