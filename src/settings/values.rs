//! The stored values of a result's settings, in the order of its `config.toml`.

use serde_json::{Map, Value};

use super::setting::Setting;
use crate::text;

#[derive(Clone, Debug, Default)]
pub struct Values(pub Map<String, Value>);

impl Values {
    pub fn has<T>(&self, setting: &Setting<T>) -> bool {
        self.0.contains_key(setting.name())
    }

    /// `None` if it is missing, or was edited into something invalid.
    pub fn get<T>(&self, setting: &Setting<T>) -> Option<T> {
        let value = self.0.get(setting.name())?;
        (setting.parse)(&text::plain(value)).ok()
    }
}
