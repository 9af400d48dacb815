//! What a page may need besides its command's summary.

use super::expect::{Check, Unchecked};
use crate::game::Rules;
use crate::player::Doubt;
use crate::settings::Dialect;
use crate::store::long_list::WholeDocument;

pub struct PageContext<'a> {
    /// As `summary.json` has it.
    pub summary: &'a WholeDocument,
    pub checks: &'a [Check],
    pub unchecked: &'a [Unchecked],
    pub rules: &'a [Rules],
    /// The one that `--device` gave all players.
    pub device: Option<String>,
    pub doubts: &'a [Doubt],
    pub dialect: Dialect,
}

impl PageContext<'_> {
    /// A list of the document as a CSV file. `pointer` is its path, as in `/ladder/cross_table`.
    pub fn table(&self, pointer: &str, leading_columns: &[&str]) -> Vec<u8> {
        self.summary
            .list_csv(pointer, leading_columns, self.dialect)
    }
}
