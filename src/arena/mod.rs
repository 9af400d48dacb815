//! Playing games: random streams, openings, the game loop and the scheduler.

mod opening;
mod play;
mod schedule;
mod self_play;
mod setup;
mod slot;
mod stream;

pub(crate) use opening::Opening;
pub(crate) use play::Worker;
pub(crate) use schedule::{Arena, BLOCK};
pub use self_play::SelfPlay;
pub(crate) use setup::Setup;
use slot::GameSlot;
pub(crate) use slot::Record;
pub use stream::Generator;
pub(crate) use stream::{Stream, streams_of};
