//! The questions that users ask. Each study returns plain data, whose field names are its JSON keys.

pub mod axis;
pub mod bench;
pub mod compare;
pub mod cost;
pub mod diff_players;
pub mod diff_runs;
pub mod expect;
pub mod hint;
pub mod ladder;
pub mod levels;
pub mod merge;
pub mod review;
mod root_finding;
pub mod run;
mod stages;
pub mod sweep;
pub mod tune;

pub use stages::{Seating, Stage, StageRunner};
