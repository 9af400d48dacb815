//! The configs in `configs/`, built in so that an installed binary needs no repository.

use std::path::Path;

use crate::error::Result;
use crate::store::Config;
use crate::text;

const CONFIGS: [(&str, &str); 4] = [
    ("strategy-page", include_str!("../../configs/strategy-page.toml")),
    ("million-games", include_str!("../../configs/million-games.toml")),
    ("shipped-ladder", include_str!("../../configs/shipped-ladder.toml")),
    ("even-levels", include_str!("../../configs/even-levels.toml")),
];

pub fn could_be_config(name: &str) -> bool {
    !name.contains(':') && Path::new(name).is_file()
        || name.ends_with(".toml")
        || CONFIGS.iter().any(|(known, _)| *known == name)
}

/// A file, or else the built-in config of that name.
pub fn load(name: &str) -> Result<Config> {
    let path = Path::new(name);
    match CONFIGS.iter().find(|(known, _)| *known == name) {
        Some((_, text)) if !path.is_file() => Config::parse(path, (*text).into()),
        None if !path.exists() && !name.contains(['.', '/', '\\']) => {
            Err(text::unknown("config", name, CONFIGS.map(|(known, _)| known)))
        }
        _ => Config::load(path),
    }
}
