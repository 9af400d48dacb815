//! A config's `[expect]` table: figures of a summary, and the values that they should have.

use serde_json::{Value, json};

use super::accepted::AcceptedValues;
use super::config::{self, Config, EXPECTATIONS_KEY, Entry, Node, NodeValue};
use super::format::COMMAND_KEY;
use super::reader::Reader;
use super::setting::{Form, Role, Setting};
use crate::error::{Error, Result, bad_input};
use crate::text::{self, plain};

pub const EXPECTATIONS: Setting<String> = Setting::text(
    EXPECTATIONS_KEY,
    Form::ConfigOnly,
    "Figures that the summary should have",
)
.role(Role::Checks);

/// A stored config has it on each printed figure that is not of the result's games.
const OTHER_GAMES: &str = "other-games";
const FIELDS: [&str; 8] = [
    "printed",
    "corrected",
    "min",
    "max",
    "label",
    "label-de",
    "note",
    OTHER_GAMES,
];

/// The table as it was written. Only a command knows which figures there are.
#[derive(Clone)]
pub struct ExpectTable {
    config: Config,
    table: Entry,
    /// Whether the job has other games than those that the table was written for.
    sample_is_changed: bool,
    /// Whether a figure of another command is an error, and not merely skipped.
    pub is_binding: bool,
}

#[derive(Clone, Debug)]
pub struct Expectation {
    /// Its dotted name, as a summary spells it.
    pub figure: String,
    pub label: Option<String>,
    pub german_label: Option<String>,
    pub accepted: AcceptedValues,
    /// What the source printed, where that is known to be wrong.
    pub misprint: Option<String>,
    pub note: Option<String>,
    /// Whether it is a printed figure of other games than the job's.
    pub is_of_other_games: bool,
    /// Where its key is in the config, in bytes.
    offset: usize,
}

impl ExpectTable {
    /// Call this after the settings that pick the sample have been read.
    pub fn read(reader: &Reader) -> Result<Option<Self>> {
        let config = reader.config();
        let name = EXPECTATIONS.name();
        if !reader.input.command.takes(&EXPECTATIONS) || config.table(name)?.is_empty() {
            return Ok(None);
        }
        Ok(config.entry(name).map(|table| Self {
            config: config.clone(),
            table: table.clone(),
            sample_is_changed: reader.sample_is_changed,
            is_binding: false,
        }))
    }

    /// The command whose result the config was stored with, if it was.
    pub fn stored_command(&self) -> Option<String> {
        let entry = self.config.entry(COMMAND_KEY);
        let entry = entry.filter(|_| !self.config.is_inherited(&self.table))?;
        let command = entry.value.text().ok()?;
        Some(text::key(&command))
    }

    pub fn to_json(&self) -> Value {
        self.table.value.to_json()
    }

    /// The same, but those of its `expectations` that are of other games say so.
    pub fn to_stored(&self, expectations: &[Expectation]) -> Value {
        let marked = expectations.iter().filter(|it| it.is_of_other_games);
        let offsets: Vec<usize> = marked.map(|it| it.offset).collect();
        with_marks(&self.table, &offsets)
    }

    /// `is_group` says whether a dotted name has further figures below it.
    pub fn parse(&self, is_group: &dyn Fn(&str) -> bool) -> Result<Vec<Expectation>> {
        let mut expectations = Vec::new();
        let entries = self.table.value.as_table().unwrap_or_default();
        self.collect("", entries, is_group, &mut expectations)?;
        Ok(expectations)
    }

    /// Puts the place of an expectation in front of an error.
    pub fn blame(&self, expectation: &Expectation, error: Error) -> Error {
        self.blame_at(expectation.offset, &expectation.figure, error)
    }

    fn blame_at(&self, offset: usize, figure: &str, error: Error) -> Error {
        let name = format!("{}.{figure}", self.table.key);
        error.at(self.config.place(offset, &name))
    }

    /// Dotted names may be written quoted or as nested tables.
    fn collect(
        &self,
        prefix: &str,
        entries: &[Entry],
        is_group: &dyn Fn(&str) -> bool,
        expectations: &mut Vec<Expectation>,
    ) -> Result<()> {
        let is_field = |entry: &Entry| FIELDS.contains(&&*text::key(&entry.key));
        for entry in entries {
            let figure = format!("{prefix}{}", figure_name(&entry.key));
            match entry.value.as_table() {
                Some([]) => {
                    let error = bad_input!("it expects nothing; give a value, or remove it");
                    return Err(self.blame_at(entry.offset, &figure, error));
                }
                // `length.max` is a figure, while `max` under a figure ends a range.
                Some(inner) if is_group(&figure) || !inner.iter().any(is_field) => {
                    self.collect(&format!("{figure}."), inner, is_group, expectations)?;
                }
                _ => expectations.push(self.expectation(figure, entry)?),
            }
        }
        Ok(())
    }

    fn expectation(&self, figure: String, entry: &Entry) -> Result<Expectation> {
        let fields = entry.value.as_table().unwrap_or_default();
        (self.config).require_distinct(fields, |field| text::key(&field.key))?;
        for field in fields {
            text::choice("key", &field.key, &FIELDS, |name| name)
                .map_err(|error| self.blame_at(field.offset, &figure, error))?;
        }
        let field = |name: &str| config::field(fields, name).map(|found| found.value.to_json());
        let text_of = |name: &str| field(name).as_ref().map(plain);
        let accepted = parse_accepted(&entry.value, &field)
            .map_err(|error| self.blame_at(entry.value.offset, &figure, error))?;
        let is_marked = text_of(OTHER_GAMES).map(|it| text::switch(&it)).transpose();
        let is_marked = is_marked.map_err(|error| self.blame_at(entry.offset, &figure, error))?;
        Ok(Expectation {
            is_of_other_games: accepted.is_printed
                && (self.sample_is_changed || is_marked == Some(true)),
            figure,
            label: text_of("label"),
            german_label: text_of("label-de"),
            accepted,
            misprint: text_of("corrected").and(text_of("printed")),
            note: text_of("note"),
            offset: entry.offset,
        })
    }
}

fn with_marks(entry: &Entry, offsets: &[usize]) -> Value {
    let is_marked = offsets.contains(&entry.offset);
    let mut value = match entry.value.as_table() {
        Some(inner) => {
            let field = |it: &Entry| (it.key.clone(), with_marks(it, offsets));
            Value::Object(inner.iter().map(field).collect())
        }
        None if is_marked => json!({ "printed": entry.value.to_json() }),
        None => entry.value.to_json(),
    };
    if is_marked {
        value[OTHER_GAMES] = true.into();
    }
    value
}

fn parse_accepted(node: &Node, field: &dyn Fn(&str) -> Option<Value>) -> Result<AcceptedValues> {
    if !matches!(node.content, NodeValue::Table(_)) {
        return AcceptedValues::parse(&node.to_json());
    }
    let single = field("corrected").or(field("printed"));
    match (single, field("min"), field("max")) {
        (Some(value), None, None) => AcceptedValues::parse(&value),
        (None, Some(low), Some(high)) => AcceptedValues::between(&low, &high),
        (None, Some(low), None) => AcceptedValues::at_least(&low),
        (None, None, Some(high)) => AcceptedValues::at_most(&high),
        _ => Err(bad_input!(
            "give either printed, with or without corrected, or min, max or both"
        )),
    }
}

/// A dotted name as a summary spells it. Hyphens stay within a range of histogram values.
pub fn figure_name(written: &str) -> String {
    let spell = |part: &str| {
        if part.contains(char::is_alphabetic) {
            text::key(part).replace('-', "_")
        } else {
            part.trim().into()
        }
    };
    written.split('.').map(spell).collect::<Vec<_>>().join(".")
}
