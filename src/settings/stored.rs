//! Reading back what a result says of itself, in its config and in its summary.

use serde_json::{Map, Value};

use super::command::{CommandList, CommandSpec};
use super::config::Config;
use super::format::{COMMAND_KEY, HEADER_KEYS, IDENTITY_KEY};
use super::input::{Arguments, Input};
use super::result_settings::ResultSettings;
use super::shard::SHARD;
use crate::error::{Result, bad_input};
use crate::text;

/// A config that this program wrote.
#[derive(Clone)]
pub struct StoredConfig {
    config: Config,
    pub settings: ResultSettings,
    /// That of the settings when the config was written. The first release kept none.
    pub identity: Option<String>,
}

impl StoredConfig {
    /// `None` for any other config.
    pub fn new(config: Config, commands: CommandList) -> Result<Option<Self>> {
        let Some(entry) = config.entry(COMMAND_KEY) else {
            return Ok(None);
        };
        let command = config.parse_value(COMMAND_KEY, &entry.value, |name| {
            stored_command(name, commands)
        })?;
        let entries = config
            .entries()
            .filter(|(key, _)| !HEADER_KEYS.contains(key))
            .map(|(key, entry)| (key.to_owned(), entry.value.to_json()));
        let identity = config
            .entry(IDENTITY_KEY)
            .map(|entry| entry.value.to_json());
        Ok(Some(Self {
            settings: ResultSettings::respelt(commands, command, entries),
            identity: identity.map(|identity| text::key(&text::plain(&identity))),
            config,
        }))
    }

    pub fn into_config(self) -> Config {
        self.config
    }

    /// Those that somebody has added, one a line.
    pub fn comments(&self) -> String {
        self.config.comments().map(|it| format!("{it}\n")).collect()
    }

    /// The input that made the result, with these flags laid over it.
    pub fn input(&self, arguments: Arguments) -> Input {
        Input {
            commands: self.settings.commands(),
            command: self.settings.command(),
            arguments,
            config: self.config.clone(),
            is_stored: true,
        }
    }

    /// The same for the whole result, if this is a shard.
    pub fn unsharded_input(&self, arguments: Arguments) -> Input {
        let mut input = self.input(arguments);
        input.config.remove(SHARD.name());
        input
    }
}

fn stored_command(name: &str, commands: CommandList) -> Result<&'static CommandSpec> {
    let command = commands.named(name).ok();
    let with_folder = command.filter(|command| command.folder.is_some());
    with_folder.ok_or_else(|| {
        bad_input!(
            "this version writes no results of {}; change it back, or upgrade kalah-lab",
            text::quoted(name)
        )
    })
}

/// The defining settings in a summary, or `None` if it is damaged.
pub fn summary_settings(
    command: &str,
    settings: Map<String, Value>,
    commands: CommandList,
) -> Option<ResultSettings> {
    let command = stored_command(command, commands).ok()?;
    let entries = settings
        .into_iter()
        .map(|(key, value)| (text::key(&key), value));
    Some(ResultSettings::respelt(commands, command, entries))
}
