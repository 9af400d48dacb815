//! Playing games: random streams, openings, the game loop and the scheduler.

mod opening;
mod play;
mod schedule;
mod self_play;
mod stream;

pub(crate) use opening::Opening;
pub(crate) use play::{Record, Setup, Worker};
pub(crate) use schedule::{Arena, BLOCK};
pub use self_play::SelfPlay;
pub use stream::Generator;
pub(crate) use stream::Stream;
