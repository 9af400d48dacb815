//! Player specs, and turning a position and its draws into a move.

pub(crate) mod casual;
mod chooser;
mod device;
mod external;
mod keys;
mod move_times;
mod odds;
mod question;
mod record;
mod roster;
mod spec;
mod variants;

pub(crate) use casual::Casual;
pub(crate) use chooser::{Choice, MoveChooser, Resources};
pub(crate) use device::{DEVICE_KEY, Device};
pub(crate) use external::diagnosis;
pub(crate) use external::{
    Clock, Conduct, Decision, Dir, Doubt, DoubtCause, External, Notebook, Observations,
    PlayerNotes, Program, Reply, RunOptions, Scores, SourceFile, State, Surroundings, Version,
    fingerprint,
};
pub(crate) use keys::{Grain, Level, TERM_KEYS};
pub(crate) use move_times::{MoveTime, MoveTimes};
pub(crate) use question::Question;
pub(crate) use record::Record;
pub(crate) use roster::Roster;
pub(crate) use spec::Kind;
pub use spec::Player;
pub(crate) use variants::{VARIANTS_PER_PROGRAM, by_program, representatives};
