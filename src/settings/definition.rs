//! Everything that defines a result, its identity, and the one comparison of two results.

use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64;

use super::format::{COMMAND_KEY, FORMAT_KEY};
use super::player_tables::{self, PLAYER_FILES};
use crate::text::plain;

/// Part of every hash since the first release. It stays as it is when the files' format is raised.
const HASHED_FORMAT: u64 = 1;

/// A longer list is shown by its length.
const MAX_SHOWN_ENTRIES: usize = 6;
const MAX_LISTED_ENTRIES: usize = 32;

#[derive(Clone, Debug)]
pub struct Definition {
    command: &'static str,
    settings: Map<String, Value>,
}

/// A setting in which two results differ.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub key: String,
    /// `None` where it is not set.
    pub values: [Option<Value>; 2],
}

impl Definition {
    pub(super) fn new(command: &'static str, mut settings: Map<String, Value>) -> Self {
        player_tables::forget_paths(&mut settings);
        Self {
            command,
            settings: tables_last(settings),
        }
    }

    pub(super) fn settings(&self) -> &Map<String, Value> {
        &self.settings
    }

    pub(super) fn without(mut self, key: &str) -> Self {
        self.settings.shift_remove(key);
        self
    }

    /// A hash of all of it, as 16 hexadecimal digits. Stored results hold it, so it never changes.
    pub fn identity(&self) -> String {
        let mut whole = Value::from(self.whole());
        whole.sort_all_objects();
        format!("{:016x}", xxh3_64(whole.to_string().as_bytes()))
    }

    fn whole(&self) -> Map<String, Value> {
        let mut whole = Map::new();
        whole.insert(FORMAT_KEY.into(), HASHED_FORMAT.into());
        whole.insert(COMMAND_KEY.into(), self.command.into());
        whole.extend(self.settings.clone());
        whole
    }

    /// Empty exactly if the two are the same result. The identity decides that, so nothing that
    /// defines a result can be overlooked; the rest only finds the words for it.
    pub fn differences(&self, other: &Self) -> Vec<Difference> {
        let identities = [self.identity(), other.identity()];
        if identities[0] == identities[1] {
            return Vec::new();
        }
        let ours = flattened(&self.whole());
        let theirs = flattened(&other.whole());
        let only_theirs = theirs.keys().filter(|key| !ours.contains_key(*key));
        let mut differences = Vec::new();
        for key in ours.keys().chain(only_theirs) {
            if ours.get(key) != theirs.get(key) {
                differences.push(Difference {
                    key: key.clone(),
                    values: [ours.get(key).cloned(), theirs.get(key).cloned()],
                });
            }
        }
        if differences.is_empty() {
            differences.push(Difference {
                key: "the identity of its tables".into(),
                values: identities.map(|identity| Some(identity.into())),
            });
        }
        differences
    }

    /// Each setting as a key and a short text.
    pub fn listing(&self) -> Vec<(String, String)> {
        let show = |value: &Value| match value {
            Value::Array(entries) if entries.len() > MAX_LISTED_ENTRIES => {
                format!("a list of {}", entries.len())
            }
            Value::Array(entries) => entries.iter().map(plain).collect::<Vec<_>>().join("; "),
            value => plain(value),
        };
        let settings = flattened(&self.settings).into_iter();
        settings.map(|(key, value)| (key, show(&value))).collect()
    }
}

/// How a player's file is named among the settings.
const FILE_KEY_PREFIX: &str = "the file ";
const LOADED_BY: &str = ", a part of ";

impl Difference {
    pub fn is_in_a_players_file(&self) -> bool {
        self.key.starts_with(FILE_KEY_PREFIX)
    }

    /// One that the user did not name.
    pub fn is_in_a_loaded_file(&self) -> bool {
        self.is_in_a_players_file() && self.key.contains(LOADED_BY)
    }

    /// As `seed (1 there, 2 here)`, with the given words for the two sides.
    pub fn describe(&self, [first_side, second_side]: [&str; 2]) -> String {
        let [first, second] = self.values.each_ref().map(|value| match value {
            Some(Value::Array(entries)) if entries.len() > MAX_SHOWN_ENTRIES => {
                format!("a list of {}", entries.len())
            }
            Some(value) => plain(value),
            None => "unset".into(),
        });
        format!(
            "{} ({first} {first_side}, {second} {second_side})",
            self.key
        )
    }

    /// Where a list is too long to show, its first entry that differs.
    pub fn narrowed(&self) -> Self {
        let lists = self.values.each_ref().map(|value| match value {
            Some(Value::Array(entries)) => &entries[..],
            _ => &[],
        });
        let longest = lists[0].len().max(lists[1].len());
        let first_change = (0..longest).find(|&index| lists[0].get(index) != lists[1].get(index));
        match first_change {
            Some(index) if longest > MAX_SHOWN_ENTRIES => Self {
                key: format!("entry {} of {}", index + 1, self.key),
                values: lists.map(|list| list.get(index).cloned()),
            },
            _ => self.clone(),
        }
    }

    /// Several of them for a message.
    pub fn list(differences: &[Self], sides: [&str; 2]) -> String {
        let describe = |difference: &Self| difference.narrowed().describe(sides);
        let described: Vec<String> = differences.iter().map(describe).collect();
        described.join(", ")
    }
}

/// TOML puts tables below plain values, so settings have this order once they are read back.
fn tables_last(table: Map<String, Value>) -> Map<String, Value> {
    let mut entries: Vec<(String, Value)> = table.into_iter().collect();
    entries.sort_by_key(|(_, value)| value.is_object() || value[0].is_object());
    for (_, value) in &mut entries {
        if let Value::Object(inner) = value {
            *inner = tables_last(std::mem::take(inner));
        }
    }
    entries.into_iter().collect()
}

/// Every value under its dotted name, and each file's fingerprint under the file's name.
fn flattened(settings: &Map<String, Value>) -> Map<String, Value> {
    let mut flat = Map::new();
    for (key, value) in settings {
        if key != PLAYER_FILES.name() {
            flatten(key, value, &mut flat);
            continue;
        }
        for file in player_tables::files(settings) {
            let name = &file.name;
            if !file.is_folder() {
                flat.insert(
                    format!("{FILE_KEY_PREFIX}{name}"),
                    file.fingerprint.clone().into(),
                );
            }
            for (loaded, fingerprint) in file.loads.iter().flatten() {
                let key = format!("{FILE_KEY_PREFIX}{loaded}{LOADED_BY}{name}");
                flat.insert(key, fingerprint.clone().into());
            }
        }
    }
    flat
}

fn flatten(name: &str, value: &Value, flat: &mut Map<String, Value>) {
    let Value::Object(table) = value else {
        flat.insert(name.into(), value.clone());
        return;
    };
    for (key, inner) in table {
        flatten(&format!("{name}.{key}"), inner, flat);
    }
}
