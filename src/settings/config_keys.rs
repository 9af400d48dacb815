//! Which keys a config may have. One config may serve several commands.

use std::collections::BTreeSet;

use super::command::{CommandList, CommandSpec};
use super::config::EXPECT_KEY;
use super::format::HEADER_KEYS;
use super::input::Input;
use super::setting::{Declaration, Form, Heading, Role};
use crate::error::{Result, require};
use crate::progress::Progress;
use crate::text;

fn known_keys(commands: CommandList) -> BTreeSet<&'static str> {
    let settings = commands.iter().flat_map(|command| command.all_settings());
    let keys = settings
        .map(|setting| setting.declaration())
        .filter(|declaration| declaration.is_config_key)
        .map(|declaration| declaration.name);
    keys.chain(HEADER_KEYS).collect()
}

pub fn refuse_unknown(input: &Input) -> Result<()> {
    let config = &input.config;
    let known = known_keys(input.commands);
    match config.entries().find(|(key, _)| !known.contains(key)) {
        Some((key, entry)) => {
            Err(text::unknown("key", key, known).at(config.place(entry.offset, key)))
        }
        None => Ok(()),
    }
}

/// A config that was probably not meant for this command would otherwise play the defaults.
pub fn refuse_another_commands(input: &Input, progress: &dyn Progress) -> Result<()> {
    let Input {
        command, config, ..
    } = input;
    if config.path().is_none() || input.has_operands() || input.is_stored {
        return Ok(());
    }
    let keys: Vec<&str> = config.entries().map(|(key, _)| key).collect();
    let mut given = keys.iter().chain(input.arguments.keys());
    let knows_what_to_play = given.any(|key| says_what_to_play(command, key));
    if knows_what_to_play || command.has_parts() || command.folder.is_none() {
        return Ok(());
    }
    require!(
        !keys.is_empty(),
        "{} holds no settings; restore it, or leave it out to play the defaults",
        config.name()
    );
    let is_anothers = |key: &&str| {
        input
            .commands
            .iter()
            .any(|other| says_what_to_play(other, key))
    };
    let ignored: Vec<&str> = keys.iter().copied().filter(is_anothers).collect();
    if ignored.is_empty() {
        return Ok(());
    }
    let cause = format!(
        "{} ignores {} in {} and plays its defaults",
        command.name,
        ignored.join(", "),
        config.name()
    );
    require!(
        keys.iter().any(|key| command.setting(key).is_some()),
        "{cause}; give that config to the command that it is for"
    );
    progress.warn(&format!("{cause}; is that config for another command?"));
    Ok(())
}

/// Whether a key is the command's own, and says more than how many games and what to expect.
fn says_what_to_play(command: &CommandSpec, key: &str) -> bool {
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
