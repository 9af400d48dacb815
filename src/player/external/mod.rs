//! The user's own program as a player.

mod child;
mod command_line;
mod description;
pub mod diagnosis;
mod group;
mod launch;
mod listed_files;
mod pool;
mod process;
mod protocol;
mod repeat;
mod reply;
mod sources;
mod start_up;

pub use description::External;
pub use launch::{Clock, Program};
pub use pool::ProcessPool;
pub use reply::Reply;
pub use sources::{SourceFile, Surroundings};
