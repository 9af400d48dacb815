//! The fingerprints in the folders of the first two releases, for recognising their players.
//!
//! Those releases guessed at a script's imports, and hashed them along with it. No result is
//! identified in that way any more, but only the same guess can tell that an older one's files are
//! unchanged.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3;

use crate::error::{Error, Result};

const SCRIPT_ENDINGS: [&str; 3] = ["js", "mjs", "cjs"];

/// `None` if there is no such file.
pub fn older_fingerprint(path: &Path) -> Option<String> {
    let mut hash = Xxh3::new();
    hash_with_references(path, &mut hash, &mut BTreeSet::new()).ok()?;
    Some(format!("{:016x}", hash.digest()))
}

/// Follows every quoted path to a script, or relative one to a JSON file. Without parsing
/// JavaScript, that covers `import`, `require` and a wrapper that reads a browser script.
fn hash_with_references(path: &Path, hash: &mut Xxh3, seen: &mut BTreeSet<PathBuf>) -> Result<()> {
    let unreadable = |cause| Error::reading(path, &cause);
    let canonical = path.canonicalize().map_err(unreadable)?;
    if !seen.insert(canonical) {
        return Ok(());
    }
    let bytes = fs::read(path).map_err(unreadable)?;
    hash.update(&bytes);
    if !is_script(path) {
        return Ok(());
    }
    let code = String::from_utf8_lossy(&bytes);
    for literal in code.split(['"', '\'', '`']) {
        if let Some(file) = referenced_file(path, literal) {
            hash_with_references(&file, hash, seen)?;
        }
    }
    Ok(())
}

/// The source file that a piece of text between a script's quotes names, if it names one.
fn referenced_file(script: &Path, literal: &str) -> Option<PathBuf> {
    let is_relative = literal.starts_with("./") || literal.starts_with("../");
    if !is_relative && !is_script(Path::new(literal)) {
        return None;
    }
    // `require` lets a script leave out the ending.
    let candidates = [
        script.with_file_name(literal),
        script.with_file_name(format!("{literal}.js")),
    ];
    candidates
        .into_iter()
        .find(|file| (is_script(file) || is_json(file)) && file.is_file())
}

fn is_script(path: &Path) -> bool {
    let Some(ending) = path.extension() else {
        return false;
    };
    SCRIPT_ENDINGS.iter().any(|known| ending == *known)
}

fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "json")
}
