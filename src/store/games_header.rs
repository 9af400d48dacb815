//! Finding the header of a `games.csv` that a spreadsheet may have saved again.

use std::io::{self, BufRead};
use std::path::Path;

use super::games::Columns;
use crate::error::{Error, Result, bad_input};
use crate::game::{BySeat, Seat};
use crate::text;

/// How far down the header may stand, below titles that someone added.
const MAX_HEADER_LINE: u64 = 50;
/// A longer line is taken in pieces, so that a file without line ends cannot fill the memory.
const MAX_LINE_BYTES: usize = 64 << 10;
const SEPARATORS: [u8; 4] = *b",;\t|";

/// What the header tells about the rows below it.
pub struct GamesHeader {
    pub line_number: u64,
    pub separator: u8,
    /// The last byte of a line. Naming it to the csv crate keeps its line count right with CRLF.
    pub terminator: u8,
    pub columns: ColumnIndices,
}

impl GamesHeader {
    /// Reads up to the end of the header, which is the first line with a column `moves`.
    pub fn find(file: &mut impl BufRead, path: &Path) -> Result<Self> {
        for line_number in 1..=MAX_HEADER_LINE {
            let (line, terminator) =
                read_line(file).map_err(|cause| Error::reading(path, &cause))?;
            let line = String::from_utf8_lossy(&line);
            let Some(separator) = header_separator(&line) else {
                continue;
            };
            let columns = ColumnIndices::new(&column_keys(&line, separator))
                .map_err(|error| error.at(format!("{}:{line_number}", path.display())))?;
            return Ok(Self {
                line_number,
                separator,
                terminator,
                columns,
            });
        }
        Err(bad_input!(
            "{} has no header with the columns game and moves; restore it",
            path.display()
        ))
    }
}

/// Where each column is, if the file has it.
pub struct ColumnIndices {
    pub game: usize,
    pub moves: usize,
    pub scores: BySeat<usize>,
    pub winner: Option<usize>,
    pub length: Option<usize>,
    pub start: Option<usize>,
    pub opening_plies: usize,
    pub pair: Option<usize>,
    pub depths: BySeat<Option<usize>>,
    pub unrepeatable: Option<usize>,
}

impl ColumnIndices {
    fn new(keys: &[String]) -> Result<Self> {
        let optional = |name: &str| keys.iter().position(|key| *key == text::key(name));
        let required = |name: &str| {
            optional(name).ok_or_else(|| bad_input!("the header has no column {name}; restore it"))
        };
        Ok(Self {
            game: required("game")?,
            moves: required("moves")?,
            scores: BySeat([required("south_score")?, required("north_score")?]),
            winner: optional("winner"),
            length: optional("length"),
            start: optional("start"),
            opening_plies: required("opening_plies")?,
            pair: optional("pair"),
            depths: BySeat([optional("south_depths"), optional("north_depths")]),
            unrepeatable: optional("unrepeatable"),
        })
    }

    /// The columns to write for a copy of these games.
    pub fn present(&self) -> Columns {
        Columns {
            pair: self.pair.is_some(),
            depths: self.depths[Seat::South].is_some(),
            unrepeatable: self.unrepeatable.is_some(),
        }
    }
}

/// The separator with which this line reads as a header, if there is one.
fn header_separator(line: &str) -> Option<u8> {
    SEPARATORS.into_iter().find(|&separator| {
        line.contains(char::from(separator))
            && column_keys(line, separator)
                .iter()
                .any(|key| key == "moves")
    })
}

fn column_keys(line: &str, separator: u8) -> Vec<String> {
    line.split(char::from(separator))
        .map(|name| text::key(name.trim().trim_matches('"')))
        .collect()
}

/// A line, and the byte that ended it: LF, or a CR that no LF follows.
fn read_line(file: &mut impl BufRead) -> io::Result<(Vec<u8>, u8)> {
    let mut line = Vec::new();
    while let Some(byte) = peek(file)?
        && line.len() < MAX_LINE_BYTES
    {
        file.consume(1);
        let is_lone_return = byte == b'\r' && peek(file)? != Some(b'\n');
        if byte == b'\n' || is_lone_return {
            return Ok((line, byte));
        }
        line.push(byte);
    }
    Ok((line, b'\n'))
}

fn peek(file: &mut impl BufRead) -> io::Result<Option<u8>> {
    Ok(file.fill_buf()?.first().copied())
}
