//! Solved values on disk, so that an interrupted or repeated review does not start again.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use super::files::solved_values_name;
use crate::game::{Row, Rows, Rules};

// A record is twelve pits, the value, and three bytes of checksum.
const OWN_ROW_AT: usize = 0;
const OTHER_ROW_AT: usize = 6;
const VALUE_AT: usize = 12;
const CHECKSUM_AT: usize = 13;
const RECORD_BYTES: usize = 16;

/// An append-only file that processes may share. It is only a cache: a damaged record is passed
/// over, and without a writable folder nothing is kept.
pub struct SolvedValues(Option<File>);

impl SolvedValues {
    /// Gives the values that the file holds for the `wanted` positions.
    pub fn open(
        folder: Option<&Path>,
        rules: Rules,
        wanted: impl Fn(Rows) -> bool,
    ) -> (Self, HashMap<Rows, i8>) {
        let Some(folder) = folder else {
            return (Self(None), HashMap::new());
        };
        let path = folder.join(solved_values_name(rules.identity()));
        let bytes = fs::read(&path).unwrap_or_default();
        let values = decode_all(&bytes, wanted);
        let file = File::options().append(true).create(true).open(path);
        (Self(file.ok()), values)
    }

    pub fn add(&self, rows: Rows, value: i8) {
        if let Some(mut file) = self.0.as_ref() {
            // A lost record only costs a search.
            let _ = file.write_all(&encode(rows, value));
        }
    }
}

fn encode(rows: Rows, value: i8) -> [u8; RECORD_BYTES] {
    let mut record = [0; RECORD_BYTES];
    record[OWN_ROW_AT..OTHER_ROW_AT].copy_from_slice(&rows.own.pits());
    record[OTHER_ROW_AT..VALUE_AT].copy_from_slice(&rows.other.pits());
    record[VALUE_AT] = value as u8;
    let checksum = xxh3_64(&record[..CHECKSUM_AT]).to_le_bytes();
    record[CHECKSUM_AT..].copy_from_slice(&checksum[..RECORD_BYTES - CHECKSUM_AT]);
    record
}

fn decode(record: &[u8; RECORD_BYTES]) -> Option<(Rows, i8)> {
    let row_at = |first: usize| Row::from_pits(std::array::from_fn(|pit| record[first + pit]));
    let rows = Rows {
        own: row_at(OWN_ROW_AT),
        other: row_at(OTHER_ROW_AT),
    };
    let value = record[VALUE_AT] as i8;
    let is_intact = encode(rows, value) == *record;
    is_intact.then_some((rows, value))
}

fn decode_all(mut bytes: &[u8], wanted: impl Fn(Rows) -> bool) -> HashMap<Rows, i8> {
    let mut values = HashMap::new();
    while let Some(record) = bytes.first_chunk() {
        let Some((rows, value)) = decode(record) else {
            // After a torn record, the next may begin at any byte.
            bytes = &bytes[1..];
            continue;
        };
        if wanted(rows) {
            values.insert(rows, value);
        }
        bytes = &bytes[RECORD_BYTES..];
    }
    values
}
