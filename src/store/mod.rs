//! Run folders: file formats, writing and reading back, checkpoints and locks.

mod claim;
mod config;
mod contents;
mod dialect;
mod event_log;
mod events;
pub mod file;
mod folder;
mod games;
mod games_reader;
mod grades;
mod journal;
pub mod json;
mod settings;
mod setup;
mod shard;
mod short_field;
mod stored_run;
mod summary;

pub use claim::Reuse;
pub use config::{Config, is_expectations};
pub use dialect::{Dialect, Field};
pub use event_log::{EventChunk, EventLog, EventStyle};
pub use events::EventFormat;
pub use folder::Folder;
pub use games::{Columns, RowWriter};
pub use games_reader::GamesReader;
pub use grades::{Grade, GradesFile, REVIEW_FOLDER, read_grades};
pub use journal::{Journal, StageName};
pub use settings::Settings;
pub use setup::{read_roster, read_rules, read_setup};
pub use shard::Shard;
pub use stored_run::StoredRun;

/// The version of every file and JSON document that this program writes.
pub const FORMAT: u64 = 1;
