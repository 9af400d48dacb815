//! Seeded self-play for Kalah (mancala), with a reconstruction of the Stone Pits player.
//!
//! The library offers the rules ([`Position`], [`Rules`]), the players ([`Player`]) and parallel,
//! reproducible self-play ([`SelfPlay`]). The studies and their files are the `kalah-lab` command's.
//!
//! This plays the 120 games behind the game's strategy page:
//!
//! ```
//! use kalah_lab::{Generator, Player, Seat, SelfPlay};
//!
//! let medium: Player = "medium".parse()?;
//! let (mut south_wins, mut captures) = (0, 0);
//! SelfPlay::new(medium.clone(), medium).generator(Generator::Mulberry32).seed(1).play(120, |_number, game| {
//!     south_wins += usize::from(game.winner() == Some(Seat::South));
//!     captures += game.moves().iter().filter(|played| played.captured > 0).count();
//! })?;
//! assert_eq!((south_wins, captures), (51, 637));
//! # Ok::<(), kalah_lab::Error>(())
//! ```

mod arena;
mod cli;
mod error;
mod game;
mod interrupt;
mod memory;
mod player;
mod progress;
mod report;
mod search;
mod solver;
mod stats;
mod store;
mod study;
#[cfg(test)]
mod testing;
mod text;

pub use arena::{Generator, SelfPlay};
pub use cli::main as command_line;
pub use error::Error;
pub use game::{Game, Move, Pit, Pits, Position, Rules, Seat};
pub use player::Player;
