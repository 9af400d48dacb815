//! The files that an external player is made of, so that an edit makes it another player.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::Surroundings;
use crate::error::{Error, Result, require};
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
    /// Looks beside the config, then in the working folder. A stored result's command probably
    /// ran in a folder above its config, so its file is also looked for from those.
    pub fn find(name: &str, surroundings: &Surroundings) -> Result<Option<Self>> {
        let known = surroundings
            .known_files
            .iter()
            .find(|file| file.name == name);
        if surroundings.takes_known_files_on_trust {
            return Ok(known.map(Self::as_recorded));
        }
        let folders = surroundings
            .config
            .as_deref()
            .map(text::folders_above)
            .unwrap_or_default();
        let mut places: Vec<PathBuf> = folders
            .first()
            .map(|folder| folder.join(name))
            .into_iter()
            .collect();
        if let Some(known) = known {
            places.extend(folders.iter().map(|folder| folder.join(&known.path)));
            places.push(known.path.clone());
        }
        places.push(name.into());

        let mut nearest = None;
        for place in places.iter().filter(|place| place.is_file()) {
            let file = Self::read(name, place, known)?;
            if known.is_none_or(|known| known.fingerprint == file.fingerprint) {
                return Ok(Some(file));
            }
            nearest.get_or_insert(file);
        }
        // A missing file is refused only when it is about to play.
        Ok(nearest.or(known.map(Self::as_recorded)))
    }

    fn as_recorded(&self) -> Self {
        Self {
            location: std::path::absolute(&self.path).unwrap_or_default(),
            ..self.clone()
        }
    }

    fn read(name: &str, place: &Path, known: Option<&Self>) -> Result<Self> {
        let location = std::path::absolute(place).map_err(|cause| Error::reading(place, &cause))?;
        let mut hash = Xxh3::new();
        digest(&location, &mut hash, &mut BTreeSet::new())?;
        let below_here = std::env::current_dir()
            .ok()
            .and_then(|here| location.strip_prefix(here).ok());
        let path = below_here
            .or(known.map(|file| file.path.as_path()))
            .unwrap_or(place)
            .into();
        Ok(Self {
            name: name.into(),
            fingerprint: format!("{:016x}", hash.digest()),
            path,
            location,
        })
    }

    pub fn require_present(&self) -> Result<()> {
        require!(
            self.location.is_file(),
            "the player's file {} is neither in the working folder nor in one above the config; run this from where the result was played",
            self.path.display()
        );
        Ok(())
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
        path.extension()
            .is_some_and(|ending| endings.iter().any(|known| ending == *known))
    };
    if ends_in(path, &SCRIPT_ENDINGS) {
        for literal in String::from_utf8_lossy(&bytes)
            .split(['"', '\'', '`'])
            .filter(|piece| {
                piece.starts_with("./")
                    || piece.starts_with("../")
                    || ends_in(Path::new(piece), &SCRIPT_ENDINGS)
            })
        {
            let candidates = [
                path.with_file_name(literal),
                path.with_file_name(format!("{literal}.js")),
            ];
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
