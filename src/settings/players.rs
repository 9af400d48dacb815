//! The settings about players, and the players that a command may name.

use serde_json::{Map, Value};

use super::config::{Config, Node};
use super::format::{FORMAT, FORMAT_KEY};
use super::player_table::PlayerTable;
use super::player_tables::{self, CLOCK_KEY, PLAYER_FILES, PLAYER_TABLES};
use super::reader::{Origin, Reader};
use super::result_settings::ResultSettings;
use super::setting::{Form, Group, Heading, Setting};
use crate::error::{Result, bad_input, require};
use crate::game::{RuleKey, Rules};
use crate::player::{DEVICE_KEY, Device, Kind, Player, Roster, SourceFile, Surroundings};
use crate::progress::Progress;

pub const PLAYERS: Group = &[
    &DEVICE,
    &CLOCK,
    &FREEZE_CLOCK,
    &PLAYER_TABLES,
    &PLAYER_FILES,
];

/// A gate fills it in.
pub const LEVEL_PLACEHOLDER: &str = "{level}";

/// For a command that is about one player.
pub const PLAYER_OPERAND: Setting<String> = Setting::text(
    "player",
    Form::Operand("PLAYER"),
    "js:FILE, cmd:COMMAND or a name from the config",
);

pub const DEVICE: Setting<Device> = Setting::new(
    DEVICE_KEY,
    Form::Value("DEVICE"),
    "Spend time budgets as on a laptop, phone or slow-phone, or at so many positions a second",
    Device::parse,
)
.under(Heading::Players);

const CLOCK: Setting<bool> = Setting::switch(
    CLOCK_KEY,
    "Apply the built-in levels' time budgets, as on a laptop",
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
pub struct Players<'a> {
    roster: Roster,
    config: &'a Config,
    /// Each with its offset in the config.
    known_files: Vec<(usize, SourceFile)>,
    is_stored: bool,
    freeze_clock: bool,
    device: Option<Device>,
}

impl<'a> Players<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let config = reader.config();
        let device = reader.optional(&DEVICE)?;
        let mut players = Self {
            known_files: known_files(config)?,
            freeze_clock: reader.get(&FREEZE_CLOCK)?,
            roster: Roster::new(reader.get(&CLOCK)?, device),
            device,
            config,
            is_stored: reader.input.is_stored,
        };
        for entry in config.table(PLAYER_TABLES.name())? {
            let table = PlayerTable { config, entry };
            let surroundings_at = |offset| players.surroundings(Origin::Config(offset));
            let player = table.player(&players.roster, &surroundings_at)?;
            let is_stored = config.is_stored_at(entry.offset);
            let defined = players.roster.define(&entry.key, &player, is_stored);
            defined.map_err(|error| table.blame_name(error))?;
        }
        Ok(players)
    }

    pub fn parse(&self, spec: &str, origin: Origin) -> Result<Player> {
        let player = self.roster.parse(spec, &self.surroundings(origin))?;
        let table = player.definition().map(|(_, table)| table.to_string());
        require!(
            !format!("{player}{}", table.unwrap_or_default()).contains(LEVEL_PLACEHOLDER),
            "{player} has {LEVEL_PLACEHOLDER}, which only a gate fills in; name the level itself"
        );
        Ok(player)
    }

    /// A file that the command line names is in the working folder.
    fn surroundings(&self, origin: Origin) -> Surroundings {
        let mut surroundings = Surroundings {
            freeze_clock: self.freeze_clock,
            device: self.device,
            ..Surroundings::default()
        };
        if let Origin::Config(offset) = origin {
            let config = self.config.path_at(offset);
            let known = self.known_files.iter();
            let of_this_config = known.filter(|(at, _)| self.config.path_at(*at) == config);
            surroundings.known_files = of_this_config.map(|(_, file)| file.clone()).collect();
            surroundings.config = Some(config.into());
            surroundings.takes_known_files_on_trust = self.is_stored;
        }
        surroundings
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

fn known_files(config: &Config) -> Result<Vec<(usize, SourceFile)>> {
    let Some(entry) = config.entry(PLAYER_FILES.name()) else {
        return Ok(Vec::new());
    };
    let read = |node: &Node| {
        let file = serde_json::from_value(node.to_json()).map_err(|error| {
            bad_input!("{error}; a list of a player's files belongs in its table, [players.NAME]")
                .at(config.place(entry.offset, &entry.key))
        })?;
        Ok((node.offset, file))
    };
    entry.value.list_entries().iter().map(read).collect()
}

/// A config's own player may lack a budget, and would seem to have played on the device.
pub fn warn_of_missing_budgets(reader: &Reader) {
    let lacks_budget = |player: &&Player| {
        player.definition().is_some()
            && matches!(player.kind, Kind::Search(_))
            && !player.has_budget()
    };
    if reader.is_given(&DEVICE) && !reader.input.is_stored {
        for player in reader.players().iter().filter(lacks_budget) {
            reader.progress.warn(&format!(
                "{player} has no time budget, so the device does not affect it; give it budget-ms"
            ));
        }
    }
}

/// Compares the files that a job found with those that its config remembers.
pub fn warn_of_changed_files(config: &Config, settings: &ResultSettings, progress: &dyn Progress) {
    for (_, known) in known_files(config).unwrap_or_default() {
        let has_changed = |file: &SourceFile| file.name == known.name && !file.is_still(&known);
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
        let always = [RuleKey::Stones, RuleKey::EmptyCapture];
        for key in always
            .into_iter()
            .chain(rules.keys_that_differ(Rules::default()))
        {
            config.insert(key.name().into(), rules.value(key));
        }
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
