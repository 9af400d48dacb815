//! Reading text files, whatever saved them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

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

/// The entries of a one-a-line list with their line numbers, less comments, blank rows, a
/// spreadsheet's quotes and padding, and titles.
///
/// A title is a line above the first entry that starts with a letter and has a word in it. One
/// that could be a mistyped entry is kept, so that it is reported.
pub fn entries(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let padding = |symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"');
    let is_title = |line: &str| {
        let start: Vec<char> = line
            .trim_start_matches(|symbol: char| !symbol.is_alphanumeric())
            .chars()
            .take(3)
            .collect();
        start.len() == 3 && start.iter().all(|symbol| symbol.is_alphabetic())
    };
    (1..)
        .zip(text.lines())
        .map(move |(number, line)| {
            (number, line.split('#').next().unwrap_or_default().trim_matches(padding))
        })
        .filter(|(_, line)| !line.is_empty())
        .skip_while(move |(_, line)| is_title(line))
}
