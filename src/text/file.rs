//! Reading text files, whatever saved them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Result, require};

/// Streams a file without its byte-order mark, and with UTF-16 turned into UTF-8.
pub fn open(path: &Path) -> Result<impl BufRead + Send + use<>> {
    let decode = || -> io::Result<_> {
        let mut file = BufReader::new(File::open(path)?);
        let unmarked = match file.fill_buf()? {
            [1..0x80, 0, ..] => Some(UTF_16LE),
            [0, 1..0x80, ..] => Some(UTF_16BE),
            _ => None,
        };
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(unmarked)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(file);
        Ok(BufReader::with_capacity(1 << 16, decoder))
    };
    decode().map_err(|cause| Error::reading(path, &cause))
}

/// A whole file of at most `max_mib`, with `\n` line ends. What is not Unicode is Windows-1252.
pub fn read(path: &Path, max_mib: u64) -> Result<String> {
    let (mut bytes, limit) = (Vec::new(), max_mib << 20);
    open(path)?
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| Error::reading(path, &cause))?;
    require!(
        bytes.len() as u64 <= limit,
        "{} is larger than the limit of {max_mib} MiB; shorten it",
        path.display()
    );
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned());
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The folders that a file lies in, nearest first.
pub fn folders_above(file: &Path) -> Vec<PathBuf> {
    let beside = file.parent().unwrap_or(file);
    let whole = file.canonicalize().unwrap_or_default();
    [beside]
        .into_iter()
        .chain(whole.ancestors().skip(2))
        .map(PathBuf::from)
        .collect()
}

/// Parses the entries of a one-a-line list, less comments, blank rows, a spreadsheet's quotes and
/// padding, and titles. A title stands above the first entry, and has a word before any digit.
pub fn read_list<T>(
    path: &Path,
    max_mib: u64,
    parse: impl Fn(&str) -> Result<T>,
) -> Result<Vec<T>> {
    let padding = |symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"');
    let is_title = |line: &str| {
        line.chars()
            .take_while(|symbol| !symbol.is_ascii_digit())
            .filter(|symbol| symbol.is_alphabetic())
            .count()
            >= 2
    };
    let mut entries = Vec::new();
    for (number, line) in (1..).zip(read(path, max_mib)?.lines()) {
        let (line, place) = (
            line.split('#')
                .next()
                .unwrap_or_default()
                .trim_matches(padding),
            || format!("{}:{number}", path.display()),
        );
        if entries.is_empty() && is_title(line) {
            // Other columns, such as a row number, would be read as moves.
            let columns: Vec<String> = line
                .split([',', ';', '\t'])
                .map(|name| super::key(name.trim_matches(padding)))
                .collect();
            let is_table = columns.len() > 1
                && columns
                    .iter()
                    .any(|name| ["moves", "opening", "position", "züge"].contains(&name.as_str()));
            require!(
                !is_table,
                "{}: this is a table with several columns; keep only the moves, or for a games.csv name its folder",
                place()
            );
        } else if !line.is_empty() {
            entries.push(parse(line).map_err(|error| error.at(place()))?);
        }
    }
    Ok(entries)
}
