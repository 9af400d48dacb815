//! An external player: its program, its parameters and its files.

use std::path::PathBuf;

use serde_json::{Map, Number, Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::launch::{Executable, Launch};
use super::node::{Clock, machine_rate};
use super::program::{Dir, Located, Program};
use super::sources::{SourceFile, Surroundings};
use crate::error::{Result, bad_input, require};
use crate::player::device::{DEVICE_KEY, Device};
use crate::text;

/// What a player's table says of how its program is run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunOptions {
    pub freeze_clock: bool,
    /// It overrides a frozen clock.
    pub device: Option<Device>,
    /// Whether each game gets a fresh process. By default it does if the player keeps state.
    pub restart: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct External {
    pub(super) program: Program,
    pub options: RunOptions,
    pub(super) dir: Option<String>,
    pub(super) launch: Launch,
    pub params: Map<String, Value>,
    pub files: Vec<SourceFile>,
    /// An index of `files`.
    main_file: usize,
}

impl External {
    pub fn new(
        program: Program,
        params: Map<String, Value>,
        mut options: RunOptions,
        dir: Option<Dir>,
        surroundings: &Surroundings,
    ) -> Result<Self> {
        options.freeze_clock |= surroundings.freeze_clock;
        let clock = if options.freeze_clock {
            Clock::Frozen
        } else {
            Clock::Running
        };
        let Located {
            launch,
            files,
            main_file,
        } = program.locate(dir.as_ref(), clock, surroundings)?;
        let device = options.device.or(surroundings.device);
        let mut external = Self {
            program,
            options,
            dir: dir.map(|dir| dir.name.into()),
            launch,
            params,
            files,
            main_file,
        };
        if let Some(device) = device {
            external.put_on(device)?;
        }
        Ok(external)
    }

    pub fn put_on(&mut self, device: Device) -> Result<()> {
        require!(
            self.launch.is_module() || self.budget_ms().is_some(),
            "a command gets a device's speed only through its time budget, and it has none; give \
             it a table with params = {{ budget_ms = 160 }}"
        );
        self.options.device = Some(device);
        self.options.freeze_clock = false;
        self.set_clock(Clock::On(device));
        Ok(())
    }

    /// The parameter that is its time budget, in any spelling.
    fn budget_ms(&self) -> Option<(&str, f64)> {
        let is_budget = |key: &str| text::key(key).replace('-', "") == "budgetms";
        let (key, value) = self.params.iter().find(|(key, _)| is_budget(key))?;
        Some((key, value.as_f64()?))
    }

    /// We cannot reach a command's clock, so it is told the time that the same work takes here.
    pub(super) fn told_params(&self) -> Result<Map<String, Value>> {
        let mut params = self.params.clone();
        let device = self.options.device.filter(|_| !self.launch.is_module());
        if let Some((device, (key, budget))) = device.zip(self.budget_ms()) {
            let scaled = budget * device.rate() / machine_rate()?;
            params[key] = (scaled.round() as u64).max(1).into();
        }
        Ok(params)
    }

    /// Its own, and the device.
    pub fn parameters(&self) -> Map<String, Value> {
        let mut parameters = self.params.clone();
        if let Some(device) = self.options.device {
            parameters.entry(DEVICE_KEY).or_insert(device.to_value());
        }
        parameters
    }

    /// Its module, script or program, under which a result lists all that it loads.
    pub fn main_file(&self) -> &SourceFile {
        &self.files[self.main_file]
    }

    /// The same for all sets of parameters.
    pub(super) fn program_key(&self) -> u64 {
        xxh3_64(format!("{:?} {:?}", self.launch, self.options).as_bytes())
    }

    pub(super) fn key(&self) -> u64 {
        xxh3_64(format!("{} {:?}", self.program_key(), self.params).as_bytes())
    }

    /// Makes the files that match a pattern part of the player.
    pub fn cover(&mut self, pattern: &str, surroundings: &Surroundings) -> Result<()> {
        let Some(files) = SourceFile::find_matching(pattern, surroundings)? else {
            return Err(bad_input!(
                "no file matches {}; write a path from the config's folder, such as src/**/*.py",
                text::quoted(pattern)
            ));
        };
        self.files.push(files);
        Ok(())
    }

    /// Whatever a command's words lead to, such as its weights.
    pub fn named_paths(&self) -> Vec<PathBuf> {
        let mut paths = self.launch.resolved_words();
        paths.retain(|path| path.is_absolute() && path.is_file());
        paths
    }

    pub fn shares_program_with(&self, other: &Self) -> bool {
        self.launch == other.launch && self.options == other.options
    }

    /// `None` for a program whose clock is out of our reach.
    pub fn clock(&self) -> Option<Clock> {
        self.launch.clock()
    }

    pub fn set_clock(&mut self, wanted: Clock) {
        if let Executable::Node { clock, .. } = &mut self.launch.executable {
            *clock = wanted;
        }
    }

    /// For a command that stores no result.
    pub fn set_dir(&mut self, dir: &str) -> Result<()> {
        let folder = SourceFile::find_folder(Some(dir), None, &Surroundings::default())?;
        self.launch.folder = folder.real_folder();
        self.dir = Some(dir.into());
        Ok(())
    }

    /// The table that defines this player in a config.
    pub fn config_table(&self) -> Map<String, Value> {
        let mut table = Map::new();
        match &self.program {
            Program::Js(file) => table.insert("js".into(), json!(file)),
            Program::Command(words) => table.insert("cmd".into(), json!(words)),
        };
        if self.launch.freezes_clock() {
            table.insert("freeze-clock".into(), true.into());
        }
        if let Some(device) = self.options.device {
            table.insert(DEVICE_KEY.into(), device.to_value());
        }
        if let Some(dir) = &self.dir {
            table.insert("dir".into(), json!(dir));
        }
        if let Some(restart) = self.options.restart {
            table.insert("restart".into(), restart.into());
        }
        let patterns: Vec<&str> = self.files.iter().filter_map(SourceFile::pattern).collect();
        if !patterns.is_empty() {
            table.insert("files".into(), json!(patterns));
        }
        table.insert("params".into(), self.params.clone().into());
        table
    }

    /// Sets a parameter, and gives the value as a spec spells it.
    pub fn set(&mut self, key: &str, value: &str) -> Result<String> {
        require!(!key.is_empty(), "a parameter needs a name; write key=value");
        let value = value.trim();
        if key == DEVICE_KEY && !self.params.contains_key(key) && Device::is_meant_by(value) {
            let device = Device::parse(value)?;
            self.put_on(device)?;
            return Ok(device.to_string());
        }
        self.params.insert(key.into(), parameter_value(value));
        Ok(value.into())
    }
}

/// A number, a boolean, or else a string.
fn parameter_value(text: &str) -> Value {
    match serde_json::from_str(text) {
        Ok(value @ (Value::Number(_) | Value::Bool(_))) => value,
        _ => loosely_written_number(text).unwrap_or_else(|| text.into()),
    }
}

/// Such as `.5` or `+2`, which JSON lacks. Digits alone, such as `007`, stay text.
fn loosely_written_number(text: &str) -> Option<Value> {
    if let Some(whole) = text.strip_prefix('+').and_then(|it| it.parse::<u64>().ok()) {
        return Some(whole.into());
    }
    let number = text.parse().ok().filter(|_| text.contains(['.', '+']))?;
    Number::from_f64(number).map(Value::Number)
}
