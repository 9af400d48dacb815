//! Files with one entry a line.

use std::path::Path;

use crate::error::{Result, require};
use crate::text;

/// A header with one of these beside another column is a table, and not a title.
const MOVE_COLUMNS: [&str; 4] = ["moves", "opening", "position", "züge"];

/// Parses the entries of a list, less comments, blank rows, a spreadsheet's quotes and padding,
/// and any titles above the first entry.
pub fn read_list<T>(
    path: &Path,
    max_mib: u64,
    parse: impl Fn(&str) -> Result<T>,
) -> Result<Vec<T>> {
    let content = text::read(path, max_mib)?;
    let mut entries = Vec::new();
    for (number, line) in (1..).zip(content.lines()) {
        let place = || format!("{}:{number}", path.display());
        let before_comment = line.split('#').next().unwrap_or_default();
        let entry = before_comment.trim_matches(is_padding);
        if entries.is_empty() && is_title(entry) {
            // Other columns, such as a row number, would be read as moves.
            require!(
                !is_table_header(entry),
                "{}: this is a table with several columns; keep only the moves, or for a \
                 games.csv name its folder",
                place()
            );
        } else if !entry.is_empty() {
            entries.push(parse(entry).map_err(|error| error.at(place()))?);
        }
    }
    Ok(entries)
}

fn is_padding(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"')
}

/// A title has a word before any digit.
fn is_title(line: &str) -> bool {
    let before_digits = line.chars().take_while(|symbol| !symbol.is_ascii_digit());
    before_digits
        .filter(|symbol| symbol.is_alphabetic())
        .count()
        >= 2
}

fn is_table_header(line: &str) -> bool {
    let columns: Vec<String> = line
        .split([',', ';', '\t'])
        .map(|name| text::key(name.trim_matches(is_padding)))
        .collect();
    let names_moves = |name: &String| MOVE_COLUMNS.contains(&name.as_str());
    columns.len() > 1 && columns.iter().any(names_moves)
}
