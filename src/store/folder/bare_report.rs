//! The folder of a part whose command stores no result: two reports, and no config.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::checksums;
use super::refusal::Refusal;
use super::withdrawn::{self, current_path};
use crate::error::{Error, Result};
use crate::settings::file_names::{CHECKSUMS, CONFIG, MARKDOWN, SUMMARY};
use crate::settings::{FORMAT_KEY, Reuse};
use crate::store::file;

const FILES: [&str; 2] = [SUMMARY, MARKDOWN];

pub fn write_bare_report(folder: &Path, markdown: &str, json: &str, reuse: Reuse) -> Result<()> {
    let names = FILES.map(String::from);
    let taken = names
        .iter()
        .find(|name| current_path(folder, name).exists());
    if let Some(name) = taken.filter(|_| !is_ours(folder)) {
        return Err(Refusal::UsersFile(name.clone()).into_error(folder, reuse));
    }
    let edited = checksums::edited_files(folder, &names).pop();
    if let Some(name) = edited.filter(|_| !reuse.force) {
        return Err(Refusal::EditedFile(name).into_error(folder, reuse));
    }
    fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, &cause))?;
    FILES
        .iter()
        .try_for_each(|name| withdrawn::remove(folder, name))?;
    // It comes first, so that what a kill leaves is still known to be ours.
    file::write_whole(&folder.join(CHECKSUMS), b"")?;
    file::write_whole(&folder.join(MARKDOWN), markdown.as_bytes())?;
    checksums::seal(folder, &names, |file| file.write_all(json.as_bytes()))
}

pub fn withdraw(folder: &Path) -> Result<()> {
    if !is_ours(folder) {
        return Ok(());
    }
    FILES
        .iter()
        .try_for_each(|name| withdrawn::withdraw(folder, name))
}

fn is_ours(folder: &Path) -> bool {
    let summary = fs::read(current_path(folder, SUMMARY)).unwrap_or_default();
    let summary: Value = serde_json::from_slice(&summary).unwrap_or_default();
    let has_our_summary = summary.get(FORMAT_KEY).is_some() && summary.get("steps").is_some();
    (has_our_summary || folder.join(CHECKSUMS).exists()) && !folder.join(CONFIG).exists()
}
