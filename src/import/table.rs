//! Tables with a header, as programs and spreadsheets save them. Every CSV file is read by this.

use std::io::{self, BufRead};

use csv::ByteRecord;

use crate::text;

pub const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// How far down the header may stand, below titles that someone added.
const MAX_HEADER_LINE: u64 = 50;
/// A longer line is taken in pieces, so that a file without line ends cannot fill the memory.
const MAX_LINE_BYTES: usize = 64 << 10;

pub struct CsvTable<R> {
    pub header: Header,
    rows: csv::Reader<R>,
    /// Used again for each row, which saves an allocation.
    fields: ByteRecord,
}

pub struct Header {
    /// Counted from 1.
    pub line_number: u64,
    pub separator: u8,
    /// The names of the columns, each in its one spelling. Some may be empty.
    pub keys: Vec<String>,
}

impl Header {
    pub fn place_of(&self, name: &str) -> Option<usize> {
        let wanted = text::key(name);
        self.keys.iter().position(|key| *key == wanted)
    }

    /// `None` unless it has all of them.
    pub fn places_of<const N: usize>(&self, names: [&str; N]) -> Option<[usize; N]> {
        let places: Option<Vec<usize>> = names.iter().map(|name| self.place_of(name)).collect();
        places?.try_into().ok()
    }

    pub fn named_columns(&self) -> impl Iterator<Item = &String> {
        self.keys.iter().filter(|key| !key.is_empty())
    }
}

impl<R: BufRead> CsvTable<R> {
    /// Reads up to the end of the first line that `is_header` accepts with any of the usual
    /// separators.
    pub fn find(mut file: R, is_header: impl Fn(&Header) -> bool) -> io::Result<Option<Self>> {
        for line_number in 1..=MAX_HEADER_LINE {
            let (line, terminator) = read_line(&mut file)?;
            let headers = SEPARATORS.map(|it| it as u8).map(|separator| Header {
                line_number,
                separator,
                keys: column_keys(&line, separator),
            });
            let accepted = headers.into_iter().filter(&is_header);
            // A column's name may hold another separator.
            let Some(header) = accepted.rev().max_by_key(|header| header.keys.len()) else {
                continue;
            };
            let rows = csv::ReaderBuilder::new()
                .delimiter(header.separator)
                // Naming it keeps the crate's count of lines right with CRLF.
                .terminator(csv::Terminator::Any(terminator))
                .has_headers(false)
                .flexible(true)
                .from_reader(file);
            return Ok(Some(Self {
                header,
                rows,
                fields: ByteRecord::new(),
            }));
        }
        Ok(None)
    }

    /// Moves to the next row that is not blank, and says whether there was one.
    pub fn advance(&mut self) -> io::Result<bool> {
        while self.rows.read_byte_record(&mut self.fields)? {
            if self.filled_columns() > 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn fields(&self) -> &ByteRecord {
        &self.fields
    }

    /// A field of the current row, without padding. `None` if the row is too short.
    pub fn field(&self, place: usize) -> Option<&str> {
        let field = str::from_utf8(self.fields.get(place)?).ok()?;
        Some(unpadded(field))
    }

    /// The current row's columns up to its last that holds anything.
    pub fn filled_columns(&self) -> usize {
        let is_blank = |field: &&[u8]| field.trim_ascii().is_empty();
        self.fields.len() - self.fields.iter().rev().take_while(is_blank).count()
    }

    /// The csv crate counts a record from the blank lines before it, so go by where it ended.
    pub fn line_number(&self) -> u64 {
        let start = self.fields.position().map_or(1, csv::Position::line);
        let end = self.rows.position().line();
        self.header.line_number + start.max(end - 1)
    }
}

/// The csv crate leaves the quotes of a field that has a space before them.
fn unpadded(field: &str) -> &str {
    let field = field.trim();
    let inside = field.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    inside.map_or(field, str::trim)
}

fn column_keys(line: &[u8], separator: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .buffer_capacity(line.len() + 1)
        .from_reader(line);
    let names = reader.byte_records().flatten().next().unwrap_or_default();
    let key = |name| text::key(unpadded(&String::from_utf8_lossy(name)));
    names.iter().map(key).collect()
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
