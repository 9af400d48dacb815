//! Games and positions as people and other programs write them.

mod agreement;
mod columns;
mod csv_rows;
mod file_rows;
mod file_text;
mod game_file;
mod json_rows;
mod layout;
mod line;
mod list;
mod move_rows;
mod notation;
mod other_reading;
mod position;
mod replayed;
mod row;
mod seat_words;
mod second_look;
mod snapshot;
mod survey;
mod table;

pub use columns::{Content, HOUSE_RULES_COLUMN, Renamings};
pub use file_rows::{MAX_FILES_MIB, Reading, stated_rules};
pub use game_file::{GameFile, SkippedRows, read_openings};
pub use line::{Spelling, WrittenGame};
pub use notation::Notation;
pub use snapshot::{
    SIZE_COLUMN, SNAPSHOT_COLUMNS, Snapshot, SnapshotQuestion, StoredMove, TIES_COLUMN,
};
pub use table::{CsvTable, Header};
