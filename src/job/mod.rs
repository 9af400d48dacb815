//! The [`Command`] trait, and the one way through it: read the settings, open the folder, work,
//! check the expectations, publish.

mod any_command;
mod command;
mod context;
pub mod expect;
mod forecast;
pub mod headline;
pub mod journal;
mod pending_result;
pub mod probing;
mod publication;
mod publish;
mod reading;
mod registry;
mod resuming;
mod runtime;
mod same_player;
pub mod sample;
mod start;
mod status;
mod steps;
mod timing;
mod user;
pub mod versions;

pub use any_command::{AnyCommand, Job};
pub use command::{Command, cannot_rebuild};
pub use context::PageContext;
pub use journal::Journal;
pub use pending_result::PendingResult;
pub use publication::Publication;
pub use registry::{CommandEntry, JobReader, Registry};
pub use runtime::{MANY_GAMES, Runtime};
pub use status::Status;
pub use timing::{Slowdown, Timing};
pub use user::{Terminal, User};
