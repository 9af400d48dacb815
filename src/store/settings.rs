//! The resolved settings of a result, as stored in `config.toml`.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::config::{MAX_CONFIG_MIB, is_expectations};
use super::file::CONFIG;
use super::{Config, Dialect, FORMAT};
use crate::arena::Setup;
use crate::error::{Result, bad_input, require};
use crate::player::Player;
use crate::text::{plain, shell_word};

/// Stored so that a folder can be rebuilt, but they change how a result is shown, not what it is.
const PRESENTATION: [&str; 4] = ["events", "gzip", "lang", "csv-dialect"];

#[derive(Clone, Debug, PartialEq)]
pub struct Settings(Map<String, Value>);

impl Settings {
    pub fn new(command: &str) -> Self {
        Self(Map::from_iter([
            ("format".into(), FORMAT.into()),
            ("command".into(), command.into()),
        ]))
    }

    /// The settings in a config that this program wrote, or `None` for any other.
    pub fn stored(config: &Config) -> Option<Self> {
        config
            .values()
            .contains_key("command")
            .then(|| Self(config.values().clone()))
    }

    /// The settings of the result in a folder, if it has a config.
    pub fn of_folder(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(CONFIG);
        if !path.exists() {
            return Ok(None);
        }
        let damaged = |error| bad_input!("{error}; or delete that folder, or choose another --out");
        Self::stored(&Config::load(&path).map_err(damaged)?)
            .map(Some)
            .ok_or_else(|| {
                bad_input!(
                    "{} was not written by kalah-lab and would be lost; choose another --out",
                    path.display()
                )
            })
    }

    pub fn command(&self) -> &str {
        self.get("command")
            .and_then(Value::as_str)
            .unwrap_or_default()
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key)
    }

    /// A sequential match has a limit in place of a number of games.
    pub fn games_key(&self) -> &'static str {
        if self.0.contains_key("max-games") {
            "max-games"
        } else {
            "games"
        }
    }

    pub fn games(&self) -> Option<u64> {
        self.get(self.games_key())?.as_u64()
    }

    pub fn dialect(&self) -> Result<Dialect> {
        self.get("csv-dialect")
            .map_or(Ok(Dialect::default()), |name| Dialect::parse(&plain(name)))
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> &mut Self {
        match value.into() {
            Value::Null => self.0.shift_remove(key),
            value => self.0.insert(key.into(), value),
        };
        self
    }

    pub fn set_setup(&mut self, setup: &Setup) -> &mut Self {
        // TOML's integers end at 2^63 - 1.
        let seed =
            i64::try_from(setup.seed).map_or_else(|_| json!(setup.seed.to_string()), Value::from);
        let openings: Vec<String> = setup.openings.iter().map(ToString::to_string).collect();
        self.set("seed", seed).set("rng", setup.generator.name());
        self.set("stones", setup.rules.stones())
            .set("empty-capture", setup.rules.empty_capture());
        self.set("opening-plies", setup.opening_plies)
            .set("openings", (!openings.is_empty()).then_some(openings))
    }

    pub fn set_player(&mut self, key: &str, player: &Player) -> &mut Self {
        self.set(key, player.to_string()).describe(player)
    }

    /// Adds what a player's spec refers to: its table and its files.
    pub fn describe(&mut self, player: &Player) -> &mut Self {
        if let Some((name, definition)) = player.definition() {
            self.0.entry("players").or_insert(json!({}))[name] = definition.clone();
        }
        for file in player.source_files() {
            let file = json!(file);
            let is_same = |other: &Value| {
                ["name", "fingerprint"]
                    .iter()
                    .all(|key| other[key] == file[key])
            };
            if let Value::Array(files) = self.0.entry("files").or_insert(json!([]))
                && !files.iter().any(is_same)
            {
                files.push(file);
            }
        }
        self
    }

    /// The players' files, which are told apart by their names.
    pub fn files(&self) -> &[Value] {
        self.get("files")
            .and_then(Value::as_array)
            .map_or(&[], Vec::as_slice)
    }

    pub fn to_toml(&self) -> Result<String> {
        for (index, file) in self.files().iter().enumerate() {
            if let Some(earlier) = self.files()[..index]
                .iter()
                .find(|other| other["name"] == file["name"])
            {
                return Err(bad_input!(
                    "the files {} and {} are both given as {}, so the result could not tell them apart; write ./{} for one",
                    earlier["path"],
                    file["path"],
                    file["name"],
                    plain(&file["name"])
                ));
            }
        }
        let toml = toml::to_string_pretty(&self.0).map_err(|error| {
            bad_input!("the settings cannot be stored as TOML: {error}; remove that value")
        })?;
        require!(
            toml.len() as u64 <= MAX_CONFIG_MIB << 20,
            "with the openings copied in, the config passes the limit of {MAX_CONFIG_MIB} MiB; use fewer openings"
        );
        Ok(toml)
    }

    /// Without the places where files were found, and in the order of `config.toml`.
    fn portable(&self) -> Map<String, Value> {
        let mut settings = self.0.clone();
        for file in settings
            .get_mut("files")
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten()
            .filter_map(Value::as_object_mut)
        {
            file.shift_remove("path");
        }
        tables_last(settings)
    }

    /// Only what defines the result.
    pub fn defining(&self) -> Self {
        let mut settings = self.without_expectations().portable();
        settings.retain(|key, _| !PRESENTATION.contains(&key.as_str()));
        Self(settings)
    }

    fn has_expectations(&self) -> bool {
        self.get("expect").is_some_and(is_expectations)
    }

    pub fn without_expectations(&self) -> Self {
        if self.has_expectations() {
            self.without("expect")
        } else {
            self.clone()
        }
    }

    pub fn without(&self, key: &str) -> Self {
        self.clone().set(key, Value::Null).clone()
    }

    pub fn short_hash(&self) -> String {
        let mut settings = Value::from(self.defining().without("shard").0);
        settings.sort_all_objects();
        format!(
            "{:08x}",
            xxhash_rust::xxh3::xxh3_64(settings.to_string().as_bytes()) >> 32
        )
    }

    /// Each setting that differs, as `key (ours, theirs)` with the given words.
    pub fn differences(&self, other: &Self, [here, there]: [&str; 2]) -> Vec<String> {
        let (mut ours, mut theirs) = (Map::new(), Map::new());
        flatten("", &self.portable().into(), &mut ours);
        flatten("", &other.portable().into(), &mut theirs);
        let keys = ours
            .keys()
            .chain(theirs.keys().filter(|key| !ours.contains_key(*key)));
        let show = |value: Option<&Value>| match value {
            Some(Value::Array(entries)) if entries.len() > 6 => {
                format!("a list of {}", entries.len())
            }
            value => value.map_or("unset".into(), plain),
        };
        keys.filter(|key| ours.get(*key) != theirs.get(*key))
            .map(|key| {
                format!(
                    "{key} ({} {here}, {} {there})",
                    show(ours.get(key)),
                    show(theirs.get(key))
                )
            })
            .collect()
    }

    /// For JSON documents: keys with underscores, and the seed as a string.
    pub fn to_json(&self) -> Value {
        let entries = self
            .defining()
            .without("format")
            .without("command")
            .0
            .into_iter();
        entries
            .map(|(key, value)| {
                (
                    key.replace('-', "_"),
                    if key == "seed" {
                        plain(&value).into()
                    } else {
                        value
                    },
                )
            })
            .collect()
    }

    /// Each defining setting as a key and a short text.
    pub fn listing(&self) -> Vec<(String, String)> {
        let mut flat = Map::new();
        flatten(
            "",
            &self
                .defining()
                .without("format")
                .without("command")
                .0
                .into(),
            &mut flat,
        );
        let show = |value: &Value| match value {
            Value::Array(entries) if entries.len() > 32 => format!("a list of {}", entries.len()),
            Value::Array(entries) => entries.iter().map(plain).collect::<Vec<_>>().join("; "),
            value => plain(value),
        };
        flat.iter()
            .map(|(key, value)| (key.clone(), show(value)))
            .collect()
    }

    /// A command that gives this result again, from within its folder if flags cannot say it all.
    pub fn command_line(&self) -> String {
        let mut words = vec!["kalah-lab".into(), self.command().into()];
        let needs_file = ["players", "openings", "files"]
            .iter()
            .any(|key| self.0.contains_key(*key))
            || self.has_expectations();
        let operands = ["ladder", "sources"];
        if needs_file {
            return format!("{} --config {CONFIG}", words.join(" "));
        }
        for (key, value) in self
            .defining()
            .without("format")
            .without("command")
            .without("fingerprints")
            .0
        {
            for value in value.as_array().cloned().unwrap_or_else(|| vec![value]) {
                match value {
                    _ if operands.contains(&key.as_str()) => words.push(shell_word(&plain(&value))),
                    Value::Bool(false) => {}
                    Value::Bool(true) => words.push(format!("--{key}")),
                    _ => words.extend([format!("--{key}"), shell_word(&plain(&value))]),
                }
            }
        }
        words.join(" ")
    }
}

/// TOML puts tables below plain values, so settings have this order once they are read back.
fn tables_last(table: Map<String, Value>) -> Map<String, Value> {
    let mut entries: Vec<(String, Value)> = table.into_iter().collect();
    entries.sort_by_key(|(_, value)| value.is_object() || value[0].is_object());
    let reorder = |(key, value)| match value {
        Value::Object(inner) => (key, tables_last(inner).into()),
        value => (key, value),
    };
    entries.into_iter().map(reorder).collect()
}

fn flatten(path: &str, value: &Value, flat: &mut Map<String, Value>) {
    match value {
        Value::Object(table) => table.iter().for_each(|(key, value)| {
            flatten(format!("{path}.{key}").trim_start_matches('.'), value, flat)
        }),
        Value::Array(files) if path == "files" => {
            flat.extend(files.iter().map(|file| {
                (
                    format!("the file {}", plain(&file["name"])),
                    file["fingerprint"].clone(),
                )
            }));
        }
        _ => drop(flat.insert(path.into(), value.clone())),
    }
}
