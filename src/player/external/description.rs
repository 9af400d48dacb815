//! An external player: its program, its parameters and its files.

use serde_json::{Map, Number, Value, json};

use super::launch::{Clock, Launch, Program};
use super::sources::{SourceFile, Surroundings};
use crate::error::{Result, bad_input, require};
use crate::text;

#[derive(Clone, Debug, PartialEq)]
pub struct External {
    program: Program,
    pub(super) launch: Launch,
    pub params: Map<String, Value>,
    /// Its `files` list.
    patterns: Vec<String>,
    pub files: Vec<SourceFile>,
}

impl External {
    pub fn new(
        program: Program,
        params: Map<String, Value>,
        freeze_clock: bool,
        surroundings: &Surroundings,
    ) -> Result<Self> {
        let (launch, files) = program.locate(freeze_clock, surroundings)?;
        Ok(Self {
            program,
            launch,
            params,
            patterns: Vec::new(),
            files,
        })
    }

    /// Makes the files that match a pattern part of the player.
    pub fn cover(&mut self, pattern: &str, surroundings: &Surroundings) -> Result<()> {
        let Some(files) = SourceFile::find_matching(pattern, surroundings)? else {
            return Err(bad_input!(
                "no file matches {}; write a path from the config's folder, such as src/**/*.py",
                text::quoted(pattern)
            ));
        };
        self.patterns.push(pattern.into());
        self.files.push(files);
        Ok(())
    }

    pub fn shares_program_with(&self, other: &Self) -> bool {
        self.launch == other.launch
    }

    /// `None` for a program whose clock is out of our reach.
    pub fn clock(&self) -> Option<Clock> {
        self.launch.clock()
    }

    pub fn set_clock(&mut self, wanted: Clock) {
        if let Launch::Node { clock, .. } = &mut self.launch {
            *clock = wanted;
        }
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
        if !self.patterns.is_empty() {
            table.insert("files".into(), json!(self.patterns));
        }
        table.insert("params".into(), self.params.clone().into());
        table
    }

    /// Sets a parameter, and gives the value as a spec spells it.
    pub fn set(&mut self, key: &str, value: &str) -> Result<String> {
        require!(!key.is_empty(), "a parameter needs a name; write key=value");
        let value = value.trim();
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
