//! A config of one or more files, and the places in it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::config_text::ConfigText;
use super::keys::{EXPECT_KEY, EXPECTATIONS_KEY};
use super::merging::{inherit_entry, merge_entry};
use super::tree::{Entry, Node, NodeValue, field};
use super::{json_syntax, toml_syntax};
use crate::error::{Result, bad_input, require};
use crate::game::RuleKey;
use crate::settings::format::{COMMAND_KEY, FORMAT, FORMAT_KEY, HEADER_KEYS};
use crate::text;

pub const MAX_CONFIG_MIB: u64 = 1;

/// The default is the empty config of a command that names none.
#[derive(Clone, Default)]
pub struct Config {
    /// In the order in which they were given.
    files: Vec<ConfigText>,
    /// Each under its key in the one spelling.
    entries: Vec<(String, Entry)>,
    /// All those of the config of work that is resumed, also where others take their place.
    inherited: Vec<(String, Entry)>,
}

impl Config {
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(path, text::read(path, MAX_CONFIG_MIB)?)
    }

    pub fn parse(path: &Path, text: String) -> Result<Self> {
        let is_json = text.trim_start().starts_with(['{', '/']);
        let parsed = if is_json {
            json_syntax::parse_object(&text)
        } else {
            toml_syntax::parse(&text)
        };
        let file = ConfigText::new(path, text);
        let entries = parsed.map_err(|error| file.explain(&error))?;
        let mut config = Self {
            files: vec![file],
            ..Self::default()
        };
        config.entries = config.keyed(&entries)?;
        config.require_known_format()?;
        Ok(config)
    }

    fn keyed(&self, entries: &[Entry]) -> Result<Vec<(String, Entry)>> {
        self.require_distinct(entries, setting_key)?;
        let keyed = |entry: &Entry| (setting_key(entry), entry.clone());
        Ok(entries.iter().map(keyed).collect())
    }

    /// Adds another file, which wins each key that both have.
    pub fn merge(&mut self, later: Self) {
        let is_generated = later.entry(FORMAT_KEY).is_some();
        if later.states_all_rules() {
            self.remove_rules();
        }
        for (key, entry) in self.take_files(later) {
            match self.entries.iter_mut().find(|(known, _)| *known == key) {
                Some((_, earlier)) => merge_entry(&key, earlier, entry, is_generated),
                None => self.entries.push((key, entry)),
            }
        }
    }

    /// Adds the config of work that is resumed, which has its say on the keys that this lacks.
    pub fn inherit(&mut self, mut stored: Self) {
        stored
            .entries
            .retain(|(key, _)| !HEADER_KEYS.contains(&key.as_str()));
        if self.states_all_rules() {
            stored.remove_rules();
        }
        for file in &mut stored.files {
            file.is_inherited = true;
        }
        self.inherited = self.take_files(stored);
        for (key, entry) in self.inherited.clone() {
            match self.entries.iter_mut().find(|(known, _)| *known == key) {
                Some((_, given)) => inherit_entry(&key, given, entry),
                None => self.entries.push((key, entry)),
            }
        }
    }

    /// A file that we wrote has these keys, and leaves out the other rules where they are standard.
    fn states_all_rules(&self) -> bool {
        let keys = [
            FORMAT_KEY,
            RuleKey::Stones.name(),
            RuleKey::EmptyCapture.name(),
        ];
        keys.iter().all(|key| self.entry(key).is_some())
    }

    fn remove_rules(&mut self) {
        for key in RuleKey::ALL {
            self.remove(key.name());
        }
    }

    /// Gives the other config's entries, with the offsets that they have here.
    fn take_files(&mut self, mut other: Self) -> Vec<(String, Entry)> {
        let shift = self.files.last().map_or(0, ConfigText::end);
        for file in &mut other.files {
            file.start += shift;
        }
        for (_, entry) in &mut other.entries {
            entry.shift(shift);
        }
        self.files.extend(other.files);
        other.entries
    }

    pub fn inherited_entry(&self, wanted: &str) -> Option<&Entry> {
        let found = self.inherited.iter().find(|(key, _)| key == wanted);
        found.map(|(_, entry)| entry)
    }

    pub fn is_inherited(&self, entry: &Entry) -> bool {
        self.file_at(entry.offset).is_inherited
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

    /// That of the last file that the user named.
    pub fn path(&self) -> Option<&Path> {
        self.named_paths().last()
    }

    fn named_paths(&self) -> impl Iterator<Item = &Path> {
        let named = self.files.iter().filter(|file| !file.is_inherited);
        named.map(|file| &*file.path)
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.files.iter().map(|file| file.path.clone()).collect()
    }

    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.files.iter().flat_map(ConfigText::comments)
    }

    /// That of the file with this offset.
    pub fn path_at(&self, offset: usize) -> &Path {
        &self.file_at(offset).path
    }

    fn file_at(&self, offset: usize) -> &ConfigText {
        let file = self.files.iter().rfind(|file| file.start <= offset);
        file.expect("an offset comes from a file")
    }

    pub fn name(&self) -> String {
        let paths = self.named_paths().map(Path::to_string_lossy);
        paths.collect::<Vec<_>>().join(" with ")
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

    /// Whether what stands at this offset was stored with a result.
    pub fn is_stored_at(&self, offset: usize) -> bool {
        self.entry(COMMAND_KEY).is_some() || self.file_at(offset).is_inherited
    }

    /// Where a file that is named at `offset` may be: beside the config, then in the working
    /// folder. A stored config's names are from where its command ran, usually a folder above it.
    pub fn find(&self, name: &str, offset: usize) -> PathBuf {
        let mut folders = text::folders_above(self.path_at(offset));
        if !self.is_stored_at(offset) {
            folders.truncate(1);
        }
        let mut places = folders.iter().map(|folder| folder.join(name));
        let found = places.find(|path| path.exists());
        found.unwrap_or_else(|| name.into())
    }

    /// As `FILE:LINE:COLUMN: NAME`.
    pub fn place(&self, offset: usize, name: &str) -> String {
        format!("{}: {name}", self.file_at(offset).position(offset))
    }
}

fn setting_key(entry: &Entry) -> String {
    let key = text::key(&entry.key);
    if key == EXPECT_KEY && !matches!(entry.value.content, NodeValue::Text(_)) {
        return EXPECTATIONS_KEY.into();
    }
    key
}
