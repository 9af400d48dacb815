//! A folder's record of its own settings, and whether somebody has edited it.
//!
//! An edited config would put its settings on games that were played with others. The identity in
//! the config shows that there was an edit. The summary, or until there is one a copy of the
//! config, shows what the edit was, and is all that the first release's folders have.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::older_releases::migrated;
use super::withdrawn::current_path;
use crate::error::{Error, Result, bad_input};
use crate::settings::file_names::{CONFIG, SUMMARY, UNEDITED_CONFIG};
use crate::settings::{
    self, Agreement, CommandList, Config, Difference, ResultSettings, StoredConfig,
};
use crate::store::file;
use crate::text;

/// `None` if the folder has no config that this program wrote.
pub fn read_config(folder: &Path, commands: CommandList) -> Result<Option<StoredConfig>> {
    let path = folder.join(CONFIG);
    if !path.is_file() {
        return Ok(None);
    }
    let config = StoredConfig::new(Config::load(&path)?, commands)?;
    Ok(config.map(|config| migrated(config, folder)))
}

/// [`read_config`] for a folder that is about to be written, where any other config is in the way.
pub fn read_own_config(folder: &Path, commands: CommandList) -> Result<Option<StoredConfig>> {
    let config = read_config(folder, commands)
        .map_err(|error| bad_input!("{error}; or delete that folder, or choose another --out"))?;
    let path = folder.join(CONFIG);
    if config.is_none() && path.exists() {
        return Err(bad_input!(
            "{} was not written by kalah-lab and would be lost; choose another --out",
            path.display()
        ));
    }
    Ok(config)
}

/// The old copy goes first, so that no kill leaves it beside a new config, like an edit.
pub fn write_config(folder: &Path, config: &str) -> Result<()> {
    let copy = folder.join(UNEDITED_CONFIG);
    file::remove(&copy)?;
    file::write_whole(&folder.join(CONFIG), config.as_bytes())?;
    file::write_whole(&copy, config.as_bytes())
}

/// What was changed, as the middle of a sentence.
pub fn find_edit(folder: &Path, config: &StoredConfig) -> Option<String> {
    let now = &config.settings;
    let commands = now.commands();
    let differences = if let Some(played) = settings_in_summary(folder, commands) {
        now.differences(&played, Agreement::Definition)
    } else if let Some(begun) = unedited_settings(folder, commands) {
        now.differences(&begun, Agreement::DefinitionAndFiles)
    } else {
        Vec::new()
    };
    if !differences.is_empty() {
        let in_words = |difference: &Difference| describe(&difference.narrowed(), now);
        let edits: Vec<String> = differences.iter().map(in_words).collect();
        return Some(edits.join(", and "));
    }
    let identity = config.identity.as_ref()?;
    (*identity != now.identity())
        .then(|| format!("its settings are not those that the identity {identity} stands for"))
}

fn describe(difference: &Difference, settings: &ResultSettings) -> String {
    let key = &difference.key;
    let [now, then] = difference.values.each_ref().map(|value| {
        let value = value.as_ref()?;
        Some(settings.json_value(key, value).to_string())
    });
    let now = now.unwrap_or("missing".into());
    let then = then.map_or("without it".into(), |then| format!("with {then}"));
    format!("{key} is {now}, but the result was played {then}")
}

pub fn edited(folder: &Path, edit: &str) -> Error {
    bad_input!(
        "{} was edited: {edit}; change it back, or play the edited config into another --out",
        folder.join(CONFIG).display()
    )
}

pub fn require_unedited(folder: &Path, config: &StoredConfig) -> Result<()> {
    match find_edit(folder, config) {
        Some(edit) => Err(edited(folder, &edit)),
        None => Ok(()),
    }
}

fn unedited_settings(folder: &Path, commands: CommandList) -> Option<ResultSettings> {
    let copy = Config::load(&folder.join(UNEDITED_CONFIG)).ok()?;
    Some(StoredConfig::new(copy, commands).ok()??.settings)
}

/// What a summary says that the folder's other files can be checked against.
#[derive(Deserialize)]
struct SummaryHead {
    command: String,
    settings: Map<String, Value>,
    games: Option<u64>,
}

impl SummaryHead {
    /// A missing or damaged one is no error, since it can be made again.
    fn read(folder: &Path) -> Option<Self> {
        let file = text::open(&current_path(folder, SUMMARY)).ok()?;
        serde_json::from_reader(file).ok()
    }
}

fn settings_in_summary(folder: &Path, commands: CommandList) -> Option<ResultSettings> {
    let head = SummaryHead::read(folder)?;
    settings::summary_settings(&head.command, head.settings, commands)
}

/// How many games the folder's summary counts.
pub fn summarised_games(folder: &Path) -> Option<u64> {
    SummaryHead::read(folder)?.games
}
