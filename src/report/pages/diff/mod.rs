//! The reports of a difference between runs, and between players.

mod players;
mod runs;
mod sides;

pub use self::players::page as players;
pub use self::runs::page as runs;
