//! How a setting is declared and read, and the settings that commands share.
//!
//! A [`Reader`] takes each [`Setting`] from an [`Input`]. What it has read becomes the
//! [`ResultSettings`], which a result is stored with and identified by.

mod accepted;
pub mod axis;
mod command;
mod command_line;
pub mod config;
pub mod config_keys;
mod definition;
pub mod destination;
mod expectations;
pub mod file_names;
pub mod format;
pub mod input;
pub mod kept_games;
pub mod machine;
mod player_table;
pub mod player_tables;
pub mod players;
pub mod presentation;
mod range;
pub mod reader;
pub mod reading;
mod result_settings;
pub mod rules;
pub mod sample;
mod seating;
pub mod setting;
pub mod setup;
pub mod shard;
pub mod slowdown;
pub mod source;
pub mod space;
pub mod storable;
mod stored;
pub mod values;

pub use axis::Axis;
pub use command::{CommandList, CommandSpec, FolderLayout, Purpose, file_list};
pub use config::Config;
pub use definition::Difference;
pub use destination::{Destination, FORCE, OUT, RESUME, RUNS_FOLDER, Reuse};
pub use expectations::{EXPECTATIONS, ExpectTable, Expectation, figure_name};
pub use format::{COMMAND_KEY, FORMAT, FORMAT_KEY, IDENTITY_KEY};
pub use input::{Arguments, Input};
pub use kept_games::{KEEP_GAMES_KEY, KeptGames};
pub use machine::Machine;
pub use presentation::{ConsoleStyle, Dialect, EventFormat, EventStyle, Lang};
pub use reader::Reader;
pub use result_settings::{Agreement, ResultSettings};
pub use sample::Sample;
pub use seating::Seating;
pub use setting::{AnySetting, Declaration, Form, Heading, Setting};
pub use setup::{USUAL_MATCH_PLIES, USUAL_START_OPPONENT};
pub use shard::Shard;
pub use source::{FINGERPRINTS, GamesToRead, SOURCES_KEY, Source};
pub use space::FineKey;
pub use storable::Choice;
pub use stored::{StoredConfig, summary_settings};
