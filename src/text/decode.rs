//! Turning a file's bytes into text, which libraries do for us.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Result, require};

/// Short files hold little evidence, so the detector is told where ours tend to come from.
const LIKELY_COUNTRY: &[u8] = b"de";

/// A whole file that a person saved, of at most `max_mib`, with `\n` line ends.
pub fn read(path: &Path, max_mib: u64) -> Result<String> {
    let limit = max_mib << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::reading(path, &cause))?;
    require!(
        bytes.len() as u64 <= limit,
        "{} is larger than the limit of {max_mib} MiB; shorten it",
        path.display()
    );
    let text = decode(&bytes);
    drop(bytes);
    require!(
        !text.contains('\0'),
        "{} is not text, or is UTF-16 without a byte-order mark; save it as UTF-8 text",
        path.display()
    );
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let encoding = detector.guess(Some(LIKELY_COUNTRY), Utf8Detection::Allow);
    encoding.decode(bytes).0.into_owned()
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

#[cfg(test)]
mod tests {
    use super::*;

    const WORDS: &str = "Jörg Größe Übung Ärger Öl süß Maß Eröffnungen Züge ä ß Ü äöüÄÖÜß André \
                         5€ „leicht“ – µ 59,7\u{a0}%";

    #[test]
    fn a_single_german_word_survives_every_encoding() {
        for word in WORDS.split(' ') {
            let text = format!("south = \"{word}\"\n");
            let marked = format!("\u{feff}{text}");
            let saved: [Vec<u8>; 5] = [
                text.clone().into(),
                marked.clone().into(),
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                encoding_rs::WINDOWS_1252.encode(&text).0.into(),
            ];
            for bytes in saved {
                assert_eq!(decode(&bytes), text);
            }
        }
    }
}
