//! Finding a config by its name. Those in `configs/` are built in, so that an installed binary
//! needs no repository.

use std::path::Path;

use super::file::Config;
use crate::error::{Result, require};
use crate::settings::file_names::CONFIG;
use crate::text;

macro_rules! built_in {
    ($name:literal) => {
        (
            $name,
            include_str!(concat!("../../../configs/", $name, ".toml")),
        )
    };
}

const BUILT_IN: [(&str, &str); 4] = [
    built_in!("strategy-page"),
    built_in!("million-games"),
    built_in!("shipped-ladder"),
    built_in!("even-levels"),
];

fn built_in_text(name: &str) -> Option<&'static str> {
    let found = BUILT_IN.into_iter().find(|(known, _)| *known == name);
    found.map(|(_, text)| text)
}

/// For a word that could also be a player.
pub fn could_be_config(name: &str) -> bool {
    // A colon is a player's, unless it is that of a Windows drive.
    let path = Path::new(name);
    let is_file = (path.is_absolute() || !name.contains(':')) && path.is_file();
    is_file || name.ends_with(".toml") || built_in_text(name).is_some()
}

/// A file, the built-in config of that name, or a result's folder.
pub fn load(name: &str) -> Result<Config> {
    let path = Path::new(name);
    if let Some(text) = built_in_text(name).filter(|_| !path.is_file()) {
        return Config::parse(path, text.into());
    }
    if path.join(CONFIG).is_file() {
        return Config::load(&path.join(CONFIG));
    }
    let is_bare_word = !path.exists() && !name.contains(['.', '/', '\\']);
    if is_bare_word {
        require!(
            text::switch(name).is_err(),
            "{name:?} is no config; a switch takes its value after =, as in --gzip={name}"
        );
        let known = BUILT_IN.map(|(known, _)| known);
        let unknown = text::unknown("built-in config", name, known);
        return Err(unknown.at(format!("there is no file or folder {name}")));
    }
    Config::load(path)
}
