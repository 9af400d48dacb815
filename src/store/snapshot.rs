//! Writing a snapshot, one move a line, so that a change of moves is a change of lines.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::file;
use crate::error::{Error, Result};
use crate::game::Rules;
use crate::import::{HOUSE_RULES_COLUMN, SIZE_COLUMN, SNAPSHOT_COLUMNS, StoredMove, TIES_COLUMN};
use crate::settings::Dialect;

/// `size` is `None` if these are all the positions.
pub fn write_snapshot(
    path: &Path,
    rules: Rules,
    moves: &[StoredMove],
    size: Option<usize>,
) -> Result<()> {
    let has_ties = moves.iter().any(|stored| stored.equal_pits.is_some());
    let mut columns = SNAPSHOT_COLUMNS.to_vec();
    let house_rules = rules.further_house_rules();
    columns.extend(house_rules.as_ref().map(|_| HOUSE_RULES_COLUMN));
    columns.extend(has_ties.then_some(TIES_COLUMN));
    columns.extend(size.map(|_| SIZE_COLUMN));
    let row = |stored: &StoredMove| {
        let question = &stored.question;
        let draws: Vec<String> = question.thousandths.iter().map(u64::to_string).collect();
        let mut row = vec![
            json!(question.position),
            json!(draws.join(" ")),
            json!(stored.pit),
            json!(rules.stones()),
            json!(u8::from(rules.empty_capture())),
        ];
        row.extend(house_rules.as_ref().map(|names| json!(names)));
        row.extend(has_ties.then(|| json!(stored.equal_pits.map(|it| it.joined(" ")))));
        row.extend(size.map(|size| json!(size)));
        row
    };
    let table = Dialect::Standard.table(columns, moves.iter().map(row));
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, &cause))?;
    }
    file::write_whole(path, &table)
}
