//! The files that a stored result is made of. No others are ever replaced or removed.

use std::fs;
use std::path::Path;

use super::lock::LOCK;
use super::record::read_own_config;
use super::withdrawn;
use crate::error::{Error, Result};
use crate::settings::CommandList;
use crate::store::file;

/// The summary comes first and the config last. A folder without a result has none.
pub fn files(folder: &Path, commands: CommandList) -> Result<Vec<String>> {
    let config = read_own_config(folder, commands)?;
    Ok(config.map_or_else(Vec::new, |config| config.settings.files()))
}

/// Removes the result in a folder, if there is one. Safe to repeat after a kill at any point.
pub fn remove(folder: &Path, commands: CommandList) -> Result<()> {
    let names = files(folder, commands)?;
    remove_temporary_files(folder, &names)?;
    for name in names {
        withdrawn::remove(folder, &name)?;
    }
    Ok(())
}

/// Removes a result, and its folder if that holds nothing else.
pub fn discard(folder: &Path, commands: CommandList) -> Result<()> {
    remove(folder, commands)?;
    if file::names_in(folder).iter().all(|name| name == LOCK) {
        file::remove(&folder.join(LOCK))?;
        fs::remove_dir(folder).map_err(|cause| Error::writing(folder, &cause))?;
    }
    Ok(())
}

/// Removes what kills have left of atomic writes to these files.
pub fn remove_temporary_files(folder: &Path, names: &[String]) -> Result<()> {
    for found in file::names_in(folder) {
        let original = file::temporary_for(&found);
        if names.iter().any(|name| Some(name.as_str()) == original) {
            file::remove(&folder.join(found))?;
        }
    }
    Ok(())
}
