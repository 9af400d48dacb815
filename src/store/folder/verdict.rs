//! Withdrawing a stored verdict, so that it does not outlive a run that never reaches its own.

use std::path::Path;

use super::lock::Lock;
use super::record::read_config;
use super::refusal::Place;
use super::withdrawn::{self, VERDICT_FILES};
use super::{bare_report, staging};
use crate::error::Result;
use crate::progress::Silent;
use crate::settings::{CommandList, CommandSpec, ResultSettings};

/// Before anything is known of the new job. It leaves another command's result alone.
pub fn withdraw_verdict_of(
    command: &CommandSpec,
    root: &Path,
    commands: CommandList,
) -> Result<()> {
    staging::recover(root, commands)?;
    let is_due = |it: ResultSettings| it.command().name == command.name && it.has_verdict();
    if !settings_in(root, commands).is_some_and(is_due) {
        return Ok(());
    }
    let _lock = Lock::take(root, &Silent)?;
    withdraw(root, commands)
}

/// For a folder that is locked. Its games stay as they are.
pub fn withdraw(root: &Path, commands: CommandList) -> Result<()> {
    withdraw_own(root, commands)?;
    // Staged work has its parts in the folder itself too.
    let places = [Place::Root, Place::Staging];
    let all_settings = places
        .into_iter()
        .filter_map(|place| settings_in(&place.path(root), commands));
    for part in all_settings.flat_map(|settings| settings.parts()) {
        let folder = root.join(part);
        withdraw_own(&folder, commands)?;
        bare_report::withdraw(&folder)?;
    }
    Ok(())
}

fn withdraw_own(folder: &Path, commands: CommandList) -> Result<()> {
    let Some(settings) = settings_in(folder, commands).filter(ResultSettings::has_verdict) else {
        return Ok(());
    };
    let files = settings.files();
    let mut own = VERDICT_FILES
        .into_iter()
        .filter(|name| files.iter().any(|it| it == name));
    own.try_for_each(|name| withdrawn::withdraw(folder, name))
}

/// A config that cannot be read is refused when the folder is opened.
fn settings_in(folder: &Path, commands: CommandList) -> Option<ResultSettings> {
    Some(read_config(folder, commands).ok()??.settings)
}
