//! Player specs, and turning a position and its draws into a move.

mod external;
mod keys;
mod mind;
mod roster;
mod spec;

pub(crate) use external::{SourceFile, Surroundings};
pub(crate) use keys::{Grain, Level};
pub(crate) use mind::{Mind, Resources};
pub(crate) use roster::Roster;
pub(crate) use spec::Kind;
pub use spec::Player;
