//! Writing a snapshot, one move a line, so that a change of moves is a change of lines.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::file;
use crate::error::{Error, Result};
use crate::game::{Pit, Rules};
use crate::import::{SNAPSHOT_COLUMNS, SnapshotQuestion};
use crate::settings::Dialect;

pub fn write_snapshot(path: &Path, rules: Rules, moves: &[(SnapshotQuestion, Pit)]) -> Result<()> {
    let row = |(question, pit): &(SnapshotQuestion, Pit)| {
        let draws: Vec<String> = question.thousandths.iter().map(u64::to_string).collect();
        vec![
            json!(question.position),
            json!(draws.join(" ")),
            json!(pit),
            json!(rules.stones()),
            json!(u8::from(rules.empty_capture())),
        ]
    };
    let table = Dialect::Standard.table(SNAPSHOT_COLUMNS, moves.iter().map(row));
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, &cause))?;
    }
    file::write_whole(path, &table)
}
