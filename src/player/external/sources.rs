//! The files that a user names for an external player, and where they are found.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::fingerprint::{fingerprint, hash_text};
use super::listed_files;
use super::older_fingerprint::older_fingerprint;
use crate::error::{Result, bad_input, require};
use crate::player::device::Device;
use crate::text;

const PATTERN_PREFIX: &str = "matching ";
const FOLDER_PREFIX: &str = "the folder ";
const WORKING_FOLDER: &str = "the working folder";

/// The fingerprint of each file that a player loads, by its path from the player's own file.
pub type Loads = BTreeMap<String, String>;

/// What the flags and the config say about all external players.
#[derive(Clone, Default)]
pub struct Surroundings {
    pub config: Option<PathBuf>,
    /// Where a stored run found its files.
    pub known_files: Vec<SourceFile>,
    /// For learning who played a stored result, whatever has happened to the files since.
    pub takes_known_files_on_trust: bool,
    pub freeze_clock: bool,
    pub device: Option<Device>,
}

impl Surroundings {
    fn known(&self, name: &str) -> Option<&SourceFile> {
        self.known_files.iter().find(|file| file.name == name)
    }
}

/// A file, a folder, or all files that match a pattern.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    /// As the user wrote it.
    pub name: String,
    /// A hash of its content. A folder has none.
    pub fingerprint: String,
    /// As seen from where the command ran. This is no part of a run's identity.
    #[serde(default)]
    pub path: PathBuf,
    /// Only a player's own file has them, and none had in the first two releases.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loads: Option<Loads>,
    /// Where it is now.
    #[serde(skip)]
    pub location: PathBuf,
    #[serde(skip)]
    is_present: bool,
}

/// What a [`SourceFile`] is found by.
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
            name: format!("{PATTERN_PREFIX}{pattern}"),
            relative_place: ".",
            fingerprint_at: &|folder| listed_files::fingerprint(pattern, folder),
        };
        search.run(surroundings)
    }

    /// A player's `dir`, or else the working folder. A stored folder has no fingerprint to know it
    /// by, so it is looked for from where the player's `own_file` was found.
    pub fn find_folder(
        dir: Option<&str>,
        own_file: Option<&Self>,
        surroundings: &Surroundings,
    ) -> Result<Self> {
        let name = dir.map_or(WORKING_FOLDER.into(), |dir| format!("{FOLDER_PREFIX}{dir}"));
        let known = surroundings.known(&name);
        if let Some(known) = known.filter(|_| surroundings.takes_known_files_on_trust) {
            return Ok(known.as_recorded());
        }
        let mut places = Vec::new();
        match (dir, known) {
            (Some(_), Some(known)) => {
                let origin = own_file.and_then(|file| file.origin(surroundings));
                places.push(origin.unwrap_or_default().join(&known.path));
            }
            (Some(dir), None) => {
                let beside_config = surroundings.config.iter().map(|it| it.with_file_name(""));
                places.extend(beside_config.map(|folder| folder.join(dir)));
                places.push(dir.into());
            }
            (None, _) => places.push(".".into()),
        }
        let search = Search {
            name,
            relative_place: ".",
            fingerprint_at: &|place| Ok(place.is_dir().then(String::new)),
        };
        for place in &places {
            if let Some(folder) = search.look_at(place, known)? {
                return Ok(folder);
            }
        }
        known.map(Self::as_recorded).ok_or_else(|| {
            let dir = text::quoted(dir.unwrap_or("."));
            bad_input!("there is no folder {dir}; write its path from the config's folder")
        })
    }

    /// The folder from which its stored path leads to where it is now.
    fn origin(&self, surroundings: &Surroundings) -> Option<PathBuf> {
        let stored_path = &surroundings.known(&self.name)?.path;
        let mut folders = self.location.ancestors();
        let origin = folders.find(|folder| folder.join(stored_path) == self.location);
        origin.filter(|_| stored_path.is_relative()).map(Into::into)
    }

    /// The folder that it is, or that it lies in once all links are followed.
    pub fn real_folder(&self) -> PathBuf {
        let mut real = dunce::canonicalize(&self.location).unwrap_or(self.location.clone());
        if !self.is_folder() {
            real.pop();
        }
        real
    }

    /// Equal files in two places are two, since they may load different ones.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let is_same_place = self.path == other.path || text::is_same_path(&self.path, &other.path);
        let is_same_content = self.name == other.name && self.fingerprint == other.fingerprint;
        is_same_content && (is_same_place || self.pattern().is_some())
    }

    /// A stored one stays as it was.
    pub fn make_room_for_loads(&mut self) {
        if self.is_present {
            self.loads.get_or_insert_default();
        }
    }

    pub fn add_loads<'a>(&mut self, more: impl IntoIterator<Item = (&'a String, &'a String)>) {
        for (name, hash) in more {
            let known = self
                .loads
                .get_or_insert_default()
                .entry(name.clone())
                .or_insert(hash.clone());
            // Two players may load different parts of a folder that is listed as one.
            if known != hash {
                *known = hash_text(format!("{known}{hash}").as_bytes());
            }
        }
    }

    /// The path or the pattern in its name.
    pub fn written_name(&self) -> &str {
        let folder = self
            .name
            .strip_prefix(FOLDER_PREFIX)
            .filter(|_| self.is_folder());
        folder.or(self.pattern()).unwrap_or(&self.name)
    }

    pub fn is_folder(&self) -> bool {
        self.fingerprint.is_empty()
    }

    /// That of a `files` list, if it stands for one.
    pub fn pattern(&self) -> Option<&str> {
        self.name.strip_prefix(PATTERN_PREFIX)
    }

    pub fn is_single_file(&self) -> bool {
        !self.is_folder() && self.pattern().is_none()
    }

    /// Its entry in a folder of the first two releases. They had none for a folder.
    pub fn in_older_form(&self) -> Option<Self> {
        let mut older = self.clone();
        older.loads = None;
        if self.is_single_file()
            && fingerprint(&self.location).is_ok_and(|now| now == self.fingerprint)
            && let Some(with_imports) = older_fingerprint(&self.location)
        {
            older.fingerprint = with_imports;
        }
        (!self.is_folder()).then_some(older)
    }

    /// Whether it is what a config remembers, as far as both know its loads.
    pub fn is_still(&self, known: &Self) -> bool {
        let Some(known_loads) = &known.loads else {
            let is_known = |file: &Self| file.fingerprint == known.fingerprint;
            return is_known(self) || self.in_older_form().as_ref().is_some_and(is_known);
        };
        let mut loads = self.loads.iter().flatten();
        self.fingerprint == known.fingerprint
            && loads.all(|(name, now)| known_loads.get(name).is_none_or(|then| then == now))
    }

    pub fn as_recorded(&self) -> Self {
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
        let known = surroundings.known(&self.name);
        if surroundings.takes_known_files_on_trust {
            return Ok(known.map(SourceFile::as_recorded));
        }
        let mut first_edited = None;
        for place in self.places(surroundings.config.as_deref(), known) {
            let Some(file) = self.look_at(&place, known)? else {
                continue;
            };
            if known.is_none_or(|known| file.is_still(known)) {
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
            loads: None,
            location,
            is_present: true,
        }))
    }
}

fn below_working_folder(location: &Path) -> Option<&Path> {
    let working_folder = std::env::current_dir().ok()?;
    location.strip_prefix(working_folder).ok()
}
