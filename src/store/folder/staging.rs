//! Replacing a finished result, so that at every moment either it or the new one is whole.

use std::fs;
use std::path::Path;

use super::lock::Lock;
use super::manifest;
use super::record::{read_config, read_own_config};
use crate::error::Result;
use crate::player::DoubtCause;
use crate::progress::Silent;
use crate::settings::file_names::CONFIG;
use crate::settings::{CommandList, ResultSettings};
use crate::store::file::rename;
use crate::store::player_notes::read_player_notes;

/// Work that will replace a finished result happens in this subfolder.
pub const STAGING: &str = ".next";
/// The same subfolder, renamed once its result is whole and only moving it into place is left.
pub const READY: &str = ".ready";

/// Puts the finished result in the staging subfolder in the place of the old one.
pub fn commit(root: &Path, commands: CommandList) -> Result<()> {
    rename(&root.join(STAGING), &root.join(READY))?;
    install(root, commands)
}

/// Ends a replacement that was cut short after the new result was whole.
pub fn recover(root: &Path, commands: CommandList) -> Result<()> {
    if root.join(READY).exists() {
        let _lock = Lock::take(root, &Silent)?;
        install(root, commands)?;
    }
    Ok(())
}

/// Moves a staged result into `root`, if there is one. Safe to repeat after a kill at any point:
/// the new config moves first, so while it is still staged, the files in `root` are the old ones.
pub fn install(root: &Path, commands: CommandList) -> Result<()> {
    let staged = root.join(READY);
    if !staged.exists() {
        return Ok(());
    }
    if let Some(new) = read_own_config(&staged, commands)? {
        let doubts = read_player_notes(&staged)?.doubts;
        let was_trusted = doubts.iter().any(|it| it.cause == DoubtCause::NotChecked);
        discard_outdated_annexes(root, &new.settings, was_trusted)?;
        manifest::remove(root, commands)?;
        rename(&staged.join(CONFIG), &root.join(CONFIG))?;
    }
    // In reverse, so that the summary arrives last.
    for name in manifest::files(root, commands)?.iter().rev() {
        if staged.join(name).exists() {
            rename(&staged.join(name), &root.join(name))?;
        }
    }
    if fs::remove_dir(&staged).is_err() {
        // Whatever is left is not ours, and goes back to where it was put.
        rename(&staged, &root.join(STAGING))?;
    }
    Ok(())
}

/// An annex is about the old result's games. More of the same games leave it true.
fn discard_outdated_annexes(root: &Path, new: &ResultSettings, was_trusted: bool) -> Result<()> {
    let commands = new.commands();
    let Some(old) = read_own_config(root, commands)? else {
        return Ok(());
    };
    if old
        .settings
        .differs_only_in_size(&new.comparable_with(&old.settings, was_trusted))
    {
        return Ok(());
    }
    for command in commands.annexes() {
        let annex = root.join(command.name);
        let stored = read_config(&annex, commands).ok().flatten();
        if stored.is_some_and(|stored| stored.settings.command().name == command.name) {
            manifest::discard(&annex, commands)?;
        }
    }
    Ok(())
}
