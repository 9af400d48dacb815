//! A folder or a file that a command reads games from.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::config::Config;
use super::file_names::CONFIG;
use super::reader::{Origin, Reader};
use super::reading::{GAME_FILES, read_reading_of};
use super::rules::RULES;
use super::setting::{Form, Setting};
use super::storable::Storable;
use super::stored::StoredConfig;
use crate::error::{Result, bad_input, require};
use crate::game::Rules;
use crate::import::{Content, Reading};
use crate::text;

pub const SOURCES_KEY: &str = "sources";

/// Declares the operands that name them.
pub const fn sources(placeholder: &'static str, help: &'static str) -> Setting<String> {
    Setting::text(SOURCES_KEY, Form::Operands(placeholder), help)
}

pub const FINGERPRINTS: Setting<String> =
    Setting::text("fingerprints", Form::Derived, "A hash of what they hold");

pub struct Source {
    /// As the user gave it, in one spelling.
    pub name: String,
    pub path: PathBuf,
    pub origin: Origin,
}

impl Storable for Source {
    fn to_stored(&self) -> Value {
        self.name.to_stored()
    }
}

pub fn read_sources(reader: &mut Reader, setting: &Setting<String>) -> Result<Vec<Source>> {
    let config = reader.config();
    let sources = reader.list(setting, |name, origin| {
        let name = text::path_spelling(name);
        let path = Reader::path(config, &name, origin);
        Ok(Source { name, path, origin })
    })?;
    let paths = sources.iter().map(|source| source.path.clone());
    reader.inputs.extend(paths);
    Ok(sources)
}

pub enum GamesToRead {
    Folder(PathBuf),
    Files {
        files: Vec<Source>,
        reading: Box<Reading>,
    },
}

impl GamesToRead {
    /// One folder, or different files. `example` is a command line for a user who named none.
    pub fn read(reader: &mut Reader, setting: &Setting<String>, example: &str) -> Result<Self> {
        Self::read_if_given(reader, setting)?.ok_or_else(|| {
            bad_input!("name a run's folder or a file of games, as in: kalah-lab {example}")
        })
    }

    pub fn read_if_given(reader: &mut Reader, setting: &Setting<String>) -> Result<Option<Self>> {
        let sources = read_sources(reader, setting)?;
        let Some(first) = sources.first() else {
            reader.refuse_flags(GAME_FILES, "without a file of games")?;
            return Ok(None);
        };
        require_one_kind(&sources).map_err(|error| reader.blame(setting, error))?;
        let stem = first.path.file_stem().unwrap_or_default();
        reader.folder_name = format!("{}-{}", reader.input.command.name, stem.display());
        if first.path.is_dir() {
            reader.refuse_flags(RULES, "for a run's folder, which holds its own rules")?;
            reader.refuse_flags(GAME_FILES, "for a run's folder")?;
            return Ok(Some(Self::Folder(first.path.clone())));
        }
        let paths: Vec<&Path> = sources.iter().map(|source| &*source.path).collect();
        Ok(Some(Self::Files {
            reading: read_reading_of(reader, &paths, Content::Games)?.into(),
            files: sources,
        }))
    }

    /// For choosing a default. A folder that cannot be read is refused when its games are wanted.
    pub fn probable_rules(&self, reader: &Reader) -> Rules {
        match self {
            Self::Files { reading, .. } => reading.spelling.rules,
            Self::Folder(folder) => {
                let config = Config::load(&folder.join(CONFIG));
                let stored = config.and_then(|it| StoredConfig::new(it, reader.input.commands));
                stored
                    .ok()
                    .flatten()
                    .map(|it| it.settings.rules())
                    .unwrap_or_default()
            }
        }
    }
}

fn require_one_kind(sources: &[Source]) -> Result<()> {
    for (index, source) in sources.iter().enumerate() {
        let name = &source.name;
        require!(
            sources.len() == 1 || !source.path.is_dir(),
            "{name} is a folder, whose games have their own numbers and rules; name it alone"
        );
        let is_same = |earlier: &Source| text::is_same_path(&earlier.path, &source.path);
        require!(
            !sources[..index].iter().any(is_same),
            "{name} is named twice, so its games would count twice; name it once"
        );
    }
    Ok(())
}
