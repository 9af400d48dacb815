//! Settings as the user gave them: a TOML or JSON file, with flags laid over it.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use super::FORMAT;
use crate::error::{Error, Result, bad_input, require};
use crate::text::{self, plain};

pub const MAX_CONFIG_MIB: u64 = 1;

/// Under `expect`, a table holds checks on a run, and a text is the claim of a `compare`.
pub fn is_expectations(expect: &Value) -> bool {
    expect.is_object()
}

/// Every value is read through the parser of its flag, and every error says where the value stood.
#[derive(Clone, Default)]
pub struct Config {
    path: Option<PathBuf>,
    text: String,
    values: Map<String, Value>,
    flags: Map<String, Value>,
}

impl Config {
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(path, text::read(path, MAX_CONFIG_MIB)?)
    }

    pub fn parse(path: &Path, text: String) -> Result<Self> {
        let mut config = Self {
            path: Some(path.into()),
            text,
            ..Self::default()
        };
        let document = config.parse_document().or_else(|_| {
            // Text copied from a web page often has spaces that only look like plain ones.
            config.text = config.text.replace(['\u{a0}', '\u{202f}'], " ");
            config.parse_document()
        })?;
        for (key, value) in document {
            let key = text::key(&key);
            require!(
                !config.values.contains_key(&key),
                "{}: it is given twice; keep one",
                config.place(&[&key])
            );
            config.values.insert(key, value);
        }
        let format = config
            .get("format", |text| text::integer(text, 1..=u64::MAX))?
            .unwrap_or(FORMAT);
        require!(
            format <= FORMAT,
            "{} has format {format}, which is newer than this version's {FORMAT}; upgrade kalah-lab",
            path.display()
        );
        Ok(config)
    }

    fn parse_document(&self) -> Result<Map<String, Value>> {
        if self.text.trim_start().starts_with('{') {
            return serde_json::from_str(&self.text)
                .map_err(|error| self.syntax_error(error.line(), &error.to_string()));
        }
        toml::from_str(&self.text).map_err(|error| {
            let before = &self.text.as_bytes()[..error
                .span()
                .map_or(0, |span| span.start.min(self.text.len()))];
            self.syntax_error(before.split(|&byte| byte == b'\n').count(), error.message())
        })
    }

    fn syntax_error(&self, line: usize, message: &str) -> Error {
        let text = self
            .text
            .lines()
            .nth(line.saturating_sub(1))
            .unwrap_or_default()
            .trim();
        let value = text
            .split_once(['=', ':'])
            .map_or("", |(_, value)| value.trim().trim_end_matches(','));
        let remedy = match value.replace(',', ".") {
            pointed if pointed != value && pointed.parse::<f64>().is_ok() => {
                format!("a number has no comma; for a decimal write {pointed}")
            }
            _ if text.contains(['“', '”', '„', '‘', '’']) => {
                "replace the curly quotes with straight ones".into()
            }
            _ if message.contains("duplicate") => "keep one".into(),
            _ => "write text in double quotes, and true or false in lower case".into(),
        };
        bad_input!(
            "{}:{line}: {} in {}; {remedy}",
            self.name(),
            message.trim(),
            text::quoted(text)
        )
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    fn name(&self) -> String {
        self.path
            .as_ref()
            .map_or("config".into(), |path| path.display().to_string())
    }

    /// Where a file that the config names may be: beside it, then in the working folder. A stored
    /// config's names are from where its command ran, which is usually a folder above it.
    pub fn find(&self, name: &str) -> PathBuf {
        let levels = if self.values.contains_key("command") {
            usize::MAX
        } else {
            1
        };
        let folders = self.path().map(text::folders_above).unwrap_or_default();
        let mut places = folders
            .into_iter()
            .take(levels)
            .map(|folder| folder.join(name));
        places
            .find(|path| path.exists())
            .unwrap_or_else(|| name.into())
    }

    pub fn set_flag(&mut self, key: &str, value: Value) {
        self.flags.insert(key.into(), value);
    }

    pub fn is_flag(&self, key: &str) -> bool {
        self.flags.contains_key(key)
    }

    /// The same config without its flags.
    pub fn file_alone(&self) -> Self {
        Self {
            flags: Map::new(),
            ..self.clone()
        }
    }

    /// Another file under this config's flags.
    pub fn with_file(&self, file: &Self) -> Self {
        Self {
            flags: self.flags.clone(),
            ..file.clone()
        }
    }

    pub fn remove(&mut self, key: &str) {
        self.values.shift_remove(key);
    }

    /// What the file says.
    pub fn values(&self) -> &Map<String, Value> {
        &self.values
    }

    pub fn value(&self, key: &str) -> Option<&Value> {
        self.flags.get(key).or_else(|| self.values.get(key))
    }

    /// Where a key, or a key within a table, was given.
    pub fn place(&self, keys: &[&str]) -> String {
        if self.is_flag(keys[0]) {
            return format!("--{}", keys[0]);
        }
        let lines: Vec<String> = self
            .text
            .lines()
            .map(|line| text::key(line.split('#').next().unwrap_or_default()))
            .collect();
        let names = |line: &str, key: &str| {
            let bounds =
                |beside: Option<char>| beside.is_none_or(|symbol| !symbol.is_alphanumeric());
            line.match_indices(key).any(|(at, _)| {
                let (before, after) = (
                    line[..at].trim_end_matches('-'),
                    line[at + key.len()..].trim_start_matches(['"', '-']),
                );
                bounds(before.chars().next_back()) && after.starts_with(['=', ':', ']', '.'])
            })
        };
        let line = keys.iter().try_fold(0, |from, key| {
            (from..lines.len()).find(|&line| names(&lines[line], &text::key(key)))
        });
        format!(
            "{}{}: {}",
            self.name(),
            line.map_or(String::new(), |line| format!(":{}", line + 1)),
            keys.join(".")
        )
    }

    pub fn get<T>(&self, key: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.value(key)
            .map(|value| self.scalar(key, value, parse))
            .transpose()
    }

    /// Like [`Self::get`], for a setting that is a list or a single entry.
    pub fn list<T>(&self, key: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        match self.value(key) {
            Some(Value::Array(entries)) => entries
                .iter()
                .map(|entry| self.scalar(key, entry, &parse))
                .collect(),
            single => single
                .into_iter()
                .map(|entry| self.scalar(key, entry, &parse))
                .collect(),
        }
    }

    /// Like [`Self::get`], with the text to parse when nothing was given.
    pub fn get_or<T>(
        &self,
        key: &str,
        default: &str,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        self.scalar(key, self.value(key).unwrap_or(&default.into()), parse)
    }

    pub fn switch(&self, key: &str) -> Result<bool> {
        self.get_or(key, "false", text::switch)
    }

    pub fn table(&self, key: &str) -> Result<Option<&Map<String, Value>>> {
        let not_a_table = || {
            bad_input!(
                "{}: it must be a table; write [{key}] above its entries",
                self.place(&[key])
            )
        };
        self.values
            .get(key)
            .map(|value| value.as_object().ok_or_else(not_a_table))
            .transpose()
    }

    fn scalar<T>(
        &self,
        key: &str,
        value: &Value,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        let parsed = match value {
            Value::Array(_) | Value::Object(_) | Value::Null => Err(bad_input!(
                "it takes a single value, not {}",
                text::quoted(&value.to_string())
            )),
            _ => parse(&plain(value)),
        };
        parsed.map_err(|error| error.at(self.place(&[key])))
    }
}
