//! What a stored config says of its players besides their specs: their tables and their files.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::config::{MAX_CONFIG_MIB, PLAYER_FILES_KEY, PLAYERS_KEY};
use super::setting::{Form, Setting};
use crate::error::{Result, bad_input, require};
use crate::player::{Player, SourceFile};

pub const CLOCK_KEY: &str = "clock";

pub const PLAYER_TABLES: Setting<String> =
    Setting::text(PLAYERS_KEY, Form::ConfigOnly, "Players by name");
pub const PLAYER_FILES: Setting<String> = Setting::text(
    PLAYER_FILES_KEY,
    Form::ConfigOnly,
    "The files of external players, with their fingerprints",
);

/// Adds what a player's spec refers to.
pub fn describe(config: &mut Map<String, Value>, player: &Player) {
    if let Some((name, definition)) = player.definition() {
        let tables = config.entry(PLAYER_TABLES.name()).or_insert(json!({}));
        tables[name] = definition.clone();
    }
    for file in player.source_files() {
        add_file(config, file);
    }
}

/// A file that several players have gets one entry, with all that any of them loads.
pub fn add_file(config: &mut Map<String, Value>, file: &SourceFile) {
    let mut files = files(config);
    match files.iter_mut().find(|other| other.is_same_as(file)) {
        Some(known) => known.add_loads(file.loads.iter().flatten()),
        None => files.push(file.clone()),
    }
    set_files(config, &files);
}

/// The players' files, which are told apart by their names.
pub fn files(config: &Map<String, Value>) -> Vec<SourceFile> {
    let entries = config.get(PLAYER_FILES.name()).and_then(Value::as_array);
    let read = |entry| SourceFile::deserialize(entry).ok();
    entries.into_iter().flatten().filter_map(read).collect()
}

pub fn set_files(config: &mut Map<String, Value>, files: &[SourceFile]) {
    if files.is_empty() {
        config.shift_remove(PLAYER_FILES.name());
    } else {
        config.insert(PLAYER_FILES.name().into(), json!(files));
    }
}

/// Whether any spec or table is that of a user's program.
pub fn has_external(config: &Map<String, Value>) -> bool {
    let is_spec = |value: &Value| {
        let spec = value.as_str().unwrap_or_default();
        spec.starts_with("js:") || spec.starts_with("cmd:")
    };
    let holds_one = |value: &Value| match value {
        Value::Array(specs) => specs.iter().any(is_spec),
        Value::Object(tables) => tables.values().any(|table| table.get("params").is_some()),
        spec => is_spec(spec),
    };
    config.values().any(holds_one)
}

/// Whether `clock` or a key `budget-ms` gives any player a time budget.
pub fn has_time_budget(config: &Map<String, Value>) -> bool {
    let has_clock = config.get(CLOCK_KEY).is_some_and(|it| *it == true);
    has_clock || json!(config).to_string().contains("budget-ms")
}

/// Where a file was found is no part of a result, nor is an empty list of what it loads.
pub fn forget_paths(config: &mut Map<String, Value>) {
    if let Some(Value::Array(files)) = config.get_mut(PLAYER_FILES.name()) {
        for file in files.iter_mut().filter_map(Value::as_object_mut) {
            file.retain(|key, value| key != "path" && *value != json!({}));
        }
    }
}

/// A player of the first two releases may need these keys to play on as it did. Its stored moves
/// still guard the work.
pub fn forget_later_keys(config: &mut Map<String, Value>) {
    if let Some(Value::Object(players)) = config.get_mut(PLAYERS_KEY) {
        for table in players.values_mut().filter_map(Value::as_object_mut) {
            table.retain(|key, _| key != "dir" && key != "restart");
        }
    }
    if let Some(Value::Object(checks)) = config.get_mut("checks") {
        checks
            .values_mut()
            .filter_map(Value::as_object_mut)
            .for_each(forget_later_keys);
    }
}

/// A config as text. What could not be read back is refused.
pub fn to_toml(config: &Map<String, Value>) -> Result<String> {
    require_distinct_names(&files(config))?;
    let toml = toml::to_string_pretty(config).map_err(|error| {
        bad_input!("the settings cannot be stored as TOML: {error}; remove that value")
    })?;
    require!(
        toml.len() as u64 <= MAX_CONFIG_MIB << 20,
        "with the openings copied in, the config passes the limit of {MAX_CONFIG_MIB} MiB; use \
         fewer openings"
    );
    Ok(toml)
}

fn require_distinct_names(files: &[SourceFile]) -> Result<()> {
    for (index, file) in files.iter().enumerate() {
        if let Some(earlier) = files[..index].iter().find(|other| other.name == file.name) {
            return Err(bad_input!(
                "{:?} and {:?} are both given as {:?}, so the result could not tell them apart; \
                 write ./{2} for one",
                earlier.path,
                file.path,
                file.written_name()
            ));
        }
    }
    Ok(())
}
