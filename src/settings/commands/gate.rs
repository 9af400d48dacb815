//! `gate`

use serde_json::{Map, Value};

use super::{check, compare, diff, run};
use crate::error::{Error, Result, bad_input, require};
use crate::settings::command::{Command, FolderLayout, file_list};
use crate::settings::config::{Config, EXPECT_KEY, EXPECTATIONS_KEY, Entry, Node, NodeValue};
use crate::settings::destination::{FORCE, OUT, RESUMABLE};
use crate::settings::file_names::{JUNIT, MARKDOWN};
use crate::settings::format::{COMMAND_KEY, HEADER_KEYS};
use crate::settings::input::{Arguments, CONFIG_FLAG, CONFIG_OPERAND, Input};
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::player_tables::PLAYER_FILES;
use crate::settings::presentation::CONSOLE;
use crate::settings::reader::Reader;
use crate::settings::setting::{Form, Heading, Role, Setting};
use crate::settings::slowdown::MAX_SLOWDOWN;
use crate::settings::values::Values;
use crate::text;

pub const COMMAND: Command = Command {
    name: "gate",
    about: "Run the checks of a config, and exit with the worst of their codes",
    examples: &["gate.toml", "gate.toml --out gate --force"],
    settings: &[
        &[&CONFIG_OPERAND, &CHECKS, &PLAYER_FILES, &CONFIG_FLAG],
        &[&OUT, &FORCE],
        RESUMABLE,
        CONSOLE,
        COMPUTING,
        SOLVER,
    ],
    folder: Some(
        FolderLayout::new(|_| file_list(&[MARKDOWN, JUNIT]))
            .with_verdict()
            .made_of(stored_folders),
    ),
};

const CHECKS: Setting<String> = Setting::text("checks", Form::ConfigOnly, "Checks by name");

const CHECK_COMMANDS: [&Command; 4] = [
    &check::COMMAND,
    &diff::COMMAND,
    &compare::COMMAND,
    &run::COMMAND,
];
const MAX_CHECKS: usize = 100;
const MAX_FOLDER_CHARS: usize = 48;

// Keys that are read for a check, though its command has them under another name or not at all.
const BASELINE: &str = "baseline";
const CANDIDATE: &str = "candidate";
const SOURCES: &str = "sources";
const PLAYER: &str = "player";
const SEATS: [&str; 2] = ["south", "north"];
/// Keys that say one thing in two ways. A check's key replaces its rival at the top.
const RIVALS: [[&str; 2]; 4] = [
    ["games", "max-games"],
    [BASELINE, SOURCES],
    [CANDIDATE, SOURCES],
    [CANDIDATE, PLAYER],
];
/// What only the whole gate can be told.
const GATE_ONLY: [&str; 3] = ["out", "json", "quiet"];

pub struct GateTask {
    pub checks: Vec<CheckInput>,
}

pub struct CheckInput {
    pub name: String,
    /// The name of its subfolder.
    pub folder: String,
    pub input: Input,
}

impl GateTask {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let config = reader.config();
        let tables = config.table(CHECKS.name())?;
        require!(
            !tables.is_empty(),
            "a gate needs a config with checks, as in: kalah-lab gate gate.toml; each check is a \
             table [checks.NAME] with a command, such as command = \"compare\""
        );
        require!(
            tables.len() <= MAX_CHECKS,
            "{} has more checks than the limit of {MAX_CHECKS}; split it",
            config.name()
        );
        let flags = reader.pass_on(Role::Computes);
        let folders = folder_names(tables.iter().map(|table| table.key.as_str()));
        let mut checks = Vec::new();
        for (table, folder) in tables.iter().zip(folders) {
            checks.push(CheckInput {
                name: table.key.clone(),
                folder,
                input: CheckTable { config, table }.input(&flags)?,
            });
        }
        for key in keys_of_no_check(config, &checks) {
            require!(
                ![EXPECTATIONS_KEY, EXPECT_KEY, MAX_SLOWDOWN.name()].contains(&key),
                "no check takes {key} in {}, so it would not be checked; add a check that does, \
                 or remove it",
                config.name()
            );
            let warning = format!(
                "no check takes {key} in {}, so it is ignored",
                config.name()
            );
            reader.progress.warn(&warning);
        }
        Ok(Self { checks })
    }

    /// Stores what each check was read as. Their players' files are listed once, at the top.
    pub fn record(&self, reader: &mut Reader, resolved: Vec<Map<String, Value>>) {
        let mut tables = Map::new();
        for (check, mut table) in self.checks.iter().zip(resolved) {
            table.shift_remove(PLAYER_FILES.name());
            tables.insert(check.name.clone(), table.into());
        }
        reader.record(&CHECKS, &Value::from(tables));
    }
}

/// A sentence for a check's text that names a flag, which a gate takes only as a key.
pub fn flags_as_keys(text: &str) -> Option<String> {
    let is_in_a_flag = |symbol: char| symbol.is_ascii_lowercase() || symbol == '-';
    let words = text.split(|symbol| !is_in_a_flag(symbol));
    let is_checks = |key: &&str| CHECK_COMMANDS.iter().any(|it| takes_key(it, key));
    let mut keys = words
        .filter_map(|word| word.strip_prefix("--"))
        .filter(is_checks);
    let key = keys.find(|key| COMMAND.setting(key).is_none())?;
    Some(format!(
        "In a gate, a flag such as --{key} is the key {key} in the check's table."
    ))
}

fn stored_folders(values: &Values) -> Vec<String> {
    let tables = values.0.get(CHECKS.name()).and_then(Value::as_object);
    folder_names(tables.into_iter().flat_map(Map::keys).map(String::as_str))
}

fn folder_names<'a>(checks: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut folders = Vec::new();
    for name in checks {
        folders.push(folder_name(name, &folders));
    }
    folders
}

/// The name as far as it is safe on every system, and unlike the `earlier` folders.
fn folder_name(name: &str, earlier: &[String]) -> String {
    let is_unsafe = |symbol: char| !symbol.is_alphanumeric() && symbol != '_';
    let words: Vec<&str> = name.split(is_unsafe).filter(|it| !it.is_empty()).collect();
    let mut stem: String = words.join("-").chars().take(MAX_FOLDER_CHARS).collect();
    if stem.is_empty() {
        stem = "check".into();
    }
    let is_taken = |folder: &str| {
        let mut taken = earlier.iter().map(|folder| folder.to_lowercase());
        taken.any(|taken| taken == folder.to_lowercase())
    };
    let mut folder = stem.clone();
    for number in 2.. {
        if !is_taken(&folder) {
            break;
        }
        folder = format!("{stem}-{number}");
    }
    folder
}

fn keys_of_no_check<'a>(config: &'a Config, checks: &[CheckInput]) -> Vec<&'a str> {
    let is_read = |key: &str| {
        let is_the_gates = HEADER_KEYS.contains(&key) || COMMAND.setting(key).is_some();
        is_the_gates || checks.iter().any(|it| takes_key(it.input.command, key))
    };
    let keys = config.entries().map(|(key, _)| key);
    keys.filter(|key| !is_read(key)).collect()
}

fn takes_key(command: &Command, key: &str) -> bool {
    let is_renamed = match key {
        BASELINE => command.name == diff::COMMAND.name,
        CANDIDATE => command.name != run::COMMAND.name,
        _ => false,
    };
    let setting = command.setting(key);
    is_renamed || setting.is_some_and(|setting| setting.declaration().is_config_key)
}

/// One entry of `[checks]`.
struct CheckTable<'a> {
    config: &'a Config,
    table: &'a Entry,
}

impl CheckTable<'_> {
    fn blame(&self, offset: usize, error: Error) -> Error {
        let name = format!("{}.{}", CHECKS.name(), self.table.key);
        error.at(self.config.place(offset, &name))
    }

    fn input(&self, flags: &Arguments) -> Result<Input> {
        let Some(fields) = self.table.value.as_table() else {
            let error = bad_input!("a check is a table; write [checks.NAME] above its keys");
            return Err(self.blame(self.table.offset, error));
        };
        let is_short = text::require_short_name(&self.table.key);
        is_short.map_err(|error| error.at(self.config.place(self.table.offset, CHECKS.name())))?;
        let own = self.config.within(fields)?;
        let mut config = self.config.clone();
        for rivals in RIVALS {
            match rivals.map(|key| own.entry(key)) {
                [Some(_), None] => config.remove(rivals[1]),
                [None, Some(_)] => config.remove(rivals[0]),
                [Some(_), Some(second)] => {
                    let error = bad_input!("give only one of {}", rivals.join(" and "));
                    return Err(self.blame(second.offset, error));
                }
                [None, None] => {}
            }
        }
        config.overlay(&own);
        let command = self.command(&config)?;
        self.refuse_foreign_keys(&own, command)?;

        self.rename_players(&mut config, command)?;
        if command.name == run::COMMAND.name && config.table(EXPECTATIONS_KEY)?.is_empty() {
            let error = bad_input!(
                "a run checks only what it expects, and this one expects nothing; add a table \
                 such as expect = {{ \"outcomes.south_score\" = [0.3, 0.7] }}"
            );
            return Err(self.blame(self.table.offset, error));
        }
        config.remove(CHECKS.name());
        config.remove(OUT.name());
        if !self.is_stored() {
            // That key marks a stored config, whose files are looked for further afield.
            config.remove(COMMAND_KEY);
        }
        let mut arguments = flags.clone();
        arguments.retain(|name, _| command.setting(name).is_some() && !GATE_ONLY.contains(name));
        Ok(Input {
            command,
            arguments,
            config,
            is_stored: false,
        })
    }

    fn is_stored(&self) -> bool {
        let command = self.config.entry(COMMAND_KEY);
        command.is_some_and(|entry| entry.value.to_json() == COMMAND.name)
    }

    fn command(&self, config: &Config) -> Result<&'static Command> {
        let Some(entry) = config.entry(COMMAND_KEY) else {
            let error = bad_input!("it has no command; add one, such as command = \"compare\"");
            return Err(self.blame(self.table.offset, error));
        };
        let choose = |name: String| text::choice("check", &name, &CHECK_COMMANDS, |it| it.name);
        let command = entry.value.text().and_then(choose);
        command.map_err(|error| self.blame(entry.value.offset, error))
    }

    fn refuse_foreign_keys(&self, own: &Config, command: &Command) -> Result<()> {
        for (key, entry) in own.entries() {
            if GATE_ONLY.contains(&key) {
                let error = bad_input!("{key} is for the whole gate; move it to the top");
                return Err(self.blame(entry.offset, error));
            }
            if key != COMMAND_KEY && !takes_key(command, key) {
                let settings = command.all_settings().map(|it| it.declaration());
                let telling =
                    settings.filter(|it| it.is_config_key && it.heading < Heading::Output);
                let what = format!("key of {}", command.name);
                let error = text::unknown(&what, key, telling.map(|it| it.name));
                return Err(self.blame(entry.offset, error));
            }
        }
        Ok(())
    }

    /// Gives `diff` and `check` the baseline and the candidate under their own keys. A default in
    /// place of a forgotten player would test the wrong one.
    fn rename_players(&self, config: &mut Config, command: &Command) -> Result<()> {
        let node = |key| config.entry(key).map(|entry| entry.value.clone());
        let missing = |what: String| Err(self.blame(self.table.offset, bad_input!("{what}")));
        if command.name == run::COMMAND.name {
            let has_versions = node(CANDIDATE).is_some() || node(BASELINE).is_some();
            if has_versions && SEATS.into_iter().all(|key| node(key).is_none()) {
                return missing(format!(
                    "a run does not play the {CANDIDATE} or the {BASELINE}; name its south or its \
                     north"
                ));
            }
        } else if command.name == check::COMMAND.name {
            if let Some(player) = node(PLAYER).or_else(|| node(CANDIDATE)) {
                config.set(PLAYER, player);
            }
        } else if command.setting(SOURCES).is_none() || node(SOURCES).is_none() {
            let (Some(baseline), Some(candidate)) = (node(BASELINE), node(CANDIDATE)) else {
                return missing(format!(
                    "it needs a {BASELINE} and a {CANDIDATE}; name both"
                ));
            };
            if command.name == diff::COMMAND.name {
                let offset = baseline.offset;
                let content = NodeValue::List(vec![baseline, candidate]);
                config.set(SOURCES, Node { offset, content });
            }
        }
        Ok(())
    }
}
