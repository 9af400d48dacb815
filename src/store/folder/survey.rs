//! Looking at what a folder holds, without changing it.

use std::io::BufRead;
use std::path::{Path, PathBuf};

use super::lock::LOCK;
use super::record::{find_edit, read_config, read_own_config};
use super::refusal::Place;
use super::staging::{READY, STAGING};
use super::withdrawn::is_finished;
use crate::error::Result;
use crate::settings::file_names::{CHECKSUMS, CONFIG, GAMES, TALLIES, UNEDITED_CONFIG};
use crate::settings::{CommandList, ResultSettings, StoredConfig};
use crate::store::file;
use crate::text;

#[derive(Clone, Default)]
pub struct Survey {
    /// The result in the folder itself.
    pub result: Option<Occupant>,
    /// Work in the staging subfolder, which was to replace or extend that result.
    pub staged: Option<Occupant>,
    pub has_staging_folder: bool,
    /// Those of the wanted result's files that exist already.
    pub taken_names: Vec<String>,
    /// Any name in the folder that is not our own housekeeping.
    pub any_name: Option<String>,
}

/// A result that is already there.
#[derive(Clone)]
pub struct Occupant {
    pub settings: ResultSettings,
    pub is_finished: bool,
    /// Whether anything was played into it.
    pub holds_games: bool,
    /// What was changed in its config, if anything was.
    pub edit: Option<String>,
    /// Without an identity, an edit shows only once there is a summary.
    pub has_identity: bool,
}

impl Survey {
    pub fn at(&self, place: Place) -> Option<&Occupant> {
        match place {
            Place::Root => self.result.as_ref(),
            Place::Staging => self.staged.as_ref(),
        }
    }

    pub fn take(root: &Path, wanted: &ResultSettings) -> Result<Self> {
        let commands = wanted.commands();
        let staging = root.join(STAGING);
        let mut taken_names = wanted.files();
        taken_names.retain(|name| root.join(name).exists() && !is_housekeeping(name));
        let mut names = file::names_in(root).into_iter();
        Ok(Self {
            result: Occupant::find(root, commands)?,
            staged: Occupant::find(&staging, commands)?,
            has_staging_folder: staging.exists(),
            taken_names,
            any_name: names.find(|name| !is_housekeeping(name) && !is_litter(root, name)),
        })
    }
}

/// Our hidden files, which `rm DIR/*` leaves behind.
fn is_housekeeping(name: &str) -> bool {
    let is_half_written = matches!(file::temporary_for(name), Some(CONFIG | UNEDITED_CONFIG));
    [LOCK, READY, UNEDITED_CONFIG, CHECKSUMS].contains(&name) || is_half_written
}

/// What file managers and version control leave in a folder that its owner takes for empty.
fn is_litter(root: &Path, name: &str) -> bool {
    let is_hidden = name.starts_with('.') || ["Thumbs.db", "desktop.ini"].contains(&name);
    is_hidden && root.join(name).is_file()
}

/// That of the work that `--resume` would go on with. One that cannot be read is refused later.
pub fn config_to_resume(root: &Path, commands: CommandList) -> Option<StoredConfig> {
    let staging = root.join(STAGING);
    let folders = [root.join(READY), staging.clone(), root.into()];
    let is_begun = |folder: &&PathBuf| **folder != staging || holds_games(folder);
    let mut configs = folders
        .iter()
        .filter(is_begun)
        .map(|it| read_config(it, commands));
    configs.find_map(|config| config.ok()?)
}

fn holds_games(folder: &Path) -> bool {
    has_lines(&folder.join(GAMES), 2) || has_lines(&folder.join(TALLIES), 1)
}

impl Occupant {
    fn find(folder: &Path, commands: CommandList) -> Result<Option<Self>> {
        let Some(config) = read_own_config(folder, commands)? else {
            return Ok(None);
        };
        Ok(Some(Self {
            is_finished: is_finished(folder),
            holds_games: holds_games(folder),
            edit: find_edit(folder, &config),
            has_identity: config.identity.is_some(),
            settings: config.settings,
        }))
    }
}

fn has_lines(path: &Path, count: usize) -> bool {
    text::open(path).is_ok_and(|file| file.lines().take(count).count() == count)
}
