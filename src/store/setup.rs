//! Reading the settings that all studies share.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Config;
use super::config::MAX_CONFIG_MIB;
use crate::arena::{Generator, Opening, Setup};
use crate::error::{Result, bad_input, require};
use crate::game::Rules;
use crate::player::{Roster, Surroundings};
use crate::text;

pub fn read_rules(config: &Config) -> Result<Rules> {
    Rules::new(
        config.get_or("stones", "4", |text| text::integer(text, 1..=6))?,
        config.switch("empty-capture")?,
    )
}

/// `default_plies` applies unless the user gives openings of either kind.
pub fn read_setup(config: &Config, default_plies: usize) -> Result<Setup> {
    let rules = read_rules(config)?;
    let openings = match config.value("openings") {
        Some(Value::Array(_)) => config.list("openings", |line| {
            Opening::parse(line, rules).map_err(|error| error.at(text::quoted(line)))
        })?,
        _ => config
            .get("openings", |name| {
                let path = if config.is_flag("openings") {
                    name.into()
                } else {
                    config.find(name)
                };
                read_openings(&path, rules)
            })?
            .unwrap_or_default(),
    };
    let plies = config.get("opening-plies", |text| {
        text::integer(text, 0..=Setup::MAX_OPENING_PLIES)
    })?;
    Ok(Setup {
        rules,
        generator: config.get("rng", Generator::parse)?.unwrap_or_default(),
        seed: config.get_or("seed", "1", |text| text::integer(text, 0..=u64::MAX))?,
        opening_plies: plies.unwrap_or(if openings.is_empty() {
            default_plies
        } else {
            0
        }),
        openings,
    })
}

fn read_openings(path: &Path, rules: Rules) -> Result<Vec<Opening>> {
    let openings = text::read_list(path, MAX_CONFIG_MIB, |line| Opening::parse(line, rules))?;
    require!(
        !openings.is_empty(),
        "{} holds no openings; write one position or move list a line",
        path.display()
    );
    Ok(openings)
}

pub fn read_roster(config: &Config) -> Result<Roster> {
    let known_files = config
        .value("files")
        .map(|files| serde_json::from_value(files.clone()))
        .transpose();
    let surroundings = Surroundings {
        config: config.path().map(PathBuf::from),
        known_files: known_files
            .map_err(|error| bad_input!("{}: {error}; remove this list", config.place(&["files"])))?
            .unwrap_or_default(),
        freeze_clock: config.switch("freeze-clock")?,
    };
    let mut roster = Roster::new(config.switch("clock")?, surroundings);
    for (name, definition) in config.table("players")?.into_iter().flatten() {
        roster.define(name, definition).map_err(|error| {
            // Point at the line of the key that the message names, if it names one.
            let message = error.to_string();
            let is_named = |key: &&String| {
                message.starts_with(&format!("{}:", text::key(key)))
                    || message.contains(&format!("key {:?}", text::key(key)))
            };
            let key = definition
                .as_object()
                .and_then(|table| table.keys().find(is_named));
            let keys: Vec<&str> = ["players", name]
                .into_iter()
                .chain(key.map(String::as_str))
                .collect();
            error.at(config.place(&keys))
        })?;
    }
    Ok(roster)
}
