//! Documents with a list that is written entry by entry.

use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::json::{self, entries_csv, list_csv};
use crate::settings::Dialect;

/// A list at the top of a document that is too long to hold as values, which take ten times the
/// memory of their text. The document has it empty, and each entry is made when it is needed.
pub struct LongList {
    pub key: &'static str,
    pub length: usize,
    pub entry: Box<dyn Fn(usize) -> Value>,
}

impl LongList {
    pub fn entries(&self) -> impl Iterator<Item = Value> + Clone {
        (0..self.length).map(|index| json::tidy((self.entry)(index)))
    }
}

/// For `serialize_with`, on the field of a [`LongList`].
pub fn empty_list<T, S: Serializer>(_: &T, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq([(); 0])
}

/// A result's document, with its long list if it has one.
pub struct WholeDocument {
    pub document: Value,
    pub long_list: Option<LongList>,
}

impl WholeDocument {
    /// In the form of [`json::text`].
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut *out, self)?;
        out.write_all(b"\n")
    }

    pub fn text(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is text") + "\n"
    }

    /// The list at a path such as `/ladder/cross_table`, in the form of [`list_csv`].
    pub fn list_csv(&self, pointer: &str, leading_columns: &[&str], dialect: Dialect) -> Vec<u8> {
        match &self.long_list {
            Some(list) if pointer.strip_prefix('/') == Some(list.key) => {
                entries_csv(list.entries(), leading_columns, dialect)
            }
            _ => {
                let list = self.document.pointer(pointer).unwrap_or(&Value::Null);
                list_csv(list, leading_columns, dialect)
            }
        }
    }
}

impl Serialize for LongList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.entries())
    }
}

impl Serialize for WholeDocument {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        for (key, value) in self.document.as_object().into_iter().flatten() {
            match &self.long_list {
                Some(list) if list.key == key => fields.serialize_entry(key, list)?,
                _ => fields.serialize_entry(key, value)?,
            }
        }
        fields.end()
    }
}
