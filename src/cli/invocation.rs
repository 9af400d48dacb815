//! One call of a command: its operands, and its flags laid over its config.

use std::cell::Cell;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use clap::ArgMatches;
use serde_json::Value;

use super::console::Console;
use super::flags::{CONFIG_ONLY, Takes};
use super::machine::Machine;
use super::parser::{OPERANDS, Operands, Spec};
use super::{built_in, commands};
use crate::arena::Setup;
use crate::error::{Result, require};
use crate::store::{Config, Dialect, Settings};
use crate::text;

#[derive(Clone)]
pub struct Invocation {
    pub command: &'static str,
    pub config: Config,
    pub operands: Vec<String>,
    pub console: Arc<Console>,
    pub machine: Machine,
    pub json: bool,
    /// Whether there is work on disk to resume.
    pub has_folder: Cell<bool>,
}

impl Invocation {
    pub fn new(spec: &Spec, matches: &ArgMatches) -> Result<Self> {
        let texts = |id: &str| {
            matches
                .try_get_many::<String>(id)
                .ok()
                .flatten()
                .into_iter()
                .flatten()
                .cloned()
                .collect::<Vec<_>>()
        };
        let mut operands = texts(OPERANDS);
        let names_config = spec.operands == Operands::Config
            || spec.name == "ladder"
                && matches!(&operands[..], [only] if built_in::could_be_config(only));
        let name = texts("config")
            .pop()
            .or_else(|| operands.pop_if(|_| names_config));
        let mut config =
            name.map_or_else(|| Ok(Config::default()), |name| built_in::load(&name))?;
        refuse_unknown_keys(&config)?;
        for (_, flag) in spec.flags() {
            let given: Option<Value> = match flag.takes {
                Takes::Nothing | Takes::One(_) => texts(flag.name).pop().map(Value::from),
                Takes::Many(_) => Some(texts(flag.name))
                    .filter(|values| !values.is_empty())
                    .map(Value::from),
            };
            given
                .into_iter()
                .for_each(|value| config.set_flag(flag.name, value));
        }
        let console = Arc::new(Console::new(config.switch("quiet")?));
        if let Some(doubt) = doubt_about(&config, spec).filter(|_| operands.is_empty()) {
            console.warn(&doubt);
        }
        Ok(Self {
            command: spec.name,
            machine: Machine::read(&config, console.clone())?,
            json: config.switch("json")?,
            config,
            operands,
            console,
            has_folder: Cell::new(false),
        })
    }

    /// The same call, as if it had named a stored config.
    pub fn over(&self, stored: &Config) -> Self {
        Self {
            config: self.config.with_file(stored),
            ..self.clone()
        }
    }

    /// The operands, or else the config's list under `key`.
    pub fn operands_or(&self, key: &str) -> Result<Vec<String>> {
        if self.operands.is_empty() {
            self.config.list(key, |text| Ok(text.into()))
        } else {
            Ok(self.operands.clone())
        }
    }

    /// [`Self::operands_or`] for files and folders, each in one spelling.
    pub fn sources(&self) -> Result<Vec<String>> {
        let spell = |name: String| {
            let parts = Path::new(&name)
                .components()
                .filter(|part| *part != Component::CurDir);
            let path: PathBuf = parts.collect();
            if path.as_os_str().is_empty() {
                name
            } else {
                path.to_string_lossy().into_owned()
            }
        };
        Ok(self
            .operands_or("sources")?
            .into_iter()
            .map(spell)
            .collect())
    }

    /// A file or folder from [`Self::operands_or`].
    pub fn operand_path(&self, name: &str) -> PathBuf {
        if self.operands.is_empty() {
            self.config.find(name)
        } else {
            name.into()
        }
    }

    pub fn dialect(&self) -> Result<Dialect> {
        self.config
            .get_or("csv-dialect", Dialect::default().name(), Dialect::parse)
    }

    /// Adds the settings that all studies share to a command's own.
    pub fn complete(&self, settings: &mut Settings, setup: &Setup) -> Result<()> {
        settings.set_setup(setup);
        for stored in self
            .config
            .value("files")
            .and_then(Value::as_array)
            .into_iter()
            .flatten()
        {
            if settings.files().iter().any(|file| {
                file["name"] == stored["name"] && file["fingerprint"] != stored["fingerprint"]
            }) {
                self.console.warn(&format!(
                    "{} has changed since the config was written, so the games may differ",
                    stored["name"]
                ));
            }
        }
        for key in ["clock", "freeze-clock"] {
            settings.set(key, self.config.switch(key)?.then_some(true));
        }
        settings.set("csv-dialect", self.dialect()?.name());
        Ok(())
    }

    pub fn games(&self, key: &str, default: &str, setup: &Setup) -> Result<u64> {
        self.config.get_or(key, default, |text| {
            text::integer(text, 1..=setup.generator.max_games())
        })
    }

    /// A number of games that are played in seat-swapped pairs.
    pub fn paired_games(&self, key: &str, default: &str, setup: &Setup) -> Result<u64> {
        let games = self.games(key, default, setup)?;
        require!(
            games.is_multiple_of(2),
            "{}: games come in pairs with the seats swapped; use an even number, such as {}",
            self.config.place(&[key]),
            games + 1
        );
        Ok(games)
    }
}

/// One config may serve several commands, so a key of any command is known.
fn refuse_unknown_keys(config: &Config) -> Result<()> {
    let flags = commands::ALL
        .iter()
        .flat_map(|spec| spec.flags())
        .map(|(_, flag)| flag.name)
        .filter(|name| *name != "config");
    let known: std::collections::BTreeSet<&str> = flags.chain(CONFIG_ONLY).collect();
    match config
        .values()
        .keys()
        .find(|key| !known.contains(key.as_str()))
    {
        Some(key) => Err(text::unknown("key", key, known).at(config.place(&[key]))),
        None => Ok(()),
    }
}

/// A config that was probably not meant for this command would otherwise play the defaults.
fn doubt_about(config: &Config, spec: &Spec) -> Option<String> {
    let (name, keys) = (config.path()?.display(), config.values().keys());
    if config.values().is_empty() {
        return Some(format!("{name} holds no settings, so the defaults apply"));
    }
    let says_what_to_play = |spec: &Spec, key: &str| {
        key == spec.name
            || key != "games"
                && key != "expect"
                && spec.own_flags.iter().any(|flag| flag.name == key)
    };
    let is_set = |key: &&str| config.value(key).is_some();
    let mut ours = spec
        .own_flags
        .iter()
        .map(|flag| flag.name)
        .chain([spec.name])
        .filter(is_set);
    if spec.name == "hint" || ours.any(|key| says_what_to_play(spec, key)) {
        return None;
    }
    let theirs = keys.filter(|key| {
        commands::ALL
            .iter()
            .any(|other| says_what_to_play(other, key))
    });
    let theirs: Vec<&str> = theirs.map(String::as_str).collect();
    (!theirs.is_empty()).then(|| {
        format!(
            "{} ignores {} in {name}, so its defaults apply; is that a config for another command?",
            spec.name,
            theirs.join(", ")
        )
    })
}
