//! Tables with a header, as programs and spreadsheets save them.

use std::path::Path;

use crate::error::{Result, bad_input};
use crate::text;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down the header may stand, below titles that someone added.
const MAX_HEADER_LINE: usize = 50;

/// The fields of the wanted columns, in the order in which they were asked for.
pub struct Row<const N: usize> {
    pub line: u64,
    pub fields: [String; N],
}

/// The rows that are not blank, or `None` if no header has all of these columns.
pub fn read_table<const N: usize>(
    path: &Path,
    max_mib: u64,
    columns: [&str; N],
) -> Result<Option<Vec<Row<N>>>> {
    let content = text::read(path, max_mib)?;
    let Some(header) = Header::find(&content, columns) else {
        return Ok(None);
    };
    let mut rows = Vec::new();
    for (line, row) in (1..).zip(content.lines()).skip(header.line) {
        let fields = split(row, header.separator);
        if fields.iter().all(String::is_empty) {
            continue;
        }
        if header.places.iter().any(|&place| place >= fields.len()) {
            return Err(bad_input!(
                "{}:{line}: {} lacks some of the columns; restore the row",
                path.display(),
                text::quoted(row)
            ));
        }
        let fields = header.places.map(|place| fields[place].clone());
        rows.push(Row { line, fields });
    }
    Ok(Some(rows))
}

struct Header<const N: usize> {
    /// Counted from 1.
    line: usize,
    separator: u8,
    places: [usize; N],
}

impl<const N: usize> Header<N> {
    fn find(content: &str, columns: [&str; N]) -> Option<Self> {
        for (line, row) in (1..=MAX_HEADER_LINE).zip(content.lines()) {
            for separator in SEPARATORS {
                let names = split(row, separator);
                let place = |column| {
                    names
                        .iter()
                        .position(|it| text::key(it) == text::key(column))
                };
                let places: Vec<usize> = columns.into_iter().filter_map(place).collect();
                if let Ok(places) = places.try_into() {
                    return Some(Self {
                        line,
                        separator,
                        places,
                    });
                }
            }
        }
        None
    }
}

fn split(row: &str, separator: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .buffer_capacity(row.len() + 1)
        .from_reader(row.trim_start_matches(' ').as_bytes());
    let record = reader.records().flatten().next().unwrap_or_default();
    record.iter().map(|field| field.trim().into()).collect()
}
