//! The rows of the user's files that were left out.

use crate::import::SkippedRows;
use crate::report::document::{Section, Table};
use crate::settings::Lang::En;
use crate::settings::file_names::{REPORT, SUMMARY};

pub fn note(skipped: &SkippedRows) -> String {
    let rows = En.counted(skipped.count, "bad row was", "bad rows were");
    let listed = match skipped.first.len() as u64 {
        listed if listed < skipped.count => format!("the first {}", En.count(listed)),
        1 => "it".into(),
        _ => "each".into(),
    };
    format!("{rows} skipped. {REPORT} and {SUMMARY} list {listed}, with the cause.")
}

pub fn section(skipped: Option<&SkippedRows>) -> Section {
    let mut table = Table::new(["Row", "Cause"]);
    for row in skipped.iter().flat_map(|skipped| &skipped.first) {
        table.add_row([format!("{}:{}", row.file, row.line), row.cause.clone()]);
    }
    Section::new("Skipped rows", table).html_only()
}
