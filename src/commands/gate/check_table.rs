//! From an entry of `[checks]` to the input of its command.

use super::levels::{LEVELS_KEY, for_each_level};
use crate::error::{Error, Result, bad_input};
use crate::settings::config::{EXPECTATIONS_KEY, Entry, Node, NodeValue};
use crate::settings::setting::Role;
use crate::settings::{Arguments, COMMAND_KEY, CommandSpec, Config, Heading, Input, OUT};
use crate::text;

pub const CHECKS_KEY: &str = "checks";

const AUDIT: &str = "audit";
const CHECK: &str = "check";
const DIFF: &str = "diff";
const RUN: &str = "run";
const CHECK_COMMANDS: [&str; 5] = [CHECK, DIFF, "compare", RUN, AUDIT];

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

pub fn takes_key(command: &CommandSpec, key: &str) -> bool {
    let is_renamed = match key {
        BASELINE => command.name == DIFF,
        CANDIDATE => command.name != RUN,
        _ => false,
    };
    let setting = command.setting(key);
    is_renamed || setting.is_some_and(|setting| setting.declaration().is_config_key)
}

/// A sentence for a check's text that names a flag, which a gate takes only as a key.
pub fn flags_as_keys(text: &str, check: &CommandSpec, gate: &CommandSpec) -> Option<String> {
    let is_in_a_flag = |symbol: char| symbol.is_ascii_lowercase() || symbol == '-';
    let words = text.split(|symbol| !is_in_a_flag(symbol));
    let mut flags = words.filter_map(|word| word.strip_prefix("--"));
    let key = flags.find(|key| takes_key(check, key) && gate.setting(key).is_none())?;
    Some(format!(
        "In a gate, a flag goes into the check's table as a key: for --{key}, write {key} = ... there."
    ))
}

pub struct NamedInput {
    pub name: String,
    pub has_level: bool,
    pub input: Input,
}

/// One entry of `[checks]`.
pub struct CheckTable<'a> {
    pub gate: &'a Input,
    pub config: &'a Config,
    pub table: &'a Entry,
}

impl CheckTable<'_> {
    fn blame(&self, offset: usize, error: Error) -> Error {
        let name = format!("{}.{}", CHECKS_KEY, self.table.key);
        error.at(self.config.place(offset, &name))
    }

    /// One for each level that it is about.
    pub fn inputs(&self, flags: &Arguments) -> Result<Vec<NamedInput>> {
        let Some(fields) = self.table.value.as_table() else {
            let error = bad_input!("a check is a table; write [checks.NAME] above its keys");
            return Err(self.blame(self.table.offset, error));
        };
        let is_short = text::require_short_name(&self.table.key);
        is_short.map_err(|error| error.at(self.config.place(self.table.offset, CHECKS_KEY)))?;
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

        let mut inputs = Vec::new();
        for (level, config) in for_each_level(config, |key| takes_key(command, key))? {
            let suffix = level.as_ref().map(|level| format!("-{level}"));
            inputs.push(NamedInput {
                name: self.table.key.clone() + &suffix.unwrap_or_default(),
                has_level: level.is_some(),
                input: self.input(config, command, flags)?,
            });
        }
        Ok(inputs)
    }

    fn input(
        &self,
        mut config: Config,
        command: &'static CommandSpec,
        flags: &Arguments,
    ) -> Result<Input> {
        self.rename_players(&mut config, command)?;
        self.require_expectations(&config, command)?;
        config.remove(CHECKS_KEY);
        config.remove(OUT.name());
        if !self.is_stored() {
            // That key marks a stored config, whose files are looked for further afield.
            config.remove(COMMAND_KEY);
        }
        let mut arguments = flags.clone();
        arguments.retain(|name, _| command.setting(name).is_some() && !GATE_ONLY.contains(name));
        Ok(Input {
            commands: self.gate.commands,
            command,
            arguments,
            config,
            is_stored: false,
        })
    }

    fn require_expectations(&self, config: &Config, command: &CommandSpec) -> Result<()> {
        let (what, example) = match command.name {
            RUN => ("a run", "\"outcomes.south_score\" = [0.3, 0.7]"),
            AUDIT => ("an audit", "\"rote.south.win_rate\" = [0, 0.5]"),
            _ => return Ok(()),
        };
        if !config.table(EXPECTATIONS_KEY)?.is_empty() {
            return Ok(());
        }
        let error = bad_input!(
            "{what} checks only what it expects, and this one expects nothing; add a table such \
             as expect = {{ {example} }}"
        );
        Err(self.blame(self.table.offset, error))
    }

    fn is_stored(&self) -> bool {
        let command = self.config.entry(COMMAND_KEY);
        command.is_some_and(|entry| entry.value.to_json() == self.gate.command.name)
    }

    fn command(&self, config: &Config) -> Result<&'static CommandSpec> {
        let Some(entry) = config.entry(COMMAND_KEY) else {
            let error = bad_input!("it has no command; add one, such as command = \"compare\"");
            return Err(self.blame(self.table.offset, error));
        };
        let choose = |name: String| {
            let name = text::choice("check", &name, &CHECK_COMMANDS, |name| name)?;
            self.gate.commands.named(name)
        };
        let command = entry.value.text().and_then(choose);
        command.map_err(|error| self.blame(entry.value.offset, error))
    }

    fn refuse_foreign_keys(&self, own: &Config, command: &CommandSpec) -> Result<()> {
        for (key, entry) in own.entries() {
            if GATE_ONLY.contains(&key) {
                let error = bad_input!("{key} is for the whole gate; move it to the top");
                return Err(self.blame(entry.offset, error));
            }
            if ![COMMAND_KEY, LEVELS_KEY].contains(&key) && !takes_key(command, key) {
                let settings = command.all_settings().map(|it| it.declaration());
                let telling = settings.filter(|it| {
                    it.is_config_key && it.heading < Heading::Output && it.role != Role::Computes
                });
                let what = format!("key of {}", command.name);
                let error = text::unknown(&what, key, telling.map(|it| it.name));
                return Err(self.blame(entry.offset, error));
            }
        }
        Ok(())
    }

    /// Gives `diff`, `check` and `audit` the baseline and the candidate under their own keys. A default in
    /// place of a forgotten player would test the wrong one.
    fn rename_players(&self, config: &mut Config, command: &CommandSpec) -> Result<()> {
        let node = |key| config.entry(key).map(|entry| entry.value.clone());
        let missing = |what: String| Err(self.blame(self.table.offset, bad_input!("{what}")));
        if command.name == RUN {
            let has_versions = node(CANDIDATE).is_some() || node(BASELINE).is_some();
            if has_versions && SEATS.into_iter().all(|key| node(key).is_none()) {
                return missing(format!(
                    "a run does not play the {CANDIDATE} or the {BASELINE}; name its south or its \
                     north"
                ));
            }
        } else if [CHECK, AUDIT].contains(&command.name) {
            if let Some(player) = node(PLAYER).or_else(|| node(CANDIDATE)) {
                config.set(PLAYER, player);
            }
        } else if command.setting(SOURCES).is_none() || node(SOURCES).is_none() {
            let (Some(baseline), Some(candidate)) = (node(BASELINE), node(CANDIDATE)) else {
                return missing(format!(
                    "it needs a {BASELINE} and a {CANDIDATE}; name both"
                ));
            };
            if command.name == DIFF {
                let offset = baseline.offset;
                let content = NodeValue::List(vec![baseline, candidate]);
                config.set(SOURCES, Node { offset, content });
            }
        }
        Ok(())
    }
}
