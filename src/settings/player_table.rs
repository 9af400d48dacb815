//! Reading one entry of a config's `[players]`.

use serde_json::{Map, Value};

use super::config::{Config, Entry, Node, NodeValue, PLAYERS_KEY, field};
use crate::error::{Error, Result, bad_input, require};
use crate::player::{
    DEVICE_KEY, Device, Dir, External, Player, Program, Roster, RunOptions, SourceFile,
    Surroundings,
};
use crate::text;

/// Says where to look for a file that is named at an offset.
type SurroundingsAt<'a> = &'a dyn Fn(usize) -> Surroundings;

/// A table of keys, or a spec.
pub struct PlayerTable<'a> {
    pub config: &'a Config,
    pub entry: &'a Entry,
}

impl PlayerTable<'_> {
    const EXTERNAL_KEYS: [&'static str; 8] = [
        "js",
        "cmd",
        "params",
        "files",
        "dir",
        "restart",
        "freeze-clock",
        DEVICE_KEY,
    ];

    fn name(&self) -> String {
        format!("{PLAYERS_KEY}.{}", self.entry.key)
    }

    pub fn blame_name(&self, error: Error) -> Error {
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

    pub fn player(&self, roster: &Roster, at: SurroundingsAt) -> Result<Player> {
        let value = &self.entry.value;
        let fields = match &value.content {
            NodeValue::Table(fields) => fields,
            NodeValue::Text(_) => {
                let parse = |spec: &str| roster.parse(spec, &at(value.offset));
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
            (None, None) => self.built_in(roster, fields, at),
            (Some(program), None) | (None, Some(program)) => self.external(fields, program, at),
            (Some(_), Some(_)) => Err(self.blame_name(either_js_or_cmd())),
        }
    }

    fn built_in(&self, roster: &Roster, fields: &[Entry], at: SurroundingsAt) -> Result<Player> {
        let mut player = match field(fields, "base") {
            Some(base) => self.parse_field(base, |spec| roster.parse(spec, &at(base.offset)))?,
            None => roster.default_base(),
        };
        // A device needs the budget, wherever that stands.
        let mut fields = Vec::from_iter(fields);
        fields.sort_by_key(|field| text::key(&field.key) == DEVICE_KEY);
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

    fn external(&self, fields: &[Entry], program: &Entry, at: SurroundingsAt) -> Result<Player> {
        let is_unknown = |field: &&Entry| !Self::EXTERNAL_KEYS.contains(&&*text::key(&field.key));
        if let Some(unknown) = fields.iter().find(is_unknown) {
            let error = bad_input!(
                "unknown key {:?}; an external player has js or cmd, files, dir, restart, \
                 freeze-clock, device, and its own keys under params",
                text::key(&unknown.key)
            );
            return Err(self.blame(unknown.offset, unknown, error));
        }
        let params = match field(fields, "params") {
            Some(params) => self.params(params)?,
            None => Map::new(),
        };
        let switch = |key| field(fields, key).map(|it| self.parse_field(it, text::switch));
        let dir_entry = field(fields, "dir");
        let dir_name = dir_entry.map(|entry| self.dir(entry, at)).transpose()?;
        let dir = dir_entry.zip(dir_name.as_deref()).map(|(entry, name)| Dir {
            name,
            surroundings: at(entry.offset),
        });
        let device = field(fields, DEVICE_KEY).map(|it| self.parse_field(it, Device::parse));
        let options = RunOptions {
            device: device.transpose()?,
            freeze_clock: switch("freeze-clock").transpose()?.unwrap_or(false),
            restart: switch("restart").transpose()?,
        };
        let surroundings = at(program.offset);
        let mut external = parse_program(program)
            .and_then(|program| External::new(program, params, options, dir, &surroundings))
            .map_err(|error| self.blame(program.value.offset, program, error))?;
        if let Some(files) = field(fields, "files") {
            let name = format!("{}.{}", self.name(), files.key);
            for pattern in files.value.list_entries() {
                let cover = |pattern: &str| external.cover(pattern, &at(files.offset));
                self.config.parse_value(&name, pattern, cover)?;
            }
        }
        Ok(Player::external("", external))
    }

    /// It is looked for here too, so that an error points at it.
    fn dir(&self, entry: &Entry, at: SurroundingsAt) -> Result<String> {
        self.parse_field(entry, |name| {
            require!(!name.trim().is_empty(), "it is empty; name a folder");
            SourceFile::find_folder(Some(name), None, &at(entry.offset))?;
            Ok(name.to_owned())
        })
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
