//! Solved values on disk, so that interrupted or repeated work does not start again.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::files::solved_values_name;
use crate::game::{Pit, Pits, Row, Rows, Rules};

// A record is twelve pits, the value, and three bytes of checksum.
const OWN_ROW_AT: usize = 0;
const OTHER_ROW_AT: usize = 6;
const VALUE_AT: usize = 12;
const CHECKSUM_AT: usize = 13;
const RECORD_BYTES: usize = 16;
/// Marks a best pit in the mover's row. No pit holds this many stones.
const BEST: u8 = 0x80;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solved {
    pub value: i8,
    /// Empty if they are not known.
    pub best_pits: Pits,
}

/// An append-only file that processes may share. It is only a cache: a damaged record is passed
/// over, and without a writable folder nothing is kept.
pub struct SolvedValues(Option<File>);

impl SolvedValues {
    /// Gives the values that the file holds for the `wanted` positions.
    pub fn open(
        folder: Option<&Path>,
        rules: Rules,
        wanted: impl Fn(Rows) -> bool,
    ) -> (Self, FxHashMap<Rows, Solved>) {
        let Some(folder) = folder else {
            return (Self(None), FxHashMap::default());
        };
        let path = folder.join(solved_values_name(rules.identity()));
        let bytes = fs::read(&path).unwrap_or_default();
        let values = decode_all(&bytes, wanted);
        let file = File::options().append(true).create(true).open(path);
        (Self(file.ok()), values)
    }

    pub fn add(&self, rows: Rows, solved: Solved) {
        if let Some(mut file) = self.0.as_ref() {
            // A lost record only costs a search.
            let _ = file.write_all(&encode(rows, solved));
        }
    }
}

fn encode(rows: Rows, solved: Solved) -> [u8; RECORD_BYTES] {
    let mut record = [0; RECORD_BYTES];
    record[OWN_ROW_AT..OTHER_ROW_AT].copy_from_slice(&rows.own.pits());
    record[OTHER_ROW_AT..VALUE_AT].copy_from_slice(&rows.other.pits());
    for pit in solved.best_pits {
        record[OWN_ROW_AT + pit.index()] |= BEST;
    }
    record[VALUE_AT] = solved.value as u8;
    let checksum = xxh3_64(&record[..CHECKSUM_AT]).to_le_bytes();
    record[CHECKSUM_AT..].copy_from_slice(&checksum[..RECORD_BYTES - CHECKSUM_AT]);
    record
}

fn decode(record: &[u8; RECORD_BYTES]) -> Option<(Rows, Solved)> {
    let row_at =
        |first: usize| Row::from_pits(Pit::ALL.map(|it| record[first + it.index()] & !BEST));
    let rows = Rows {
        own: row_at(OWN_ROW_AT),
        other: row_at(OTHER_ROW_AT),
    };
    let is_best = |pit: &Pit| record[OWN_ROW_AT + pit.index()] & BEST != 0;
    let solved = Solved {
        value: record[VALUE_AT] as i8,
        best_pits: Pit::ALL.into_iter().filter(is_best).collect(),
    };
    let is_intact = encode(rows, solved) == *record;
    is_intact.then_some((rows, solved))
}

fn decode_all(mut bytes: &[u8], wanted: impl Fn(Rows) -> bool) -> FxHashMap<Rows, Solved> {
    let mut values = FxHashMap::default();
    while let Some(record) = bytes.first_chunk() {
        let Some((rows, solved)) = decode(record) else {
            // After a torn record, the next may begin at any byte.
            bytes = &bytes[1..];
            continue;
        };
        if wanted(rows) {
            values.insert(rows, solved);
        }
        bytes = &bytes[RECORD_BYTES..];
    }
    values
}
