//! Games and positions as people write them.

mod list;
mod snapshot;
mod table;

pub use list::read_list;
pub use snapshot::{SNAPSHOT_COLUMNS, Snapshot, SnapshotQuestion};
