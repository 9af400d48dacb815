//! Playing games: random streams, openings, the game loops and the scheduler.

mod built_in_games;
mod census;
mod generator;
mod numbers;
mod opening;
mod opening_trial;
mod play;
mod queue;
mod schedule;
mod self_play;
mod setup;
mod slot;
mod spot_check;
mod stream;
mod timed_games;
mod watched_openings;

pub(crate) use census::OpeningCensus;
pub use generator::Generator;
pub(crate) use numbers::GameNumbers;
pub(crate) use opening::Opening;
pub(crate) use play::Worker;
pub(crate) use queue::BLOCK;
pub(crate) use schedule::Arena;
pub use self_play::SelfPlay;
pub(crate) use setup::Setup;
pub(crate) use spot_check::repeats_itself;
pub(crate) use stream::{Stream, streams_of};
pub(crate) use watched_openings::WatchedOpenings;
