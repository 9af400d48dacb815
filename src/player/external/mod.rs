//! The user's own program as a player.

// What it is made of.
mod description;
mod fingerprint;
mod folder_sources;
mod listed_files;
mod lookup;
mod older_fingerprint;
mod program;
mod sources;

// Its processes.
mod child;
mod connection;
mod group;
mod launch;
mod node;
mod pool;
mod process;
mod start_up;

// Its requests and replies.
pub mod diagnosis;
mod protocol;
mod repeat;
mod reply;

// What we find out about it.
mod conduct;
mod file_watch;
mod identity;
mod ledger;
mod notes;
mod observations;
mod trees;
mod versions;

pub use conduct::{Conduct, State};
pub use connection::{Connection, Supervision};
pub use description::{External, RunOptions};
pub use fingerprint::fingerprint;
pub use node::Clock;
pub use notes::{Doubt, DoubtCause, Notebook, PlayerNotes};
pub use observations::Observations;
pub use pool::{ProcessPool, Wanted};
pub use program::{Dir, Program};
pub use reply::{Decision, Reply, Scores};
pub use sources::{SourceFile, Surroundings};
pub use versions::Version;
