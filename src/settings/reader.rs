//! Reading settings: a flag first, then the config, then the default.
//!
//! Whatever is read is recorded, so no setting can shape a job and be missing from its identity.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use serde_json::{Map, Value};

use super::config::{Config, EXPECTATIONS_KEY, Entry, NodeValue};
use super::input::{Arguments, Input};
use super::player_tables;
use super::setting::{AnySetting, Form, Role, Setting};
use super::storable::Storable;
use crate::error::{Error, Result, bad_input, require};
use crate::player::{Player, SourceFile};
use crate::progress::Progress;
use crate::text;

/// Where a value came from, which decides where a file that it names is looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Argument,
    /// At this offset.
    Config(usize),
    Default,
}

impl Origin {
    pub fn is_stored(self, config: &Config) -> bool {
        matches!(self, Self::Config(offset) if config.is_stored_at(offset))
    }
}

/// Who gave a setting its value. Each overrides those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Giver {
    Nobody,
    ResumedWork,
    Config,
    Argument,
}

pub struct Reader<'a> {
    pub input: &'a Input,
    pub progress: &'a dyn Progress,
    asked_for: HashSet<&'static str>,
    recorded: HashMap<&'static str, Recorded>,
    /// The files and folders that the settings name for reading.
    pub inputs: Vec<PathBuf>,
    /// Those of the players of any parts.
    pub player_files: Vec<SourceFile>,
    /// Whether these are other games than those that the expectations were written for.
    pub sample_is_changed: bool,
    /// What a default folder is called, unless it is named after the config.
    pub folder_name: String,
}

struct Recorded {
    value: Value,
    players: Vec<Player>,
}

impl<'a> Reader<'a> {
    pub fn new(input: &'a Input, progress: &'a dyn Progress) -> Self {
        Self {
            input,
            progress,
            asked_for: HashSet::new(),
            recorded: HashMap::new(),
            inputs: input.config.paths(),
            player_files: Vec::new(),
            sample_is_changed: false,
            folder_name: input.command.name.into(),
        }
    }

    pub fn config(&self) -> &'a Config {
        &self.input.config
    }

    fn arguments<T>(&self, setting: &Setting<T>) -> Option<&'a [String]> {
        self.input.arguments.get(setting.name()).map(Vec::as_slice)
    }

    /// One config may serve several commands, so each sees only its own keys.
    fn entry<T>(&self, setting: &Setting<T>) -> Option<&'a Entry> {
        let applies = setting.declaration.is_config_key && self.input.command.takes(setting);
        self.config().entry(setting.name()).filter(|_| applies)
    }

    pub fn is_argument<T>(&self, setting: &Setting<T>) -> bool {
        self.arguments(setting).is_some()
    }

    pub fn is_given<T>(&self, setting: &Setting<T>) -> bool {
        self.is_argument(setting) || self.entry(setting).is_some()
    }

    pub fn giver<T>(&self, setting: &Setting<T>) -> Giver {
        self.giver_of(setting.name(), self.entry(setting))
    }

    fn giver_of(&self, name: &str, entry: Option<&Entry>) -> Giver {
        match entry {
            _ if self.input.arguments.contains_key(name) => Giver::Argument,
            Some(entry) if self.config().is_inherited(entry) => Giver::ResumedWork,
            Some(_) => Giver::Config,
            None => Giver::Nobody,
        }
    }

    /// Whether `one` holds, of two settings that exclude each other for this `reason`. A flag for
    /// either overrides a config's other.
    pub fn prefers<T>(&self, one: &Setting<T>, other: &Setting<T>, reason: &str) -> Result<bool> {
        if self.is_given(one) && self.giver(one) == self.giver(other) {
            return Err(self.blame(one, bad_input!("{reason}; give only one")));
        }
        Ok(self.giver(one) > self.giver(other))
    }

    /// Whether its value is a config's list.
    pub fn is_list<T>(&self, setting: &Setting<T>) -> bool {
        let is_list = |entry: &Entry| matches!(entry.value.content, NodeValue::List(_));
        !self.is_argument(setting) && self.entry(setting).is_some_and(is_list)
    }

    /// Puts the place where a setting was given in front of an error.
    pub fn blame<T>(&self, setting: &Setting<T>, error: Error) -> Error {
        match self.entry(setting) {
            Some(entry) if !self.is_argument(setting) => {
                error.at(self.config().place(entry.value.offset, setting.name()))
            }
            _ if setting.declaration.form.is_operand() => error,
            _ => error.at(format!("--{}", setting.name())),
        }
    }

    /// Where a file that a setting names is.
    pub fn path(config: &Config, name: &str, origin: Origin) -> PathBuf {
        match origin {
            Origin::Config(offset) => config.find(name, offset),
            Origin::Argument | Origin::Default => name.into(),
        }
    }

    pub fn get<T: Storable>(&mut self, setting: &Setting<T>) -> Result<T> {
        self.get_with(setting, |value, _| Ok(value))
    }

    /// For a setting that has no default.
    pub fn optional<T: Storable>(&mut self, setting: &Setting<T>) -> Result<Option<T>> {
        self.optional_with(setting, |value, _| Ok(value))
    }

    /// [`Self::get`] with a second step, for what depends on other settings.
    pub fn get_with<T: Storable, U: Storable>(
        &mut self,
        setting: &Setting<T>,
        finish: impl FnOnce(T, Origin) -> Result<U>,
    ) -> Result<U> {
        let value = self.optional_with(setting, finish)?;
        value.ok_or_else(|| self.blame(setting, bad_input!("it is missing; add it")))
    }

    /// [`Self::optional`] with a second step, for what depends on other settings.
    pub fn optional_with<T: Storable, U: Storable>(
        &mut self,
        setting: &Setting<T>,
        finish: impl FnOnce(T, Origin) -> Result<U>,
    ) -> Result<Option<U>> {
        let value = self.unstored_with(setting, finish)?;
        if let Some(value) = &value {
            self.record(setting, value);
        }
        Ok(value)
    }

    /// [`Self::optional_with`] for a command that stores no result.
    pub fn unstored_with<T: Storable, U>(
        &mut self,
        setting: &Setting<T>,
        finish: impl FnOnce(T, Origin) -> Result<U>,
    ) -> Result<Option<U>> {
        self.asked_for.insert(setting.name());
        let finished = match self.single(setting) {
            Ok(Some((value, origin))) => finish(value, origin).map(Some),
            Ok(None) => Ok(None),
            Err(error) => Err(error),
        };
        finished.map_err(|error| self.blame(setting, error))
    }

    fn single<T: Storable>(&mut self, setting: &Setting<T>) -> Result<Option<(T, Origin)>> {
        let found = match self.arguments(setting) {
            Some(arguments) => Some((self.argument(setting, arguments)?, Origin::Argument)),
            None => Self::entry_or_default(setting, self.entry(setting))?,
        };
        if let Some((value, _)) = found.as_ref().filter(|_| setting.declaration.picks_sample) {
            self.sample_is_changed |= match Self::entry_or_default(setting, self.expected(setting))
            {
                Ok(Some((expected, _))) => expected.to_stored() != value.to_stored(),
                Ok(None) => false,
                Err(_) => true,
            };
        }
        Ok(found)
    }

    /// The setting's entry in the config that the expectations come from.
    fn expected<T>(&self, setting: &Setting<T>) -> Option<&'a Entry> {
        let config = self.config();
        let expectations = config.entry(EXPECTATIONS_KEY);
        if expectations.is_some_and(|table| config.is_inherited(table)) {
            return config.inherited_entry(setting.name());
        }
        self.entry(setting).filter(|it| !config.is_inherited(it))
    }

    fn argument<T>(&self, setting: &Setting<T>, arguments: &[String]) -> Result<T> {
        if let Form::Operand(placeholder) = setting.declaration.form
            && let Some(unused) = arguments.get(1)
        {
            return Err(bad_input!(
                "{} takes one {placeholder}, so it cannot use {}; remove that",
                self.input.command.name,
                text::quoted(unused)
            ));
        }
        (setting.parse)(arguments.last().map_or("", String::as_str))
    }

    fn entry_or_default<T>(
        setting: &Setting<T>,
        entry: Option<&Entry>,
    ) -> Result<Option<(T, Origin)>> {
        if let Some(entry) = entry {
            let value = (setting.parse)(&entry.value.text()?)?;
            return Ok(Some((value, Origin::Config(entry.value.offset))));
        }
        Ok(setting.default.map(|default| (default(), Origin::Default)))
    }

    /// Every entry of a setting that takes several.
    pub fn list<U: Storable>(
        &mut self,
        setting: &Setting<String>,
        mut parse: impl FnMut(&str, Origin) -> Result<U>,
    ) -> Result<Vec<U>> {
        self.asked_for.insert(setting.name());
        let mut entries = Vec::new();
        if let Some(arguments) = self.arguments(setting) {
            for text in arguments {
                let entry = parse(text, Origin::Argument);
                entries.push(entry.map_err(|error| self.blame(setting, error))?);
            }
        } else if let Some(entry) = self.entry(setting) {
            for node in entry.value.list_entries() {
                let parse = |text: &str| parse(text, Origin::Config(node.offset));
                entries.push(self.config().parse_value(setting.name(), node, parse)?);
            }
        }
        if let Some(default) = setting.default.filter(|_| entries.is_empty()) {
            for text in default().split(' ') {
                entries.push(parse(text, Origin::Default)?);
            }
        }
        if !entries.is_empty() {
            self.record(setting, &entries);
        }
        Ok(entries)
    }

    /// Gives a setting the value that the command worked out for it.
    pub fn record<T>(&mut self, setting: &Setting<T>, value: &impl Storable) {
        let recorded = Recorded {
            value: value.to_stored(),
            players: value.players().into_iter().cloned().collect(),
        };
        self.recorded.insert(setting.name(), recorded);
    }

    /// The flags of a role, for another reader to read.
    pub fn pass_on(&mut self, role: Role) -> Arguments {
        let mut passed = self.input.arguments.clone();
        passed.retain(|name, _| self.role(name) == Some(role));
        self.asked_for.extend(passed.keys());
        passed
    }

    fn role(&self, name: &str) -> Option<Role> {
        Some(self.input.command.setting(name)?.declaration().role)
    }

    /// Refuses these flags. `condition` says when, as in "with --levels".
    pub fn refuse_flags(&self, settings: &[&dyn AnySetting], condition: &str) -> Result<()> {
        for name in settings.iter().map(|setting| setting.declaration().name) {
            require!(
                !self.input.arguments.contains_key(name),
                "--{name} has no meaning {condition}; remove it"
            );
        }
        Ok(())
    }

    /// [`Self::refuse_flags`], for flags that do no harm.
    pub fn warn_of_flags(&self, settings: &[&dyn AnySetting], condition: &str) {
        if let Err(refusal) = self.refuse_flags(settings, condition) {
            self.progress.warn(&refusal.to_string());
        }
    }

    /// Names every flag that was meant to shape the result, and that nothing has read.
    pub fn warn_of_unread_flags(&self) {
        for name in self.input.arguments.keys() {
            if self.role(name) != Some(Role::Computes) && !self.asked_for.contains(name) {
                let warning = format!("--{name} has no meaning here, and is ignored");
                self.progress.warn(&warning);
            }
        }
    }

    /// All that the settings name.
    pub fn players(&self) -> Vec<Player> {
        let settings = self.input.command.all_settings();
        let recorded = settings.filter_map(|it| self.recorded.get(it.declaration().name));
        let mut players: Vec<Player> = recorded.flat_map(|it| it.players.clone()).collect();
        players.dedup();
        players
    }

    /// What has been read, in the order of the command's declarations.
    pub(super) fn stored_values(&self) -> Map<String, Value> {
        let mut values = Map::new();
        for setting in self.input.command.all_settings() {
            let name = setting.declaration().name;
            let Some(recorded) = self.recorded.get(name) else {
                continue;
            };
            if setting.is_stored(&recorded.value) {
                values.insert(name.into(), recorded.value.clone());
            }
            for player in &recorded.players {
                player_tables::describe(&mut values, player);
            }
        }
        values
    }

    /// The settings that shape the result's files, and that nobody gave.
    pub(super) fn defaulted_forms(&self) -> Vec<&'static str> {
        let declarations = self
            .input
            .command
            .all_settings()
            .map(AnySetting::declaration);
        let forms = declarations.filter(|it| it.role == Role::Presents);
        let mut names: Vec<&str> = forms.map(|it| it.name).collect();
        names.retain(|name| self.giver_of(name, self.config().entry(name)) == Giver::Nobody);
        names
    }
}
