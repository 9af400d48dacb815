//! Solved values on disk, so that an interrupted or repeated review does not start again.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use super::files::solved_values_name;
use crate::game::{Row, Rows, Rules};

/// Twelve pits, the value, and three bytes of checksum.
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
        let path = folder.map(|folder| folder.join(solved_values_name(rules.identity())));
        let bytes = path
            .as_ref()
            .and_then(|path| fs::read(path).ok())
            .unwrap_or_default();
        let (mut values, mut rest) = (HashMap::new(), &bytes[..]);
        while let Some(record) = rest.first_chunk() {
            let entry = decode(record);
            values.extend(entry.filter(|&(rows, _)| wanted(rows)));
            rest = &rest[if entry.is_some() { RECORD_BYTES } else { 1 }..];
        }
        (
            Self(path.and_then(|path| File::options().append(true).create(true).open(path).ok())),
            values,
        )
    }

    pub fn add(&self, rows: Rows, value: i8) {
        if let Some(mut file) = self.0.as_ref() {
            let _ = file.write_all(&encode(rows, value));
        }
    }
}

fn encode(rows: Rows, value: i8) -> [u8; RECORD_BYTES] {
    let mut record = [value as u8; RECORD_BYTES];
    record[..12].copy_from_slice([rows.own.pits(), rows.other.pits()].as_flattened());
    let checksum = xxh3_64(&record[..13]).to_le_bytes();
    record[13..].copy_from_slice(&checksum[..3]);
    record
}

fn decode(record: &[u8; RECORD_BYTES]) -> Option<(Rows, i8)> {
    let row = |first: usize| Row::from_pits(std::array::from_fn(|pit| record[first + pit]));
    let (rows, value) = (
        Rows {
            own: row(0),
            other: row(6),
        },
        record[12] as i8,
    );
    (encode(rows, value) == *record).then_some((rows, value))
}
