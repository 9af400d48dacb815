//! Playing games: random streams, openings, the game loop and the scheduler.

mod generator;
mod numbers;
mod opening;
mod play;
mod queue;
mod record;
mod schedule;
mod scout;
mod self_play;
mod setup;
mod slot;
mod spot_check;
mod stream;

pub use generator::Generator;
pub(crate) use numbers::GameNumbers;
pub(crate) use opening::Opening;
pub(crate) use play::Worker;
pub(crate) use queue::BLOCK;
pub(crate) use record::Record;
pub(crate) use schedule::Arena;
pub(crate) use scout::OpeningScout;
pub use self_play::SelfPlay;
pub(crate) use setup::Setup;
pub(crate) use spot_check::repeats_itself;
pub(crate) use stream::{Stream, streams_of};
