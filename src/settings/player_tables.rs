//! What a stored config says of its players besides their specs: their tables and their files.

use serde_json::{Map, Value, json};

use super::config::{MAX_CONFIG_MIB, PLAYER_FILES_KEY, PLAYERS_KEY};
use super::setting::{Form, Setting};
use crate::error::{Result, bad_input, require};
use crate::player::Player;
use crate::text::plain;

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
        let is_same =
            |other: &Value| other["name"] == file.name && other["fingerprint"] == file.fingerprint;
        let files = config.entry(PLAYER_FILES.name()).or_insert(json!([]));
        if let Value::Array(files) = files
            && !files.iter().any(is_same)
        {
            files.push(json!(file));
        }
    }
}

/// The players' files, which are told apart by their names.
pub fn files(config: &Map<String, Value>) -> &[Value] {
    match config.get(PLAYER_FILES.name()) {
        Some(Value::Array(files)) => files,
        _ => &[],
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

/// Where a file was found is no part of a result.
pub fn forget_paths(config: &mut Map<String, Value>) {
    if let Some(Value::Array(files)) = config.get_mut(PLAYER_FILES.name()) {
        for file in files.iter_mut().filter_map(Value::as_object_mut) {
            file.shift_remove("path");
        }
    }
}

/// A config as text. What could not be read back is refused.
pub fn to_toml(config: &Map<String, Value>) -> Result<String> {
    require_distinct_names(files(config))?;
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

fn require_distinct_names(files: &[Value]) -> Result<()> {
    for (index, file) in files.iter().enumerate() {
        let name = &file["name"];
        if let Some(earlier) = files[..index].iter().find(|other| other["name"] == *name) {
            return Err(bad_input!(
                "the files {} and {} are both given as {name}, so the result could not tell them \
                 apart; write ./{} for one",
                earlier["path"],
                file["path"],
                plain(name)
            ));
        }
    }
    Ok(())
}
