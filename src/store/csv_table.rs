//! Writing CSV that spreadsheets read as meant.

use serde_json::Value;

use crate::progress::Progress;
use crate::settings::Dialect;
use crate::text::{grouped, with_formula_guard};

/// Numbers are written as numbers and all else as text.
pub type Field = Value;

/// Tells Excel that the file is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const EXCEL_ROWS: u64 = 1 << 20;

impl Dialect {
    pub fn separator(self) -> u8 {
        if self == Self::Standard { b',' } else { b';' }
    }

    /// The start of a file.
    pub fn header<S: AsRef<str>>(self, columns: impl IntoIterator<Item = S>) -> Vec<u8> {
        let mut bytes = Vec::new();
        if self != Self::Standard {
            bytes.extend(BYTE_ORDER_MARK.as_bytes());
        }
        let names = columns.into_iter().map(|column| column.as_ref().into());
        bytes.extend(self.rows([names.collect()]));
        bytes
    }

    pub fn rows(self, rows: impl IntoIterator<Item = Vec<Field>>) -> Vec<u8> {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.separator())
            .flexible(true)
            .from_writer(Vec::new());
        for row in rows {
            let texts = row.iter().map(|field| self.text_of(field));
            writer
                .write_record(texts)
                .expect("writing to memory cannot fail");
        }
        writer.into_inner().expect("writing to memory cannot fail")
    }

    pub fn table<S: AsRef<str>>(
        self,
        columns: impl IntoIterator<Item = S>,
        rows: impl IntoIterator<Item = Vec<Field>>,
    ) -> Vec<u8> {
        [self.header(columns), self.rows(rows)].concat()
    }

    /// `rows` is without the header.
    pub fn warn_if_too_long(self, file: &str, rows: u64, progress: &dyn Progress) {
        if self == Self::ExcelGerman && rows >= EXCEL_ROWS {
            progress.warn(&format!(
                "{file} has {} rows, and Excel opens only the first {}; take fewer games, or read \
                 it with another program",
                grouped(rows + 1),
                grouped(EXCEL_ROWS)
            ));
        }
    }

    fn text_of(self, field: &Field) -> String {
        match field {
            Value::Null => String::new(),
            Value::Number(number) if self == Self::ExcelGerman => {
                number.to_string().replace('.', ",")
            }
            Value::String(text) => with_formula_guard(text),
            other => crate::text::plain(other),
        }
    }
}
