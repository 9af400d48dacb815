//! The files that a player's `files` list names.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::error::{Error, Result, bad_input};
use crate::text;

/// Python writes it while it plays, so with it no player would be the same twice.
const PYTHON_CACHE: &str = "__pycache__";

/// A hash of the names and contents of all that `pattern` matches from `folder`, if it matches.
pub fn fingerprint(pattern: &str, folder: &Path) -> Result<Option<String>> {
    let files = matching(pattern, folder)?;
    let mut hash = Xxh3::new();
    for file in &files {
        let content = fs::read(file).map_err(|cause| Error::reading(file, &cause))?;
        let name = file.strip_prefix(folder).unwrap_or(file).to_string_lossy();
        // With one separator, a checkout has the same fingerprint on every system.
        let name = name.replace(std::path::MAIN_SEPARATOR, "/");
        hash.update(&xxh3_64(name.as_bytes()).to_le_bytes());
        hash.update(&xxh3_64(&content).to_le_bytes());
    }
    Ok((!files.is_empty()).then(|| format!("{:016x}", hash.digest())))
}

/// A folder that matches stands for all that is in it.
pub fn matching(pattern: &str, folder: &Path) -> Result<BTreeSet<PathBuf>> {
    // By itself, this ending would match only the folders below.
    let ending = if pattern.ends_with("**") { "/*" } else { "" };
    let mut files = BTreeSet::new();
    for path in glob_from(folder, &format!("{pattern}{ending}"))? {
        if path.is_dir() {
            files.extend(glob_from(&path, "**/*")?);
        }
        files.insert(path);
    }
    let is_cached = |path: &Path| path.parent().is_some_and(|it| it.ends_with(PYTHON_CACHE));
    files.retain(|path| path.is_file() && !is_cached(path));
    Ok(files)
}

/// As in a shell, a wildcard leaves out hidden files.
fn glob_from(folder: &Path, pattern: &str) -> Result<Vec<PathBuf>> {
    let literal_folder = Pattern::escape(&folder.to_string_lossy());
    let whole_pattern = Path::new(&literal_folder).join(pattern);
    let options = MatchOptions {
        require_literal_leading_dot: true,
        ..MatchOptions::new()
    };
    let found = glob::glob_with(&whole_pattern.to_string_lossy(), options).map_err(|error| {
        let pattern = text::quoted(pattern);
        bad_input!("in {pattern}, {}; write one like src/**/*.py", error.msg)
    })?;
    found
        .map(|path| path.map_err(|error| Error::reading(error.path(), error.error())))
        .collect()
}
