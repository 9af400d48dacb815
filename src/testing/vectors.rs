//! The expected values in `tests/data`.

use std::collections::HashMap;

/// The rows of a CSV file, each by column name.
pub fn vectors(name: &str) -> Vec<HashMap<String, String>> {
    let path = format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"));
    let mut file = csv::Reader::from_path(path).unwrap();
    let rows: Vec<_> = file.deserialize().map(Result::unwrap).collect();
    assert!(!rows.is_empty());
    rows
}
