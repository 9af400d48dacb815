//! The files that an external player is made of, so that an edit makes it another player.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::Surroundings;
use crate::error::{Error, Result};
use crate::text;

const SCRIPT_ENDINGS: [&str; 3] = ["js", "mjs", "cjs"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    /// As the user wrote it.
    pub name: String,
    /// A hash of the file and of the scripts it refers to.
    pub fingerprint: String,
    /// As seen from where the command ran. This is no part of a run's identity.
    #[serde(default)]
    pub path: PathBuf,
    /// Where it is now.
    #[serde(skip)]
    pub location: PathBuf,
}

impl SourceFile {
    /// Looks beside the config, then in the working folder. The file of a stored result is first
    /// looked for, unchanged, in the folders above its config, where its command probably ran.
    pub fn find(name: &str, surroundings: &Surroundings) -> Result<Option<Self>> {
        let known = surroundings.known_files.iter().find(|file| file.name == name);
        let folders = surroundings.config.as_deref().map(text::folders_above).unwrap_or_default();
        if let Some(known) = known {
            for location in folders.iter().map(|folder| folder.join(&known.path)) {
                if let Ok(file) = Self::read(name, &known.path, &location)
                    && file.fingerprint == known.fingerprint
                {
                    return Ok(Some(file));
                }
            }
        }
        let beside_config = folders.first().map(|folder| folder.join(name));
        let remembered = known.map(|file| file.path.clone());
        match beside_config
            .into_iter()
            .chain(remembered)
            .chain([name.into()])
            .find(|path| path.is_file())
        {
            Some(path) => Self::read(name, &path, &path).map(Some),
            // A stored result can be read and merged without the program that played it.
            None => Ok(known.map(|file| Self { location: file.path.clone(), ..file.clone() })),
        }
    }

    fn read(name: &str, path: &Path, location: &Path) -> Result<Self> {
        let location =
            std::path::absolute(location).map_err(|cause| Error::reading(location, &cause))?;
        let mut hash = Xxh3::new();
        digest(&location, &mut hash, &mut BTreeSet::new())?;
        let fingerprint = format!("{:016x}", hash.digest());
        Ok(Self { name: name.into(), fingerprint, path: path.into(), location })
    }
}

/// Follows every quoted path to a script, or relative one to a JSON file, which covers `import`, `require`
/// and a wrapper that reads a browser script, without parsing JavaScript.
fn digest(path: &Path, hash: &mut Xxh3, seen: &mut BTreeSet<PathBuf>) -> Result<()> {
    let unreadable = |cause| Error::reading(path, &cause);
    if !seen.insert(path.canonicalize().map_err(unreadable)?) {
        return Ok(());
    }
    let bytes = fs::read(path).map_err(unreadable)?;
    hash.update(&bytes);
    let ends_in = |path: &Path, endings: &[&str]| {
        path.extension().is_some_and(|ending| endings.iter().any(|known| ending == *known))
    };
    if ends_in(path, &SCRIPT_ENDINGS) {
        for literal in String::from_utf8_lossy(&bytes).split(['"', '\'', '`']).filter(|piece| {
            piece.starts_with("./")
                || piece.starts_with("../")
                || ends_in(Path::new(piece), &SCRIPT_ENDINGS)
        }) {
            let candidates =
                [path.with_file_name(literal), path.with_file_name(format!("{literal}.js"))];
            let is_source = |file: &PathBuf| {
                (ends_in(file, &SCRIPT_ENDINGS) || ends_in(file, &["json"])) && file.is_file()
            };
            if let Some(file) = candidates.into_iter().find(is_source) {
                digest(&file, hash, seen)?;
            }
        }
    }
    Ok(())
}
