//! Withdrawing a stored verdict, so that it does not outlive a run that never reaches its own.

use std::path::Path;

use super::bare_report;
use super::lock::Lock;
use super::record::read_config;
use super::refusal::Place;
use super::staging;
use super::withdrawn::{self, VERDICT_FILES};
use crate::error::Result;
use crate::progress::Silent;
use crate::settings::{Command, ResultSettings};

/// Before anything is known of the new job. It leaves another command's result alone.
pub fn withdraw_verdict_of(command: &Command, root: &Path) -> Result<()> {
    staging::recover(root)?;
    let is_due = |it: ResultSettings| it.command().name == command.name && it.has_verdict();
    if !settings_in(root).is_some_and(is_due) {
        return Ok(());
    }
    let _lock = Lock::take(root, &Silent)?;
    withdraw(root)
}

/// For a folder that is locked. Its games stay as they are.
pub fn withdraw(root: &Path) -> Result<()> {
    withdraw_own(root)?;
    // Staged work has its parts in the folder itself too.
    let places = [Place::Root, Place::Staging];
    let all_settings = places
        .into_iter()
        .filter_map(|place| settings_in(&place.path(root)));
    for part in all_settings.flat_map(|settings| settings.parts()) {
        let folder = root.join(part);
        withdraw_own(&folder)?;
        bare_report::withdraw(&folder)?;
    }
    Ok(())
}

fn withdraw_own(folder: &Path) -> Result<()> {
    let Some(settings) = settings_in(folder).filter(ResultSettings::has_verdict) else {
        return Ok(());
    };
    let files = settings.files();
    let mut own = VERDICT_FILES
        .into_iter()
        .filter(|name| files.iter().any(|it| it == name));
    own.try_for_each(|name| withdrawn::withdraw(folder, name))
}

/// A config that cannot be read is refused when the folder is opened.
fn settings_in(folder: &Path) -> Option<ResultSettings> {
    Some(read_config(folder).ok()??.settings)
}
