//! The rows of a table of games in JSON or JSON Lines.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::columns::{Column, Renamings};
use super::file_text::Text;
use super::row::{OwnedRow, VisitRow};
use crate::error::{Error, Result, bad_input};
use crate::text;

/// A list of numbers or a position may begin with a bracket too.
pub fn is_json(content: &str) -> bool {
    let mut symbols = content.chars().filter(|symbol| !symbol.is_whitespace());
    matches!(
        (symbols.next(), symbols.next()),
        (Some('{'), Some('"' | '}')) | (Some('['), Some('"' | '{' | '[' | ']'))
    )
}

pub fn visit_rows(text: Text, visit: VisitRow) -> Result<()> {
    let content = text.content;
    let mut line = 1;
    let mut counted = 0;
    for record in records(content, text.renamings).map_err(|error| error.at(text.name))? {
        let start = record.as_ptr().addr() - content.as_ptr().addr();
        line += content[counted..start].matches('\n').count() as u64;
        counted = start;
        match fields(record, text) {
            Ok(fields) => visit(line, Ok(fields.as_row()))?,
            Err(error) => visit(line, Err(error))?,
        }
    }
    Ok(())
}

/// Those of the first game.
pub fn keys(content: &str, renamings: &Renamings) -> Vec<String> {
    let records = records(content, renamings).unwrap_or_default();
    let first = records
        .first()
        .and_then(|it| serde_json::from_str::<Members>(it).ok());
    first.unwrap_or_default().keys
}

/// The text of each game, as a part of `content`.
fn records<'a>(content: &'a str, renamings: &Renamings) -> Result<Vec<&'a str>> {
    let values = serde_json::Deserializer::from_str(content).into_iter::<&RawValue>();
    let values: serde_json::Result<Vec<&str>> = values.map(|it| Ok(it?.get())).collect();
    match values {
        Ok(values) if values.len() == 1 => Ok(within(values[0], renamings)),
        Ok(values) => Ok(values),
        Err(cause) => {
            // In JSON Lines, a broken line is only a bad row.
            let lines = content.lines().filter(|line| !line.trim().is_empty());
            let is_value = |line| serde_json::from_str::<&RawValue>(line).is_ok();
            if !content.trim_start().starts_with("[\n") && lines.clone().take(2).any(is_value) {
                return Ok(lines.collect());
            }
            Err(no_json(&cause))
        }
    }
}

/// The games of a document that is a list, or an object around one list, or a single game.
fn within<'a>(document: &'a str, renamings: &Renamings) -> Vec<&'a str> {
    let entries = |list: &'a str| {
        let entries: Vec<&RawValue> = serde_json::from_str(list).ok()?;
        Some(entries.into_iter().map(RawValue::get).collect())
    };
    let members: BTreeMap<String, &RawValue> = serde_json::from_str(document).unwrap_or_default();
    let keys: Vec<String> = members.keys().map(|key| text::key(key)).collect();
    let mut lists: Vec<&str> = members.values().map(|value| value.get()).collect();
    lists.retain(|value| {
        let entries = value.strip_prefix('[').map(str::trim_start);
        entries.is_some_and(|entries| entries.starts_with(['{', '[']))
    });
    let list = match lists[..] {
        [list] if !renamings.has_game(&keys) => list,
        _ => document,
    };
    entries(list).unwrap_or_else(|| vec![document])
}

fn no_json(cause: &serde_json::Error) -> Error {
    bad_input!("it is not valid JSON ({cause}); correct it")
}

fn fields(record: &str, text: Text) -> Result<OwnedRow> {
    let mut fields = OwnedRow::default();
    if !record.trim_start().starts_with('{') {
        let moves = serde_json::from_str(record).map_err(|cause| no_json(&cause))?;
        fields.set(Column::Moves, as_text(&moves));
        return Ok(fields);
    }
    let members: Members = serde_json::from_str(record).map_err(|cause| no_json(&cause))?;
    let places = text.places(&members.keys)?;
    for column in Column::ALL {
        if let Some(place) = places.of(column) {
            fields.set(column, as_text(&members.values[place]));
        }
    }
    Ok(fields)
}

fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Array(entries) => {
            let entries: Vec<String> = entries.iter().map(text::plain).collect();
            format!("[{}]", entries.join(","))
        }
        _ => text::plain(value).trim().into(),
    }
}

/// An object in which a key may stand twice, so that this can be refused.
#[derive(Default)]
struct Members {
    keys: Vec<String>,
    values: Vec<Value>,
}

impl<'de> Deserialize<'de> for Members {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Members {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = object.next_entry::<String, Value>()? {
            self.keys.push(text::key(&key));
            self.values.push(value);
        }
        Ok(self)
    }
}
