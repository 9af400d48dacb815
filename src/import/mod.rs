//! Games and positions as people and other programs write them.

mod columns;
mod csv_rows;
mod game_file;
mod json_rows;
mod layout;
mod line;
mod list;
mod notation;
mod position;
mod row;
mod snapshot;
mod table;

pub use columns::Renamings;
pub use game_file::{Content, GameFile, Reading, SkippedRows, read_openings};
pub use line::{Spelling, WrittenGame};
pub use notation::Notation;
pub use snapshot::{SNAPSHOT_COLUMNS, Snapshot, SnapshotQuestion, StoredMove};
pub use table::{Header, Table};
