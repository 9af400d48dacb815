//! Reading back what a result says of itself, in its config and in its summary.

use serde_json::{Map, Value};

use super::command::Command;
use super::commands::command_named;
use super::config::Config;
use super::format::{COMMAND_KEY, HEADER_KEYS, IDENTITY_KEY};
use super::input::{Arguments, Input};
use super::job::Job;
use super::result_settings::ResultSettings;
use super::shard::SHARD;
use crate::error::{Result, bad_input};
use crate::progress::Progress;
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
    pub fn new(config: Config) -> Result<Option<Self>> {
        let Some(entry) = config.entry(COMMAND_KEY) else {
            return Ok(None);
        };
        let command = config.parse_value(COMMAND_KEY, &entry.value, stored_command)?;
        let entries = config
            .entries()
            .filter(|(key, _)| !HEADER_KEYS.contains(key))
            .map(|(key, entry)| (key.to_owned(), entry.value.to_json()));
        let identity = config
            .entry(IDENTITY_KEY)
            .map(|entry| entry.value.to_json());
        let mut settings = ResultSettings::respelt(command, entries);
        settings.is_of_first_release = identity.is_none();
        Ok(Some(Self {
            settings,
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

    /// The job that made the result, with these flags laid over it.
    pub fn job(&self, arguments: Arguments, progress: &dyn Progress) -> Result<Job> {
        let input = Input {
            command: self.settings.command(),
            arguments,
            config: self.config.clone(),
            is_stored: true,
        };
        Job::read(&input, progress)
    }

    /// The same for the whole result, if this is a shard.
    pub fn unsharded_job(&self, arguments: Arguments, progress: &dyn Progress) -> Result<Job> {
        let mut whole = self.clone();
        whole.config.remove(SHARD.name());
        whole.job(arguments, progress)
    }
}

fn stored_command(name: &str) -> Result<&'static Command> {
    let command = command_named(name).ok();
    let with_folder = command.filter(|command| command.folder.is_some());
    with_folder.ok_or_else(|| {
        bad_input!(
            "this version writes no results of {}; change it back, or upgrade kalah-lab",
            text::quoted(name)
        )
    })
}

/// The defining settings in a summary, or `None` if it is damaged.
pub fn summary_settings(command: &str, settings: Map<String, Value>) -> Option<ResultSettings> {
    let command = stored_command(command).ok()?;
    let entries = settings
        .into_iter()
        .map(|(key, value)| (text::key(&key), value));
    Some(ResultSettings::respelt(command, entries))
}
