//! Turning a file's bytes into text, which libraries do for us.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::names::quoted;
use crate::error::{Error, Result, bad_input, require};

/// A whole file in UTF-8, or in what its byte-order mark says, with `\n` line ends.
pub fn read(path: &Path, max_mib: u64) -> Result<String> {
    read_as(path, max_mib, UTF_8, "save the file as UTF-8")
}

/// The same for a file that may be in another `encoding`.
pub fn read_encoded(
    path: &Path,
    max_mib: u64,
    encoding: Option<&'static Encoding>,
) -> Result<String> {
    let remedy = "save the file as UTF-8, or if all of it has one encoding, add --encoding \
                  windows-1252 or whichever that is";
    read_as(path, max_mib, encoding.unwrap_or(UTF_8), remedy)
}

fn read_as(path: &Path, max_mib: u64, encoding: &'static Encoding, remedy: &str) -> Result<String> {
    let name = path.display();
    let limit = max_mib << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::reading(path, &cause))?;
    require!(
        bytes.len() as u64 <= limit,
        "{name} is larger than the limit of {max_mib} MiB; shorten it"
    );
    let (text, encoding, has_errors) = encoding.decode(&bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    require!(
        !text.contains('\0'),
        "{name} is not text, or is UTF-16 without a byte-order mark; save it as UTF-8 text"
    );
    if has_errors {
        let is_broken = |line: &str| line.contains(char::REPLACEMENT_CHARACTER);
        let line = text.lines().position(is_broken).unwrap_or_default() + 1;
        let encoding = encoding.name();
        return Err(bad_input!(
            "{name}:{line}: this line is not {encoding}; {remedy}"
        ));
    }
    Ok(text)
}

/// By any of the names that the WHATWG's Encoding Standard gives it.
pub fn encoding_named(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
        bad_input!(
            "{} is no encoding; name one such as windows-1252, macintosh or utf-16le",
            quoted(name)
        )
    })
}

/// Streams one of our own files, which can be too large to hold. What we read of them is ASCII,
/// so only a byte-order mark matters.
pub fn open(path: &Path) -> Result<impl BufRead + Send + use<>> {
    let file = File::open(path).map_err(|cause| Error::reading(path, &cause))?;
    let decoder = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(file);
    Ok(BufReader::with_capacity(1 << 16, decoder))
}
