//! A folder or a file that a command reads games from.

use std::path::PathBuf;

use serde_json::Value;

use super::reader::Reader;
use super::setting::{Form, Setting};
use super::storable::Storable;
use crate::error::Result;
use crate::text;

/// Declares the operands that name them.
pub const fn sources(placeholder: &'static str, help: &'static str) -> Setting<String> {
    Setting::text("sources", Form::Operands(placeholder), help)
}

pub const FINGERPRINTS: Setting<String> =
    Setting::text("fingerprints", Form::Derived, "A hash of what they hold");

pub struct Source {
    /// As the user gave it, in one spelling.
    pub name: String,
    pub path: PathBuf,
}

impl Storable for Source {
    fn to_stored(&self) -> Value {
        self.name.to_stored()
    }
}

pub fn read_sources(reader: &mut Reader, setting: &Setting<String>) -> Result<Vec<Source>> {
    let config = reader.config();
    reader.list(setting, |name, origin| {
        let name = text::path_spelling(name);
        let path = Reader::path(config, &name, origin);
        Ok(Source { name, path })
    })
}
