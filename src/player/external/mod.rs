//! The user's own program as a player.

mod child;
mod description;
mod launch;
mod pool;
mod process;
mod protocol;
mod repeat;
mod sources;

pub use description::External;
pub use launch::Program;
pub use pool::ProcessPool;
pub use sources::{SourceFile, Surroundings};
