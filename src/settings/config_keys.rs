//! Which keys a config may have. One config may serve several commands.

use std::collections::BTreeSet;

use super::command::Command;
use super::commands::{COMMANDS, gate};
use super::config::{Config, EXPECT_KEY};
use super::format::HEADER_KEYS;
use super::input::Input;
use super::setting::{Declaration, Form, Heading, Role};
use crate::error::Result;
use crate::text;

fn known_keys() -> BTreeSet<&'static str> {
    let settings = COMMANDS.iter().flat_map(|command| command.all_settings());
    let keys = settings
        .map(|setting| setting.declaration())
        .filter(|declaration| declaration.is_config_key)
        .map(|declaration| declaration.name);
    keys.chain(HEADER_KEYS).collect()
}

pub fn refuse_unknown(config: &Config) -> Result<()> {
    let known = known_keys();
    match config.entries().find(|(key, _)| !known.contains(key)) {
        Some((key, entry)) => {
            Err(text::unknown("key", key, known).at(config.place(entry.offset, key)))
        }
        None => Ok(()),
    }
}

/// A config that was probably not meant for this command would otherwise play the defaults.
pub fn doubt(input: &Input) -> Option<String> {
    let Input {
        command, config, ..
    } = input;
    if config.path().is_none() || input.has_operands() || input.is_stored {
        return None;
    }
    let keys: Vec<&str> = config.entries().map(|(key, _)| key).collect();
    if keys.is_empty() {
        let name = config.name();
        return Some(format!("{name} holds no settings, so the defaults apply"));
    }
    let mut given = keys.iter().chain(input.arguments.keys());
    let knows_what_to_play = given.any(|key| says_what_to_play(command, key));
    let is_gate = command.name == gate::COMMAND.name;
    if knows_what_to_play || is_gate || command.folder.is_none() {
        return None;
    }
    let is_anothers = |key: &&str| COMMANDS.iter().any(|other| says_what_to_play(other, key));
    let ignored: Vec<&str> = keys.into_iter().filter(is_anothers).collect();
    (!ignored.is_empty()).then(|| {
        format!(
            "{} ignores {} in {}, so its defaults apply; is that a config for another command?",
            command.name,
            ignored.join(", "),
            config.name()
        )
    })
}

/// Whether a key is the command's own, and says more than how many games and what to expect.
fn says_what_to_play(command: &Command, key: &str) -> bool {
    let is_telling = |declaration: &Declaration| {
        declaration.heading == Heading::Own
            && declaration.role == Role::Defines
            && !matches!(declaration.form, Form::ConfigOnly | Form::Derived)
            && !declaration.picks_sample
            && declaration.name != EXPECT_KEY
    };
    let setting = command.setting(key);
    setting.is_some_and(|setting| is_telling(setting.declaration()))
}
