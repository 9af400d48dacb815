//! A result's folder: who may write it, and how an older result is kept safe meanwhile.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::file::{self, CONFIG, OURS, SUMMARY};
use super::{Config, Settings};
use crate::error::{Error, Result, bad_input, require};

const LOCK: &str = ".lock";
/// Work that will replace a finished result happens in this subfolder.
const STAGING: &str = ".next";
/// The same subfolder, renamed once the old result is gone and only moving its files is left.
const STAGED: &str = ".ready";

/// What may happen to files that are already there.
#[derive(Clone, Copy, Default)]
pub struct Reuse {
    pub force: bool,
    pub resume: bool,
    /// Whether the folder is also the input, and so must stay whole even if it looks unfinished.
    pub in_place: bool,
}

/// A locked folder, ready for work.
pub struct Folder {
    root: PathBuf,
    work: PathBuf,
    /// Whether the finished result in `root` is the beginning of this one.
    extends_finished: bool,
    continues: bool,
    _lock: File,
}

impl Folder {
    pub fn open(root: &Path, settings: &Settings, reuse: Reuse) -> Result<Self> {
        let config = settings.to_toml()?;
        if !root.join(LOCK).exists() {
            // Refuse a stranger's folder before leaving a lock file in it.
            Plan::new(root, settings, reuse)?;
        }
        fs::create_dir_all(root).map_err(|cause| Error::writing(root, &cause))?;
        let lock = lock(root)?;
        move_staged_files(root)?;
        let Plan { staged, continues, extends_finished } = Plan::new(root, settings, reuse)?;
        let work = if staged { root.join(STAGING) } else { root.into() };
        fs::create_dir_all(&work).map_err(|cause| Error::writing(&work, &cause))?;
        if continues { file::remove(&work.join(SUMMARY)) } else { remove_our_files(&work) }?;
        file::write_whole(&work.join(CONFIG), config.as_bytes())?;
        Ok(Self { root: root.into(), work, extends_finished, continues, _lock: lock })
    }

    /// The games that `root` was to hold, if resuming it can give these settings.
    pub fn resumable_games(root: &Path, settings: &Settings) -> Option<u64> {
        let reuse = Reuse { resume: true, ..Reuse::default() };
        Plan::new(root, settings, reuse).ok()?;
        stored_settings(root).ok()??.games()
    }

    /// Moves a folder that nobody is writing.
    pub fn rename(from: &Path, to: &Path) -> Result<()> {
        let _lock = lock(from)?;
        fs::rename(from, to).map_err(|cause| Error::writing(to, &cause))
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where to write a file now.
    pub fn path(&self, name: &str) -> PathBuf {
        self.work.join(name)
    }

    /// Whether unfinished work was found.
    pub fn continues(&self) -> bool {
        self.continues
    }

    /// A finished result whose work counts towards this one.
    pub fn finished_part(&self) -> Option<&Path> {
        self.extends_finished.then_some(&self.root)
    }

    /// Drops work that was to replace a finished result, after its input turned out to be bad.
    pub fn abandon(self) {
        if self.work != self.root {
            let _ = fs::remove_dir_all(&self.work);
        }
    }

    /// Writes the reports, and the summary last.
    pub fn finish(self, reports: &[(&str, Vec<u8>)], summary: &[u8]) -> Result<()> {
        for (name, bytes) in reports {
            debug_assert!(OURS.contains(name));
            let path = self.path(name);
            fs::write(&path, bytes).map_err(|cause| Error::writing(&path, &cause))?;
        }
        file::remove(&self.path(file::CHECKPOINT))?;
        remove_temporary_files(&self.work)?;
        file::write_whole(&self.path(SUMMARY), summary)?;
        if self.work != self.root {
            // The old result goes only once the new one would survive a power cut.
            for path in OURS.map(|name| self.path(name)).iter().filter(|path| path.exists()) {
                File::options()
                    .append(true)
                    .open(path)
                    .and_then(|file| file.sync_all())
                    .map_err(|cause| Error::writing(path, &cause))?;
            }
            remove_our_files(&self.root)?;
            fs::rename(&self.work, self.root.join(STAGED))
                .map_err(|cause| Error::writing(&self.work, &cause))?;
            move_staged_files(&self.root)?;
        }
        Ok(())
    }
}

struct Plan {
    staged: bool,
    continues: bool,
    extends_finished: bool,
}

impl Plan {
    fn new(root: &Path, wanted: &Settings, reuse: Reuse) -> Result<Self> {
        let finished = root.join(SUMMARY).exists();
        let staged = finished || reuse.in_place || root.join(STAGING).exists();
        let (outer, inner) = (stored_settings(root)?, stored_settings(&root.join(STAGING))?);
        let is_result = outer.is_some() || inner.is_some() || root.join(STAGED).exists();
        if let Some(name) = OURS.iter().find(|name| !is_result && root.join(name).exists()) {
            return Err(bad_input!(
                "{} has no {CONFIG} of ours, so its {name} may be yours and would be lost; move it, or choose another --out",
                root.display()
            ));
        }
        let rebuilds = reuse.in_place
            && inner.as_ref().is_none_or(|inner| inner.defining() == wanted.defining());
        if reuse.force && !reuse.resume || rebuilds {
            return Ok(Self { staged, continues: false, extends_finished: false });
        }
        let obstacles = |stored: &Settings, wanted: &Settings| {
            // More games would move a shard's boundaries, and change every step of a tuning.
            let extends = reuse.resume
                && stored.games().is_some()
                && stored.games_key() == wanted.games_key()
                && stored.games() < wanted.games()
                && stored.get("shard").is_none()
                && stored.command() != "tune";
            // A run's expectations leave no trace in unfinished files.
            let checks = if stored.command() == "run" { "expect" } else { "" };
            let [stored, wanted] = [stored, wanted].map(|settings| {
                if extends {
                    settings.without(checks).without(settings.games_key())
                } else {
                    settings.without(checks)
                }
            });
            stored.differences(&wanted, ["there", "here"])
        };
        let finished_obstacles = outer
            .as_ref()
            .filter(|_| finished)
            .map(|stored| obstacles(&stored.defining(), &wanted.defining()));
        let unfinished = inner.as_ref().or(outer.as_ref().filter(|_| !finished));
        let Some(differences) =
            unfinished.map(|stored| obstacles(stored, wanted)).or(finished_obstacles.clone())
        else {
            let other = names_in(root)
                .into_iter()
                .find(|name| ![LOCK, STAGED].contains(&name.as_str()) && !is_temporary(name));
            if let Some(name) = other.filter(|_| !reuse.force) {
                return Err(bad_input!(
                    "{} is not empty (it holds {name}); choose another --out, or add --force to write beside its files",
                    root.display()
                ));
            }
            return Ok(Self { staged, continues: false, extends_finished: false });
        };
        let remedy = if reuse.resume {
            "resume with the same settings, or choose another --out"
        } else {
            "choose another --out, or add --force to replace it"
        };
        require!(
            differences.is_empty(),
            "{} holds a result with other settings: {}; {remedy}",
            root.display(),
            differences.join(", ")
        );
        // Staged work with no more games is meant to replace the finished result, not to reuse it.
        let replaces = inner
            .as_ref()
            .zip(outer.as_ref())
            .is_some_and(|(inner, outer)| inner.games() == outer.games());
        let extends_finished = reuse.resume
            && !replaces
            && finished_obstacles.is_some_and(|obstacles| obstacles.is_empty());
        Ok(Self { staged, continues: unfinished.is_some(), extends_finished })
    }
}

fn stored_settings(folder: &Path) -> Result<Option<Settings>> {
    let path = folder.join(CONFIG);
    match path.exists().then(|| Config::load(&path)) {
        None => Ok(None),

        Some(config) => {
            let foreign = || {
                bad_input!(
                    "{} was not written by kalah-lab and would be lost; choose another --out",
                    path.display()
                )
            };
            Settings::stored(&config?).ok_or_else(foreign).map(Some)
        }
    }
}

/// The system releases the lock however the process ends.
fn lock(root: &Path) -> Result<File> {
    let path = root.join(LOCK);
    let file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(&path)
        .map_err(|cause| Error::writing(root, &cause))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(Error::Failed(format!(
            "another process is writing {}; wait for it, or choose another --out",
            root.display()
        ))),
        Err(TryLockError::Error(cause)) => Err(Error::writing(&path, &cause)),
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect()
}

/// What a kill can leave of an atomic write.
fn is_temporary(name: &str) -> bool {
    let original = name.strip_prefix('.').and_then(|name| name.rsplit_once('.'));
    original.is_some_and(|(original, suffix)| OURS.contains(&original) && suffix.len() == 6)
}

fn remove_temporary_files(folder: &Path) -> Result<()> {
    names_in(folder)
        .iter()
        .filter(|name| is_temporary(name))
        .try_for_each(|name| file::remove(&folder.join(name)))
}

fn remove_our_files(folder: &Path) -> Result<()> {
    OURS.iter().try_for_each(|name| file::remove(&folder.join(name)))
}

/// Safe to repeat after a kill at any point.
fn move_staged_files(root: &Path) -> Result<()> {
    let staged = root.join(STAGED);
    if !staged.exists() {
        return Ok(());
    }
    let mut present = OURS.iter().rev().filter(|name| staged.join(name).exists());
    let moved = present.try_for_each(|name| fs::rename(staged.join(name), root.join(name)));
    moved.and_then(|()| fs::remove_dir(&staged)).map_err(|cause| Error::writing(&staged, &cause))
}
