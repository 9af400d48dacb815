//! The settings about players, and a config's `[players]`.

use serde_json::{Map, Value};

use super::config::{Config, Entry, Node, NodeValue, field};
use super::format::{FORMAT, FORMAT_KEY};
use super::player_tables::{self, PLAYER_FILES, PLAYER_TABLES};
use super::reader::{Origin, Reader};
use super::result_settings::ResultSettings;
use super::setting::{Form, Group, Heading, Setting};
use super::setup::{EMPTY_CAPTURE, STONES};
use crate::error::{Error, Result, bad_input};
use crate::game::Rules;
use crate::player::{Player, Program, Roster, SourceFile, Surroundings};
use crate::progress::Progress;
use crate::text;

pub const PLAYERS: Group = &[&CLOCK, &FREEZE_CLOCK, &PLAYER_TABLES, &PLAYER_FILES];

/// For a command that is about one player.
pub const PLAYER_OPERAND: Setting<String> = Setting::text(
    "player",
    Form::Operand("PLAYER"),
    "js:FILE, cmd:COMMAND or a name from the config",
);

const CLOCK: Setting<bool> = Setting::switch(
    "clock",
    "Apply the levels' own time budgets; the result is then not reproducible",
)
.under(Heading::Players)
.unstored_at_default();

const FREEZE_CLOCK: Setting<bool> = Setting::switch(
    "freeze-clock",
    "Stop Date and performance.now for js: players",
)
.under(Heading::Players)
.unstored_at_default();

/// The players that a command may name.
pub struct Players(Roster);

impl Players {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let config = reader.config();
        let surroundings = Surroundings {
            config: config.path().map(Into::into),
            known_files: known_files(config)?,
            takes_known_files_on_trust: reader.input.is_stored,
            freeze_clock: reader.get(&FREEZE_CLOCK)?,
        };
        let mut roster = Roster::new(reader.get(&CLOCK)?, surroundings);
        for entry in config.table(PLAYER_TABLES.name())? {
            let table = PlayerTable { config, entry };
            let player = table.player(&roster)?;
            let defined = roster.define(&entry.key, &player);
            defined.map_err(|error| table.blame_name(error))?;
        }
        Ok(Self(roster))
    }

    pub fn parse(&self, spec: &str, origin: Origin) -> Result<Player> {
        match origin {
            Origin::Argument => self.0.parse_argument(spec),
            Origin::Config | Origin::Default => self.0.parse(spec),
        }
    }

    pub fn get(&self, reader: &mut Reader, setting: &Setting<String>) -> Result<Player> {
        reader.get_with(setting, |spec, origin| self.parse(&spec, origin))
    }

    pub fn optional(
        &self,
        reader: &mut Reader,
        setting: &Setting<String>,
    ) -> Result<Option<Player>> {
        reader.optional_with(setting, |spec, origin| self.parse(&spec, origin))
    }
}

fn known_files(config: &Config) -> Result<Vec<SourceFile>> {
    let Some(entry) = config.entry(PLAYER_FILES.name()) else {
        return Ok(Vec::new());
    };
    serde_json::from_value(entry.value.to_json()).map_err(|error| {
        bad_input!("{error}; a list of a player's files belongs in its table, [players.NAME]")
            .at(config.place(entry.offset, &entry.key))
    })
}

/// Compares the files that a job found with those that its config remembers.
pub fn warn_of_changed_files(config: &Config, settings: &ResultSettings, progress: &dyn Progress) {
    for known in known_files(config).unwrap_or_default() {
        let has_changed =
            |file: &Value| file["name"] == known.name && file["fingerprint"] != known.fingerprint;
        if settings.player_files().iter().any(has_changed) {
            progress.warn(&format!(
                "{} has changed since the config was written, so the games may differ",
                Value::from(known.name)
            ));
        }
    }
}

/// A config that defines these players under these names, and lists them under `list_key`.
pub fn players_config(
    players: &[(String, &Player)],
    rules: Rules,
    list_key: &str,
) -> Result<String> {
    let mut config = Map::new();
    config.insert(FORMAT_KEY.into(), FORMAT.into());
    if rules != Rules::default() {
        config.insert(STONES.name().into(), rules.stones().into());
        config.insert(EMPTY_CAPTURE.name().into(), rules.empty_capture().into());
    }
    for (name, player) in players {
        player_tables::describe(&mut config, player);
        player_tables::describe(&mut config, &player.named(name));
    }
    if players.len() > 1 {
        let names = players.iter().map(|(name, _)| name.as_str());
        config.insert(list_key.into(), names.collect());
    }
    player_tables::to_toml(&config)
}

/// One entry of `[players]`: a table of keys, or a spec.
struct PlayerTable<'a> {
    config: &'a Config,
    entry: &'a Entry,
}

impl PlayerTable<'_> {
    const EXTERNAL_KEYS: [&'static str; 5] = ["js", "cmd", "params", "files", "freeze-clock"];

    fn name(&self) -> String {
        format!("{}.{}", PLAYER_TABLES.name(), self.entry.key)
    }

    fn blame_name(&self, error: Error) -> Error {
        error.at(self.config.place(self.entry.offset, &self.name()))
    }

    fn blame(&self, offset: usize, field: &Entry, error: Error) -> Error {
        let name = format!("{}.{}", self.name(), field.key);
        error.at(self.config.place(offset, &name))
    }

    fn parse_field<T>(&self, field: &Entry, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let parsed = field.value.text().and_then(|text| parse(&text));
        parsed.map_err(|error| self.blame(field.value.offset, field, error))
    }

    fn player(&self, roster: &Roster) -> Result<Player> {
        let value = &self.entry.value;
        let fields = match &value.content {
            NodeValue::Table(fields) => fields,
            NodeValue::Text(_) => {
                let parse = |spec: &str| roster.parse(spec);
                return self.config.parse_value(&self.name(), value, parse);
            }
            _ => {
                return Err(self.blame_name(bad_input!(
                    "a player is a table of keys or a spec, such as \"medium:depth=5\""
                )));
            }
        };
        let config = self.config;
        config.require_distinct(fields, |field| text::key(&field.key))?;
        match (field(fields, "js"), field(fields, "cmd")) {
            (None, None) => self.built_in(roster, fields),
            (Some(program), None) | (None, Some(program)) => self.external(roster, fields, program),
            (Some(_), Some(_)) => Err(self.blame_name(either_js_or_cmd())),
        }
    }

    fn built_in(&self, roster: &Roster, fields: &[Entry]) -> Result<Player> {
        let mut player = match field(fields, "base") {
            Some(base) => self.parse_field(base, |spec| roster.parse(spec))?,
            None => Roster::default_base(),
        };
        for field in fields {
            let key = text::key(&field.key);
            if key == "base" {
                continue;
            }
            let known = player.require_key(&key);
            known.map_err(|error| self.blame(field.offset, field, error))?;
            let value = self.parse_field(field, |value| Ok(value.to_owned()))?;
            // This error names the key itself.
            let place = || self.config.place(field.value.offset, &self.name());
            player = player
                .with(&key, &value)
                .map_err(|error| error.at(place()))?;
        }
        Ok(player)
    }

    fn external(&self, roster: &Roster, fields: &[Entry], program: &Entry) -> Result<Player> {
        let is_unknown = |field: &&Entry| !Self::EXTERNAL_KEYS.contains(&&*text::key(&field.key));
        if let Some(unknown) = fields.iter().find(is_unknown) {
            let error = bad_input!(
                "unknown key {:?}; an external player has js or cmd, files, freeze-clock, and \
                 its own keys under params",
                text::key(&unknown.key)
            );
            return Err(self.blame(unknown.offset, unknown, error));
        }
        let params = match field(fields, "params") {
            Some(params) => self.params(params)?,
            None => Map::new(),
        };
        let freeze_clock = match field(fields, "freeze-clock") {
            Some(switch) => self.parse_field(switch, text::switch)?,
            None => false,
        };
        let mut player = parse_program(program)
            .and_then(|program| roster.external(program, params, freeze_clock))
            .map_err(|error| self.blame(program.value.offset, program, error))?;
        if let Some(files) = field(fields, "files") {
            let name = format!("{}.{}", self.name(), files.key);
            for pattern in files.value.list_entries() {
                let cover = |pattern: &str| roster.cover(&mut player, pattern);
                self.config.parse_value(&name, pattern, cover)?;
            }
        }
        Ok(player)
    }

    fn params(&self, field: &Entry) -> Result<Map<String, Value>> {
        let Some(params) = field.value.as_table() else {
            let error = bad_input!("params must be a table, such as {{ depth = 6 }}");
            return Err(self.blame(field.value.offset, field, error));
        };
        if let Some(null) = field.value.find_null() {
            let error = bad_input!("a stored config cannot hold null; leave that value out");
            return Err(self.blame(null.offset, field, error));
        }
        Ok(params.iter().map(Entry::to_json).collect())
    }
}

fn parse_program(field: &Entry) -> Result<Program> {
    let word = |node: &Node| text::plain(&node.to_json());
    match (text::key(&field.key).as_str(), &field.value.content) {
        ("js", NodeValue::Text(file)) => Ok(Program::Js(file.clone())),
        ("cmd", NodeValue::Text(line)) => Program::parse_command(line),
        ("cmd", NodeValue::List(words)) => Ok(Program::Command(words.iter().map(word).collect())),
        _ => Err(either_js_or_cmd()),
    }
}

fn either_js_or_cmd() -> Error {
    bad_input!("give either js = \"ai.js\" or cmd = [\"program\", \"argument\"]")
}
