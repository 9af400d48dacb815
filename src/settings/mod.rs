//! Each setting, declared once. Flags and config files become a typed [`Job`].
//!
//! A [`Setting`] stands beside the code that reads it: in its command's file, or, if commands
//! share it, in the file of its group. An [`Input`] is read into a [`Job`], and what was read
//! becomes the job's [`ResultSettings`], which a result is stored with and identified by.

mod accepted;
mod axis;
mod command;
pub mod commands;
mod config;
mod config_keys;
mod definition;
mod destination;
mod expectations;
pub mod file_names;
mod format;
mod input;
mod job;
mod kept_games;
mod knob;
mod machine;
mod player_table;
mod player_tables;
mod players;
mod presentation;
mod range;
mod reader;
mod reading;
mod result_settings;
mod rules;
mod sample;
mod seating;
mod setting;
mod setup;
mod shard;
mod slowdown;
mod source;
mod space;
mod storable;
mod stored;
#[cfg(test)]
mod tests;
mod values;

#[cfg(test)]
pub use axis::Axis;
pub use command::Command;
pub use commands::{COMMANDS, Task, command_named};
pub use config::Config;
pub use definition::Difference;
pub use destination::{Destination, FORCE, OUT, RESUME, RUNS_FOLDER, Reuse};
pub use expectations::{EXPECTATIONS, ExpectTable, Expectation, figure_name};
pub use format::{COMMAND_KEY, FORMAT, FORMAT_KEY, IDENTITY_KEY};
pub use input::{Arguments, Input};
pub use job::Job;
pub use kept_games::{KEEP_GAMES_KEY, KeptGames};
pub use knob::{Knob, MIDDLE};
pub use machine::Machine;
pub use presentation::{ConsoleStyle, Dialect, EventFormat, EventStyle, Lang};
pub use reader::Reader;
pub use result_settings::{Agreement, ResultSettings};
pub use sample::Sample;
pub use seating::Seating;
pub use setting::{AnySetting, Declaration, Form, Heading, Setting};
pub use setup::USUAL_MATCH_PLIES;
pub use shard::Shard;
pub use source::{FINGERPRINTS, GamesToRead, SOURCES_KEY, Source};
pub use space::FineKey;
pub use storable::Choice;
pub use stored::{StoredConfig, summary_settings};
