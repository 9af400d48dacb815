//! The configs in `configs/`, built in so that an installed binary needs no repository.

use std::path::Path;

use crate::error::{Result, bad_input};
use crate::store::Config;
use crate::store::file::CONFIG;
use crate::text;

const CONFIGS: [(&str, &str); 4] = [
    (
        "strategy-page",
        include_str!("../../configs/strategy-page.toml"),
    ),
    (
        "million-games",
        include_str!("../../configs/million-games.toml"),
    ),
    (
        "shipped-ladder",
        include_str!("../../configs/shipped-ladder.toml"),
    ),
    (
        "even-levels",
        include_str!("../../configs/even-levels.toml"),
    ),
];

pub fn could_be_config(name: &str) -> bool {
    !name.contains(':') && Path::new(name).is_file()
        || name.ends_with(".toml")
        || CONFIGS.iter().any(|(known, _)| *known == name)
}

/// A file, a result's folder, or else the built-in config of that name.
pub fn load(name: &str) -> Result<Config> {
    let path = Path::new(name);
    match CONFIGS.iter().find(|(known, _)| *known == name) {
        Some((_, text)) if !path.is_file() => Config::parse(path, (*text).into()),
        None if path.join(CONFIG).is_file() => Config::load(&path.join(CONFIG)),
        None if !path.exists() && text::switch(name).is_ok() => Err(bad_input!(
            "{name:?} is no config; a switch takes its value after =, as in --gzip={name}"
        )),
        None if !path.exists() && !name.contains(['.', '/', '\\']) => Err(text::unknown(
            "config",
            name,
            CONFIGS.map(|(known, _)| known),
        )),
        _ => Config::load(path),
    }
}
