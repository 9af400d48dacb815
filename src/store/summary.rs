//! What a finished result's `summary.json` says that its other files can be checked against.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::Settings;
use super::file::{CONFIG, SUMMARY};
use crate::error::{Result, require};
use crate::text;

#[derive(Deserialize)]
pub struct StoredSummary {
    settings: Value,
    pub games: Option<u64>,
}

impl StoredSummary {
    /// A missing or damaged one is no error, since `merge` can make it again.
    pub fn read(folder: &Path) -> Option<Self> {
        serde_json::from_reader(text::open(&folder.join(SUMMARY)).ok()?).ok()
    }

    /// An edited config would put its settings on games that were played with others.
    pub fn require_unedited(folder: &Path, settings: &Settings) -> Result<()> {
        let Some(Self {
            settings: Value::Object(played),
            ..
        }) = Self::read(folder)
        else {
            return Ok(());
        };
        let spelling = |value: &Value| text::key(&text::plain(value));
        for (key, value) in settings.to_json().as_object().into_iter().flatten() {
            let Some(was) = played
                .get(key)
                .filter(|was| !was.is_array() && !was.is_object())
            else {
                continue;
            };
            require!(
                spelling(value) == spelling(was)
                    || value.is_number() && value.as_f64() == was.as_f64(),
                "{} was edited: {} is {value}, but the result was played with {was}; change it back, or play the edited config into another --out",
                folder.join(CONFIG).display(),
                text::key(key)
            );
        }
        Ok(())
    }
}
