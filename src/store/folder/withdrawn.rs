//! The files that say a verdict, and the names that they have once it no longer stands.

use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::settings::file_names::{JUNIT, MARKDOWN, REPORT, SUMMARY, SUMMARY_TABLE};
use crate::store::file;

pub const VERDICT_FILES: [&str; 5] = [JUNIT, SUMMARY, SUMMARY_TABLE, MARKDOWN, REPORT];

/// At the end of the name, so that no pattern such as `*.xml` finds the file.
pub fn withdrawn_name(name: &str) -> String {
    format!("{name}.withdrawn")
}

/// Where a file of a result is, withdrawn or not.
pub fn current_path(folder: &Path, name: &str) -> PathBuf {
    let withdrawn = folder.join(withdrawn_name(name));
    let standing = folder.join(name);
    if withdrawn.exists() && !standing.exists() {
        return withdrawn;
    }
    standing
}

pub fn is_finished(folder: &Path) -> bool {
    current_path(folder, SUMMARY).exists()
}

pub fn withdraw(folder: &Path, name: &str) -> Result<()> {
    let standing = folder.join(name);
    if !standing.exists() {
        return Ok(());
    }
    file::rename(&standing, &folder.join(withdrawn_name(name)))
}

/// Removes a file under both of its names.
pub fn remove(folder: &Path, name: &str) -> Result<()> {
    file::remove(&folder.join(name))?;
    if VERDICT_FILES.contains(&name) {
        file::remove(&folder.join(withdrawn_name(name)))?;
    }
    Ok(())
}
