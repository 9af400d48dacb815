//! Writing CSV that spreadsheets read as meant.

use serde_json::Value;

use crate::settings::Dialect;

/// Numbers are written as numbers and all else as text.
pub type Field = Value;

impl Dialect {
    pub fn separator(self) -> u8 {
        if self == Self::Standard { b',' } else { b';' }
    }

    /// The start of a file.
    pub fn header<S: AsRef<str>>(self, columns: impl IntoIterator<Item = S>) -> Vec<u8> {
        let mark = if self == Self::Standard {
            ""
        } else {
            "\u{feff}"
        };
        [
            mark.as_bytes(),
            &self.rows([columns
                .into_iter()
                .map(|column| column.as_ref().into())
                .collect()]),
        ]
        .concat()
    }

    pub fn rows(self, rows: impl IntoIterator<Item = Vec<Field>>) -> Vec<u8> {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.separator())
            .flexible(true)
            .from_writer(Vec::new());
        for row in rows {
            writer
                .write_record(row.iter().map(|field| self.text_of(field)))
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

    fn text_of(self, field: &Field) -> String {
        match field {
            Value::Null => String::new(),
            Value::Number(number) if self == Self::ExcelGerman => {
                number.to_string().replace('.', ",")
            }
            // A leading apostrophe keeps a spreadsheet from running text as a formula.
            Value::String(text)
                if text.starts_with(['\t', '\r'])
                    || text.trim_start().starts_with(['=', '+', '-', '@']) =>
            {
                format!("'{text}")
            }
            other => crate::text::plain(other),
        }
    }
}
