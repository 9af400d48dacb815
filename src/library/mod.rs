//! What the library offers besides the game's own types: each is a short way into the code that
//! the command uses.

mod engine;
mod perfect_play;
mod request;

pub use engine::Engine;
pub use perfect_play::PerfectPlay;
pub use request::{JobRequest, JobResult};
