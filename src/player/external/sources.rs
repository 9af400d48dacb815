//! The files that an external player is made of, so that an edit makes it another player.
//!
//! What is followed from a script is a fixed guess, since stored fingerprints depend on it. All
//! else is for the user's `files` list, and for asking the player again.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::listed_files;
use crate::error::{Error, Result, require};
use crate::text;

const SCRIPT_ENDINGS: [&str; 3] = ["js", "mjs", "cjs"];

/// What the flags and the config say about all external players.
#[derive(Clone, Default)]
pub struct Surroundings {
    pub config: Option<PathBuf>,
    /// Where a stored run found its files.
    pub known_files: Vec<SourceFile>,
    /// For learning who played a stored result, whatever has happened to the files since.
    pub takes_known_files_on_trust: bool,
    pub freeze_clock: bool,
}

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
    #[serde(skip)]
    is_present: bool,
}

/// A file, or all files that match a pattern.
struct Search<'a> {
    name: String,
    /// Where it is from the folder that the user had in mind.
    relative_place: &'a str,
    /// `None` if it is not at this place.
    fingerprint_at: &'a dyn Fn(&Path) -> Result<Option<String>>,
}

impl SourceFile {
    pub fn find(name: &str, surroundings: &Surroundings) -> Result<Option<Self>> {
        let search = Search {
            name: name.into(),
            relative_place: name,
            fingerprint_at: &|path| path.is_file().then(|| fingerprint(path)).transpose(),
        };
        search.run(surroundings)
    }

    /// All files that match a pattern, as one. Its place is the folder that the pattern is from.
    pub fn find_matching(pattern: &str, surroundings: &Surroundings) -> Result<Option<Self>> {
        let search = Search {
            name: format!("matching {pattern}"),
            relative_place: ".",
            fingerprint_at: &|folder| listed_files::fingerprint(pattern, folder),
        };
        search.run(surroundings)
    }

    fn as_recorded(&self) -> Self {
        Self {
            location: std::path::absolute(&self.path).unwrap_or_default(),
            ..self.clone()
        }
    }

    pub fn require_present(&self) -> Result<()> {
        require!(
            self.is_present,
            "the player's file {} is neither in the working folder nor in one above the config; \
             run this from where the result was played",
            self.name
        );
        Ok(())
    }
}

impl Search<'_> {
    /// Of several finds, one that is as a stored run knew it comes first.
    fn run(&self, surroundings: &Surroundings) -> Result<Option<SourceFile>> {
        let mut known_files = surroundings.known_files.iter();
        let known = known_files.find(|file| file.name == self.name);
        if surroundings.takes_known_files_on_trust {
            return Ok(known.map(SourceFile::as_recorded));
        }
        let mut first_edited = None;
        for place in self.places(surroundings.config.as_deref(), known) {
            let Some(file) = self.look_at(&place, known)? else {
                continue;
            };
            if known.is_none_or(|known| known.fingerprint == file.fingerprint) {
                return Ok(Some(file));
            }
            if first_edited.is_none() {
                first_edited = Some(file);
            }
        }
        // A missing file is refused only when it is about to play.
        Ok(first_edited.or(known.map(SourceFile::as_recorded)))
    }

    /// Beside the config, then in the working folder. A stored result's command probably ran in a
    /// folder above its config, so its file is also looked for from those.
    fn places(&self, config: Option<&Path>, known: Option<&SourceFile>) -> Vec<PathBuf> {
        let folders = config.map(text::folders_above).unwrap_or_default();
        let mut places = Vec::new();
        if let Some(config_folder) = folders.first() {
            places.push(config_folder.join(self.relative_place));
        }
        if let Some(known) = known {
            for folder in &folders {
                places.push(folder.join(&known.path));
            }
            places.push(known.path.clone());
        }
        places.push(self.relative_place.into());
        places
    }

    fn look_at(&self, place: &Path, known: Option<&SourceFile>) -> Result<Option<SourceFile>> {
        // An empty word of a command has no absolute form, and is no file.
        let Ok(location) = std::path::absolute(place) else {
            return Ok(None);
        };
        let Some(fingerprint) = (self.fingerprint_at)(&location)? else {
            return Ok(None);
        };
        let path = match (below_working_folder(&location), known) {
            (Some(relative), _) if relative == Path::new("") => Path::new("."),
            (Some(relative), _) => relative,
            (None, Some(known)) => &known.path,
            (None, None) => place,
        };
        Ok(Some(SourceFile {
            name: self.name.clone(),
            fingerprint,
            path: path.into(),
            location,
            is_present: true,
        }))
    }
}

fn below_working_folder(location: &Path) -> Option<&Path> {
    let working_folder = std::env::current_dir().ok()?;
    location.strip_prefix(working_folder).ok()
}

fn fingerprint(path: &Path) -> Result<String> {
    let mut hash = Xxh3::new();
    let mut seen = BTreeSet::new();
    hash_with_references(path, &mut hash, &mut seen)?;
    Ok(format!("{:016x}", hash.digest()))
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
