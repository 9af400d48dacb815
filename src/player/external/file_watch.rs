//! The files that a job's external players use, and whether they stay as they are.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::description::External;
use super::fingerprint::path_from;
use super::ledger::Ledger;
use super::node::FileEvent;
use super::notes::{DoubtCause, Notebook};
use crate::error::{Result, bad_input, require};
use crate::sync::lock;
use crate::text;

/// Fingerprints by real path.
pub type Files = BTreeMap<PathBuf, String>;

#[derive(Default)]
pub struct FileWatch {
    /// A gate's checks share it.
    pub(super) ledger: Arc<Ledger>,
    pub notebook: Notebook,
    known: Mutex<KnownFiles>,
}

#[derive(Default)]
struct KnownFiles {
    /// Those of the identity, by the name of the player's own file.
    identifying: HashMap<String, Files>,
    /// All so far, for each player that the job names.
    by_player: HashMap<u64, Files>,
    /// Those of them that a process reported.
    reported: HashMap<u64, BTreeSet<PathBuf>>,
    /// What a player has open for reading and writing, with its name.
    rewritable: BTreeSet<(String, PathBuf)>,
}

pub fn real_path(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.into())
}

impl FileWatch {
    pub fn sharing_ledger_with(other: &Self) -> Self {
        Self {
            ledger: other.ledger.clone(),
            ..Self::default()
        }
    }

    /// Of every file that the players have used so far.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.ledger.paths()
    }

    /// `files` are those that identify the player.
    pub(super) fn enrol(&self, external: &External, files: &Files) {
        let mut known = lock(&self.known);
        let main_file = external.main_file().name.clone();
        known
            .identifying
            .entry(main_file)
            .or_default()
            .extend(files.clone());
        known.by_player.insert(external.key(), files.clone());
    }

    pub(super) fn files_of(&self, external: &External) -> Files {
        let known = lock(&self.known);
        known
            .by_player
            .get(&external.key())
            .cloned()
            .unwrap_or_default()
    }

    pub(super) fn reported_by(&self, external: &External) -> BTreeSet<PathBuf> {
        let known = lock(&self.known);
        known
            .reported
            .get(&external.key())
            .cloned()
            .unwrap_or_default()
    }

    /// For a process that has just started, since a command does not say what it reads.
    pub(super) fn require_same_files(&self, external: &External) -> Result<()> {
        let main_file = external.main_file();
        if main_file.is_single_file() {
            // It may be a link that now leads elsewhere.
            self.ledger.look_at(&main_file.location);
        }
        let files = lock(&self.known).identifying.get(&main_file.name).cloned();
        for path in files.unwrap_or_default().keys() {
            self.ledger.look_at(path);
        }
        self.require_no_change()
    }

    /// Takes in what a process of the player `name` has reported.
    pub(super) fn take(&self, name: &str, external: &External, events: &[FileEvent]) -> Result<()> {
        for event in events {
            if let FileEvent::Wrote(path) | FileEvent::MayRewrite(path) | FileEvent::Rewrote(path) =
                event
            {
                self.ledger.note_written(&real_path(path));
            }
        }
        for event in events {
            match event {
                FileEvent::Read(path) => self.note_reading(external, real_path(path))?,
                FileEvent::Wrote(_) => {}
                FileEvent::MayRewrite(path) => {
                    lock(&self.known)
                        .rewritable
                        .insert((name.into(), real_path(path)));
                }
                FileEvent::Rewrote(path) => {
                    self.note_rewriting(name, external, &real_path(path))?
                }
                FileEvent::Missed(path) => require_not_ours(name, external, path)?,
            }
        }
        self.require_no_change()
    }

    fn note_reading(&self, external: &External, path: PathBuf) -> Result<()> {
        let Some(fingerprint) = self.ledger.look_at(&path) else {
            return Ok(());
        };
        let main_file = external.main_file();
        let known = &mut *lock(&self.known);
        if let Some(files) = known.by_player.get_mut(&external.key()) {
            files.insert(path.clone(), fingerprint.clone());
            known
                .reported
                .entry(external.key())
                .or_default()
                .insert(path.clone());
        }
        let identifying = known.identifying.get(&main_file.name);
        if identifying.is_none_or(|files| files.contains_key(&path))
            || self.ledger.is_rewritten(&path)
        {
            return Ok(());
        }
        let name = path_from(&main_file.real_folder(), &path);
        self.notebook.change(|notes| {
            let files = notes.later_files.entry(main_file.name.clone()).or_default();
            files.insert(name, fingerprint);
        })
    }

    /// Such a file is state that outlives a process, and no part of the player.
    fn note_rewriting(&self, name: &str, external: &External, path: &Path) -> Result<()> {
        self.ledger.note_rewritten(path);
        let main_file = external.main_file();
        self.notebook.change(|notes| {
            if let Some(files) = notes.later_files.get_mut(&main_file.name) {
                files.remove(&path_from(&main_file.real_folder(), path));
            }
        })?;
        self.notebook.doubt(name, DoubtCause::RewritesFile)
    }

    /// For the end of the work.
    pub fn require_unchanged(&self) -> Result<()> {
        self.ledger.hash_all_again();
        for (name, path) in &lock(&self.known).rewritable {
            if self.ledger.is_rewritten(path) {
                self.notebook.doubt(name, DoubtCause::RewritesFile)?;
            }
        }
        self.require_no_change()
    }

    fn require_no_change(&self) -> Result<()> {
        let Some(path) = self.ledger.changed_file() else {
            return Ok(());
        };
        let shown = text::shown_path(&path);
        let changed_file = Some(shown.clone());
        self.notebook
            .change(|notes| notes.changed_file = changed_file)?;
        Err(bad_input!(
            "{shown} changed while it was being tested, so there is no result; run the command \
             again, with --force if it has a folder, and leave the player's files alone until it \
             ends"
        ))
    }
}

/// A player that finds no file may go on without it, and would be tested as another player.
fn require_not_ours(name: &str, external: &External, missed: &Path) -> Result<()> {
    let folder = &external.launch.folder;
    let is_chosen = external.dir.is_some() || text::is_same_path(folder, Path::new("."));
    require!(
        is_chosen || !missed.exists() || folder.join(missed).exists(),
        "player {name} looked for {} in its own folder, {}, but that file is in the working \
         folder. Name the player in a config, and set dir in its table: to the folder that has \
         the file, or to its own folder if it is meant to do without",
        missed.display(),
        text::shown_path(folder)
    );
    Ok(())
}
