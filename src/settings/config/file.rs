//! One config, and the places in it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::tree::{Entry, Node, NodeValue, SyntaxError, field};
use super::{json_syntax, toml_syntax};
use crate::error::{Error, Result, bad_input, require};
use crate::settings::format::{COMMAND_KEY, FORMAT, FORMAT_KEY};
use crate::text;

pub const MAX_CONFIG_MIB: u64 = 1;

/// As a text this is the claim of a `compare`, and as a table it is short for the key below.
pub const EXPECT_KEY: &str = "expect";
pub const EXPECTATIONS_KEY: &str = "expectations";

/// The default is the empty config of a command that names none.
#[derive(Clone, Default)]
pub struct Config {
    path: Option<PathBuf>,
    text: String,
    /// Each under its key in the one spelling.
    entries: Vec<(String, Entry)>,
}

impl Config {
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(path, text::read(path, MAX_CONFIG_MIB)?)
    }

    pub fn parse(path: &Path, text: String) -> Result<Self> {
        let mut config = Self {
            path: Some(path.into()),
            text,
            entries: Vec::new(),
        };
        let is_json = config.text.trim_start().starts_with(['{', '/']);
        let parsed = if is_json {
            json_syntax::parse_object(&config.text)
        } else {
            toml_syntax::parse(&config.text)
        };
        let entries = parsed.map_err(|error| config.explain(&error))?;
        config.entries = config.keyed(&entries)?;
        config.require_known_format()?;
        Ok(config)
    }

    fn keyed(&self, entries: &[Entry]) -> Result<Vec<(String, Entry)>> {
        self.require_distinct(entries, setting_key)?;
        let keyed = |entry: &Entry| (setting_key(entry), entry.clone());
        Ok(entries.iter().map(keyed).collect())
    }

    /// The entries of one of its tables, as a config.
    pub fn within(&self, entries: &[Entry]) -> Result<Self> {
        Ok(Self {
            entries: self.keyed(entries)?,
            ..self.clone()
        })
    }

    /// Takes over the entries of a config [`Self::within`] it. Two tables become one.
    pub fn overlay(&mut self, upper: &Self) {
        for (key, entry) in upper.entries() {
            let mut entry = entry.clone();
            let lower_table = self.entry(key).and_then(|lower| lower.value.as_table());
            if let (Some(lower), NodeValue::Table(fields)) = (lower_table, &mut entry.value.content)
            {
                let mut kept = lower.to_vec();
                kept.retain(|old| field(fields, &text::key(&old.key)).is_none());
                fields.splice(0..0, kept);
            }
            self.remove(key);
            self.entries.push((key.into(), entry));
        }
    }

    pub fn set(&mut self, key: &str, value: Node) {
        let entry = Entry {
            key: key.into(),
            offset: value.offset,
            value,
        };
        self.remove(key);
        self.entries.push((key.into(), entry));
    }

    fn require_known_format(&self) -> Result<()> {
        let Some(entry) = self.entry(FORMAT_KEY) else {
            return Ok(());
        };
        let format: u64 = self.parse_value(&entry.key, &entry.value, |text| {
            text::integer(text, 1..=u64::MAX)
        })?;
        require!(
            format <= FORMAT,
            "{} has format {format}, which is newer than this version's {FORMAT}; upgrade \
             kalah-lab",
            self.name()
        );
        Ok(())
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn name(&self) -> String {
        let path = self.path().unwrap_or(Path::new("config"));
        path.display().to_string()
    }

    /// Each entry with its key in the one spelling.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Entry)> {
        self.entries.iter().map(|(key, entry)| (&key[..], entry))
    }

    pub fn entry(&self, wanted: &str) -> Option<&Entry> {
        let found = self.entries().find(|(key, _)| *key == wanted);
        found.map(|(_, entry)| entry)
    }

    pub fn remove(&mut self, unwanted: &str) {
        self.entries.retain(|(key, _)| key != unwanted);
    }

    /// The entries of a top-level table. There are none if the config lacks it.
    pub fn table(&self, key: &str) -> Result<&[Entry]> {
        let Some(entry) = self.entry(key) else {
            return Ok(&[]);
        };
        entry.value.as_table().ok_or_else(|| {
            let error = bad_input!(
                "it must be a table; write [{}] above its entries",
                entry.key
            );
            error.at(self.place(entry.value.offset, &entry.key))
        })
    }

    /// Refuses two spellings of one key, since only one of them could count.
    pub fn require_distinct(&self, entries: &[Entry], key: fn(&Entry) -> String) -> Result<()> {
        let mut seen = HashSet::new();
        for entry in entries {
            require!(
                seen.insert(key(entry)),
                "{}: it is given twice; keep one",
                self.place(entry.offset, &entry.key)
            );
        }
        Ok(())
    }

    /// Parses a single value, and puts its place in front of any error.
    pub fn parse_value<T>(
        &self,
        name: &str,
        node: &Node,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        let parsed = node.text().and_then(|text| parse(&text));
        parsed.map_err(|error| error.at(self.place(node.offset, name)))
    }

    /// Whether a result was stored with it.
    pub fn is_stored(&self) -> bool {
        self.entry(COMMAND_KEY).is_some()
    }

    /// Where a file that the config names may be: beside it, then in the working folder. A stored
    /// config's names are from where its command ran, which is usually a folder above it.
    pub fn find(&self, name: &str) -> PathBuf {
        let mut folders = self.path().map(text::folders_above).unwrap_or_default();
        if !self.is_stored() {
            folders.truncate(1);
        }
        let mut places = folders.iter().map(|folder| folder.join(name));
        let found = places.find(|path| path.exists());
        found.unwrap_or_else(|| name.into())
    }

    /// As `FILE:LINE:COLUMN: NAME`.
    pub fn place(&self, offset: usize, name: &str) -> String {
        format!("{}: {name}", self.position(offset))
    }

    fn position(&self, offset: usize) -> String {
        let before = self.text_before(offset);
        let line = before.matches('\n').count() + 1;
        let column = last_line(before).chars().count() + 1;
        format!("{}:{line}:{column}", self.name())
    }

    fn text_before(&self, offset: usize) -> &str {
        &self.text[..self.text.floor_char_boundary(offset)]
    }

    fn explain(&self, error: &SyntaxError) -> Error {
        let before = self.text_before(error.offset);
        let line_start = before.len() - last_line(before).len();
        let line = self.text[line_start..].lines().next().unwrap_or_default();
        bad_input!(
            "{}: {} in {}; {}",
            self.position(error.offset),
            error.message,
            text::quoted(line.trim()),
            remedy(line, &error.message)
        )
    }
}

fn setting_key(entry: &Entry) -> String {
    let key = text::key(&entry.key);
    if key == EXPECT_KEY && !matches!(entry.value.content, NodeValue::Text(_)) {
        return EXPECTATIONS_KEY.into();
    }
    key
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or_default()
}

/// For the slips that people make most.
fn remedy(line: &str, message: &str) -> String {
    let (_, value) = line.split_once(['=', ':']).unwrap_or_default();
    let value = value.trim().trim_end_matches([',', '}']);
    let pointed = value.replace(',', ".");
    if pointed != value && pointed.parse::<f64>().is_ok() {
        format!("a number has no comma; for a decimal write {pointed}")
    } else if line.contains(['“', '”', '„', '‘', '’']) {
        "replace the curly quotes with straight ones".into()
    } else if message.contains("duplicate") && line.trim() == format!("[{EXPECT_KEY}]") {
        format!("beside the claim of a compare, call the table [{EXPECTATIONS_KEY}]")
    } else if message.contains("duplicate") {
        "keep one".into()
    } else if message.contains("finite") {
        "write a smaller one".into()
    } else {
        "write text in double quotes, and true or false in lower case".into()
    }
}
