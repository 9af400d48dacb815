//! The settings that a result is stored with, and what follows from their declarations.

use serde_json::{Map, Value};

use super::command::{CommandList, CommandSpec};
use super::config::{EXPECT_KEY, EXPECTATIONS_KEY};
use super::definition::{Definition, Difference};
use super::expectations::EXPECTATIONS;
use super::file_names::{
    ANSWERS, CHECKSUMS, CONFIG, GAMES, PLAYER_NOTES, REPORT, SUMMARY, SUMMARY_TABLE, TIMING,
    UNEDITED_CONFIG,
};
use super::format::{COMMAND_KEY, FORMAT, FORMAT_KEY, IDENTITY_KEY};
use super::player_tables;
use super::presentation::{CSV_DIALECT, Dialect};
use super::reader::Reader;
use super::setting::{Declaration, Role, Setting};
use super::shard::{SHARD, Shard};
use super::slowdown::MAX_SLOWDOWN;
use super::storable::Storable;
use super::values::Values;
use crate::error::Result;
use crate::game::{RuleKey, Rules};
use crate::player::SourceFile;
use crate::text::{plain, shell_word};

/// Of an identity, in the name of a default folder.
const SHORT_HASH_DIGITS: usize = 8;

#[derive(Clone)]
pub struct ResultSettings {
    commands: CommandList,
    command: &'static CommandSpec,
    pub(super) values: Values,
    /// Files that such a result has today, but that an older release did not write.
    pub unwritten_files: Vec<&'static str>,
    /// The players' files as a job found them, which the values lack the locations of.
    found_files: Vec<SourceFile>,
    /// The settings that shape its files, and that nobody gave.
    defaulted_forms: Vec<&'static str>,
}

/// How much of two results has to agree.
#[derive(Clone, Copy)]
pub enum Agreement {
    /// For a finished result, which is played again or copied, and so can be shown in another way.
    Definition,
    /// For unfinished files, which go on in the form that they began in.
    DefinitionAndFiles,
}

impl ResultSettings {
    /// All that the reader has read.
    pub fn of(reader: &Reader) -> Self {
        let input = reader.input;
        let mut settings = Self::new(input.commands, input.command, reader.stored_values());
        settings.defaulted_forms = reader.defaulted_forms();
        for file in &reader.player_files {
            settings.add_player_file(file);
        }
        settings
    }

    fn new(
        commands: CommandList,
        command: &'static CommandSpec,
        values: Map<String, Value>,
    ) -> Self {
        Self {
            commands,
            command,
            values: Values(values),
            unwritten_files: Vec::new(),
            found_files: Vec::new(),
            defaulted_forms: Vec::new(),
        }
    }

    /// From a file, in which another spelling of a value is no other value.
    pub(super) fn respelt(
        commands: CommandList,
        command: &'static CommandSpec,
        entries: impl IntoIterator<Item = (String, Value)>,
    ) -> Self {
        let mut values = Map::new();
        for (key, mut value) in entries {
            if let Some(setting) = command.setting(&key) {
                if !value.is_array() && !value.is_object() {
                    value = setting.stored_form(&plain(&value)).unwrap_or(value);
                }
                if !setting.is_stored(&value) {
                    continue;
                }
            }
            values.insert(key, value);
        }
        Self::new(commands, command, values)
    }

    pub fn command(&self) -> &'static CommandSpec {
        self.command
    }

    pub fn commands(&self) -> CommandList {
        self.commands
    }

    pub fn dialect(&self) -> Dialect {
        self.values.get(&CSV_DIALECT).unwrap_or_default()
    }

    /// Adds what only the work can find out.
    pub fn add<T>(&mut self, setting: &Setting<T>, value: &impl Storable) {
        self.values
            .0
            .insert(setting.name().into(), value.to_stored());
    }

    pub fn value<T>(&self, setting: &Setting<T>) -> Option<&Value> {
        self.values.0.get(setting.name())
    }

    pub fn rules(&self) -> Rules {
        let with_stored = |rules: Rules, key: RuleKey| match self.values.0.get(key.name()) {
            Some(value) => rules.with_value(key, &crate::text::plain(value)),
            None => Ok(rules),
        };
        let mut keys = RuleKey::ALL.into_iter();
        keys.try_fold(Rules::default(), with_stored)
            .unwrap_or_default()
    }

    pub fn add_player_file(&mut self, file: &SourceFile) {
        player_tables::add_file(&mut self.values.0, file);
        self.found_files.push(file.clone());
    }

    /// Each where it was found, or else where it was stored to be.
    pub fn player_files(&self) -> Vec<SourceFile> {
        let located = |file: SourceFile| {
            let mut located = file.as_recorded();
            if let Some(found) = self.found_files.iter().find(|it| it.is_same_as(&file)) {
                located.location = found.location.clone();
            }
            located
        };
        player_tables::files(&self.values.0)
            .into_iter()
            .map(located)
            .collect()
    }

    /// Whether it knows what its external players load. The first two releases did not.
    pub fn knows_loaded_files(&self) -> bool {
        let files = player_tables::files(&self.values.0);
        files.iter().any(|file| file.loads.is_some())
    }

    /// With its players' files in the form that `stored` has them in. If its players are trusted,
    /// they load what those of `stored` did.
    pub fn comparable_with(&self, stored: &Self, trusts_players: bool) -> Self {
        let mut comparable = self.clone();
        if !self.knows_loaded_files() {
            return comparable;
        }
        let mut files = self.player_files();
        if !stored.knows_loaded_files() {
            files = files.iter().filter_map(SourceFile::in_older_form).collect();
            player_tables::forget_later_keys(&mut comparable.values.0);
        } else if trusts_players {
            let stored_files = stored.player_files();
            for file in &mut files {
                if let Some(then) = stored_files.iter().find(|it| it.name == file.name) {
                    file.loads = then.loads.clone();
                }
            }
        }
        player_tables::set_files(&mut comparable.values.0, &files);
        comparable
    }

    pub fn shard(&self) -> Option<Shard> {
        self.values.get(&SHARD)
    }

    pub(super) fn declaration(&self, key: &str) -> Option<&'static Declaration> {
        Some(self.command.setting(key)?.declaration())
    }

    /// A key that the command does not know may define the result, for all that we can tell.
    fn role(&self, key: &str) -> Role {
        self.declaration(key)
            .map_or(Role::Defines, |declaration| declaration.role)
    }

    fn part(&self, agreement: Agreement) -> Definition {
        let roles: &[Role] = match agreement {
            Agreement::Definition => &[Role::Defines],
            Agreement::DefinitionAndFiles => &[Role::Defines, Role::Presents],
        };
        let mut settings = self.values.0.clone();
        settings.retain(|key, _| roles.contains(&self.role(key)));
        Definition::new(self.command.name, settings)
    }

    pub fn definition(&self) -> Definition {
        self.part(Agreement::Definition)
    }

    /// Of the whole result, if this is a shard.
    pub fn unsharded_definition(&self) -> Definition {
        self.definition().without(SHARD.name())
    }

    /// Whether the two have the same games, but for how many.
    pub fn differs_only_in_size(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|settings| match settings.size() {
            Some((key, _)) => settings.definition().without(key),
            None => settings.definition(),
        });
        ours.differences(&theirs).is_empty()
    }

    pub fn identity(&self) -> String {
        self.definition().identity()
    }

    /// For the name of a folder. All shards of a result share it.
    pub fn short_hash(&self) -> String {
        self.unsharded_definition().identity()[..SHORT_HASH_DIGITS].into()
    }

    /// The setting that an extension would raise, and its value.
    pub fn size(&self) -> Option<(&str, u64)> {
        let can_grow = |key: &str| self.declaration(key).is_some_and(|found| found.can_grow);
        let (key, value) = self.values.0.iter().find(|(key, _)| can_grow(key))?;
        Some((key, value.as_u64()?))
    }

    pub fn differences(&self, other: &Self, agreement: Agreement) -> Vec<Difference> {
        self.part(agreement).differences(&other.part(agreement))
    }

    /// What keeps this result from being the beginning of `longer`, or all of it.
    pub fn obstacles_to_extending(&self, longer: &Self, agreement: Agreement) -> Vec<Difference> {
        let Some(key) = self.grown_setting(longer) else {
            return self.differences(longer, agreement);
        };
        let ours = self.part(agreement).without(key);
        ours.differences(&longer.part(agreement).without(key))
    }

    fn grown_setting(&self, longer: &Self) -> Option<&str> {
        let (key, size) = self.size()?;
        let (longer_key, longer_size) = longer.size()?;
        // More games would move a shard's boundaries.
        let has_grown = key == longer_key && size < longer_size && self.shard().is_none();
        has_grown.then_some(key)
    }

    /// Every file of the result, finished or not. The summary comes first and the config last.
    pub fn files(&self) -> Vec<String> {
        let mut files = vec![SUMMARY.into(), SUMMARY_TABLE.into(), REPORT.into()];
        files.extend(self.own_files());
        files.extend(self.keeps_answers().then(|| ANSWERS.into()));
        files.extend(self.keeps_notes().then(|| PLAYER_NOTES.into()));
        files.extend(self.keeps_times().then(|| TIMING.into()));
        files.retain(|name| !self.unwritten_files.contains(&name.as_str()));
        files.push(CHECKSUMS.into());
        files.push(UNEDITED_CONFIG.into());
        files.push(CONFIG.into());
        files
    }

    fn own_files(&self) -> Vec<String> {
        let layout = self.command.folder.as_ref();
        layout.map_or_else(Vec::new, |layout| (layout.files)(&self.values))
    }

    /// A file of `stored` that this lacks only because a setting was not given again, and the flag
    /// that gives it.
    pub fn forgotten_file(&self, stored: &Self) -> Option<(String, String)> {
        let mut remembering = self.clone();
        let mut flags = Vec::new();
        for &name in &self.defaulted_forms {
            let Some(value) = stored.values.0.get(name) else {
                continue;
            };
            if remembering
                .values
                .0
                .insert(name.into(), value.clone())
                .as_ref()
                != Some(value)
            {
                flags.push(format!("--{name}={}", shell_word(&plain(value))));
            }
        }
        let [ours, theirs] = [self, stored].map(Self::files);
        let mut remembered = remembering.files().into_iter();
        let file = remembered.find(|name| theirs.contains(name) && !ours.contains(name))?;
        Some((file, flags.join(" ")))
    }

    /// Whether its reports say that something passed or failed.
    pub fn has_verdict(&self) -> bool {
        let layout = self.command.folder.as_ref();
        layout.is_some_and(|layout| layout.has_verdict) || self.values.has(&EXPECTATIONS)
    }

    /// The subfolders whose verdicts make up its own.
    pub fn parts(&self) -> Vec<String> {
        let parts = self.command.folder.as_ref().and_then(|layout| layout.parts);
        parts.map_or_else(Vec::new, |parts| parts(&self.values))
    }

    pub fn keeps_games(&self) -> bool {
        self.own_files().iter().any(|name| name == GAMES)
    }

    /// Whether it keeps a sample of its external players' moves: in place of games, or so that
    /// shards can be compared.
    pub fn keeps_answers(&self) -> bool {
        let needs_them = !self.keeps_games() || self.shard().is_some();
        needs_them && player_tables::has_external(&self.values.0)
    }

    pub fn has_time_budget(&self) -> bool {
        player_tables::has_time_budget(&self.values.0)
    }

    pub fn keeps_notes(&self) -> bool {
        self.knows_loaded_files() || self.has_time_budget()
    }

    /// Whether anybody would want to know how long its players took.
    pub fn keeps_times(&self) -> bool {
        player_tables::has_external(&self.values.0) || self.values.has(&MAX_SLOWDOWN)
    }

    /// The text of `config.toml`.
    pub fn to_toml(&self) -> Result<String> {
        let mut config = Map::new();
        config.insert(FORMAT_KEY.into(), FORMAT.into());
        config.insert(COMMAND_KEY.into(), self.command.name.into());
        config.insert(IDENTITY_KEY.into(), self.identity().into());
        let short_name_is_free = !self.values.0.contains_key(EXPECT_KEY);
        for (key, value) in &self.values.0 {
            let is_shortened = key == EXPECTATIONS_KEY && short_name_is_free;
            let key = if is_shortened { EXPECT_KEY } else { key };
            config.insert(key.into(), value.clone());
        }
        player_tables::to_toml(&config)
    }

    /// The command and its settings.
    pub fn to_table(&self) -> Map<String, Value> {
        let mut table = Map::new();
        table.insert(COMMAND_KEY.into(), self.command.name.into());
        table.extend(self.values.0.clone());
        table
    }

    /// The definition for JSON documents, whose keys have underscores.
    pub fn to_json(&self) -> Value {
        let mut document = Map::new();
        for (key, value) in self.definition().settings() {
            document.insert(key.replace('-', "_"), self.json_value(key, value));
        }
        document.into()
    }

    /// A value as JSON documents have it.
    pub fn json_value(&self, key: &str, value: &Value) -> Value {
        match self.declaration(key) {
            Some(declaration) if declaration.is_text_in_json => plain(value).into(),
            _ => value.clone(),
        }
    }
}
