//! Seeded self-play for Kalah (mancala), with a reconstruction of the Stone Pits player.
//!
//! | To | Use |
//! |---|---|
//! | Play moves | [`Position`], [`Rules`] |
//! | Get a player's choice and scores | [`Player`], [`Engine`] |
//! | Get a position's exact value | [`PerfectPlay`] |
//! | Play many games in parallel, and see each | [`SelfPlay`] |
//! | Run any command's job, such as a comparison | [`JobRequest`] |
//!
//! This plays the 120 games behind the game's strategy page:
//!
//! ```
//! use kalah_lab::{Generator, Player, Seat, SelfPlay};
//!
//! let medium: Player = "medium".parse()?;
//! let games = SelfPlay::new(medium.clone(), medium).generator(Generator::Mulberry32).seed(1);
//!
//! let mut south_wins = 0;
//! let mut captures = 0;
//! games.play(120, |_number, game| {
//!     south_wins += usize::from(game.winner() == Some(Seat::South));
//!     captures += game.moves().iter().filter(|played| played.captured > 0).count();
//! })?;
//! assert_eq!((south_wins, captures), (51, 637));
//! # Ok::<(), kalah_lab::Error>(())
//! ```

mod arena;
mod cli;
mod commands;
mod error;
mod game;
mod import;
mod interrupt;
mod job;
mod library;
mod memory;
mod player;
mod progress;
mod report;
mod search;
mod settings;
mod solver;
mod stats;
mod store;
mod sync;
#[cfg(test)]
mod testing;
mod text;

pub use arena::{Generator, SelfPlay};
pub use cli::main as command_line;
pub use error::Error;
pub use game::{Game, HouseRule, Move, Pit, Pits, Position, Rules, Seat};
pub use job::Status;
pub use library::{Engine, JobRequest, JobResult, PerfectPlay};
pub use player::Player;
#[cfg(feature = "fit-move-order")]
#[doc(hidden)]
pub use solver::fit_move_order;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct ManualExamples;
