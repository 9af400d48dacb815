//! Player specs, and turning a position and its draws into a move.

pub(crate) mod casual;
mod chooser;
mod external;
mod keys;
mod move_times;
mod roster;
mod spec;

pub(crate) use casual::Casual;
pub(crate) use chooser::{MoveChooser, Resources, Scores};
pub(crate) use external::diagnosis;
pub(crate) use external::{Clock, External, Program, Reply, SourceFile, Surroundings};
pub(crate) use keys::{Grain, Level, TERM_KEYS};
pub(crate) use move_times::{MoveTime, MoveTimes};
pub(crate) use roster::Roster;
pub(crate) use spec::Kind;
pub use spec::Player;
