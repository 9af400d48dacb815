//! What a release wrote and accepted. A folder of `tests/data` holds its output, which is never made
//! again: every later version must open it, repeat it and at most add to it.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

use crate::lab::{Lab, assert_has, in_repository, rows};

pub struct Release {
    pub data: &'static str,
    /// Takes a folder's name, a file's name, and that file's old and new content. Allows for what
    /// later versions have corrected or added.
    pub reconcile: fn(&str, &str, &mut Value, &mut Value),
}

/// A row of `folders.csv`: a stored folder, and the command that made it.
#[derive(Deserialize)]
pub struct Pinned {
    pub folder: String,
    pub command: String,
    pub exit_code: i32,
    pub default_folder: String,
}

impl Release {
    pub fn folders(&self) -> Vec<Pinned> {
        let list = in_repository(self.data).join("folders.csv");
        let mut table = csv::Reader::from_path(list).unwrap();
        table.deserialize().map(Result::unwrap).collect()
    }

    pub fn folder(&self, name: &str) -> Pinned {
        let mut folders = self.folders().into_iter();
        folders.find(|pinned| pinned.folder == name).unwrap()
    }

    pub fn copied_to(&self, lab: Lab) -> Lab {
        lab.copy_tree(self.data, ".");
        lab
    }

    #[track_caller]
    pub fn assert_keeps(&self, lab: &Lab, stored: &str, new: &str) {
        let old_files = lab.files(in_repository(self.data).join(stored).to_str().unwrap());
        let new_files = lab.files(new);
        for (name, old_bytes) in &old_files {
            let new_bytes = new_files
                .get(name)
                .unwrap_or_else(|| panic!("{new} lacks {name}"));
            let contents = (content(name, old_bytes), content(name, new_bytes));
            if let (Some(mut old), Some(mut new)) = contents {
                forget_empty_expectations(&mut old);
                if name == "tallies.jsonl" {
                    forget_audits(&mut new);
                }
                (self.reconcile)(stored, name, &mut old, &mut new);
                assert!(
                    is_within(&old, &new),
                    "{stored}/{name} changed:\n{old}\n{new}"
                );
            }
        }
    }

    /// The command, its stored config and a second run over the stored folder all give that folder.
    pub fn assert_repeats(&self, lab: &Lab, pinned: &Pinned) {
        let Pinned {
            folder,
            command,
            exit_code,
            default_folder,
        } = pinned;
        lab.exits(*exit_code, command);
        self.assert_keeps(lab, folder, default_folder);

        let name = command.split(' ').next().unwrap();
        lab.exits(
            *exit_code,
            &format!("{name} --config {folder} --out again/{folder}"),
        );
        self.assert_keeps(lab, folder, &format!("again/{folder}"));

        lab.exits(*exit_code, &format!("{command} --out {folder}"));
        lab.assert_same(folder, default_folder);
    }

    pub fn assert_flags_remain(&self, count: usize) {
        let lab = Lab::new();
        let flags = rows(&in_repository(self.data).join("flags.csv"));
        assert_eq!(flags.len(), count);
        for of_command in flags.chunk_by(|one, other| one["command"] == other["command"]) {
            let help = lab.ok(&format!("{} --help", of_command[0]["command"])).out;
            for flag in of_command {
                let operand = if flag["kind"] == "switch" { "[=" } else { " <" };
                assert_has(&help, &[&format!("{}{operand}", flag["flag"])]);
            }
        }
    }

    /// The stored summaries pin the keys of the other commands.
    pub fn assert_printed_keys_remain(&self, commands: usize, corrected: &[&str]) {
        let lab = self.copied_to(Lab::new());
        let pinned: serde_json::Map<String, Value> =
            serde_json::from_str(&lab.read("json-keys.json")).unwrap();
        assert_eq!(pinned.len(), commands);
        for (line, keys) in pinned {
            let printed = typed_keys("", &lab.json(0, &line));
            for key in keys.as_array().unwrap() {
                let key = key.as_str().unwrap();
                let is_kept = printed.contains(key) || corrected.contains(&key);
                assert!(is_kept, "{line} lost {key}");
            }
        }
    }
}

/// A run without expectations had the key all the same.
fn forget_empty_expectations(old: &mut Value) {
    if let Value::Object(fields) = old {
        fields.retain(|key, value| key != "expectations" || *value != Value::Array(Vec::new()));
    }
}

/// A tuning's audits follow all stages that a release had.
fn forget_audits(stages: &mut Value) {
    let stages = stages.as_array_mut().unwrap();
    let is_audit = |stage: &Value| stage["subject"].to_string().contains("rote lines");
    stages.truncate(stages.iter().position(is_audit).unwrap_or(stages.len()));
}

/// Later versions may add keys, and nothing else.
fn is_within(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => old.iter().all(|(key, value)| is_within(value, &new[key])),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_within(old, new))
        }
        (Value::Number(old), Value::Number(new)) => {
            (old.as_f64().unwrap() - new.as_f64().unwrap()).abs() < 1e-9
        }
        _ => old == new,
    }
}

/// A file's content as JSON, so that one rule says what may change. Reports for people are `None`.
fn content(name: &str, bytes: &[u8]) -> Option<Value> {
    let text = std::str::from_utf8(bytes).ok()?;
    match name.rsplit('.').next().unwrap() {
        "json" => Some(serde_json::from_str(text).unwrap()),
        "toml" => Some(toml::from_str(text).unwrap()),
        "jsonl" => Some(
            text.lines()
                .map(|line| serde_json::from_str::<Value>(line).unwrap())
                .collect(),
        ),
        "csv" if name == "summary.csv" => {
            let figures = table(text).into_iter();
            Some(
                figures
                    .map(|row| (row["figure"].to_string(), row))
                    .collect(),
            )
        }
        "csv" => Some(table(text).into()),
        _ => None,
    }
}

/// Each row as an object, with its numbers as numbers.
fn table(text: &str) -> Vec<Value> {
    let is_german = text.starts_with('\u{feff}');
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(if is_german { b';' } else { b',' })
        .from_reader(text.as_bytes());
    let columns = reader.headers().unwrap().clone();
    let cell = |text: &str| match text.replace(',', ".").parse::<f64>() {
        Ok(number) if number.is_finite() => Value::from(number),
        _ => Value::from(text),
    };
    let row = |record: csv::StringRecord| columns.iter().zip(record.iter().map(cell)).collect();
    reader.records().map(Result::unwrap).map(row).collect()
}

/// Each key as `path: type`, with `[]` for the entries of a list.
fn typed_keys(path: &str, value: &Value) -> BTreeSet<String> {
    let kind = match value {
        Value::Object(fields) => {
            let dot = if path.is_empty() { "" } else { "." };
            let below = |(key, value)| typed_keys(&format!("{path}{dot}{key}"), value);
            return fields.iter().flat_map(below).collect();
        }
        Value::Array(entries) => {
            let path = format!("{path}[]");
            return entries
                .iter()
                .flat_map(|entry| typed_keys(&path, entry))
                .collect();
        }
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::String(_) => "text",
        Value::Number(_) => "number",
    };
    BTreeSet::from([format!("{path}: {kind}")])
}

/// A file of games that a release began goes on without the columns of the rules.
#[track_caller]
pub fn assert_same_result(lab: &Lab, resumed: &str, at_once: &str) {
    let [resumed_files, new_files] = [resumed, at_once].map(|folder| lab.files(folder));
    assert!(resumed_files.keys().eq(new_files.keys()));
    for (name, bytes) in &resumed_files {
        if name == "games.csv" {
            assert_eq!(lab.moves(resumed), lab.moves(at_once));
        } else {
            assert!(*bytes == new_files[name], "{resumed}/{name} differs");
        }
    }
}
