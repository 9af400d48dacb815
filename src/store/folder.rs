//! A result's folder while it is written, and how an older result is kept safe meanwhile.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::claim::{Claim, Reuse};
use super::file::{self, CONFIG, LOCK, STAGED, STAGING, SUMMARY};
use super::{REVIEW_FOLDER, Settings, contents};
use crate::error::{Error, Result};

/// A locked folder, ready for work.
pub struct Folder {
    root: PathBuf,
    work: PathBuf,
    files: Vec<String>,
    claim: Claim,
    /// What `root` is renamed to once it is finished.
    final_root: Option<PathBuf>,
    lock: File,
}

impl Folder {
    pub fn open(root: &Path, settings: &Settings, reuse: Reuse) -> Result<Self> {
        let config = settings.to_toml()?;
        if !root.join(LOCK).exists() && !root.join(STAGED).exists() {
            // Refuse a stranger's folder before leaving a lock file in it.
            Claim::new(root, settings, reuse)?;
        }
        fs::create_dir_all(root).map_err(|cause| Error::writing(root, &cause))?;
        let lock = lock(root)?;
        install_staged(root)?;
        let claim = Claim::new(root, settings, reuse)?;
        let work = if claim.staged {
            root.join(STAGING)
        } else {
            root.into()
        };
        fs::create_dir_all(&work).map_err(|cause| Error::writing(&work, &cause))?;
        if claim.continues {
            file::remove(&work.join(SUMMARY))
        } else {
            contents::remove(&work)
        }?;
        file::write_whole(&work.join(CONFIG), config.as_bytes())?;
        let files = contents::files(settings);
        Ok(Self {
            root: root.into(),
            work,
            files,
            claim,
            final_root: None,
            lock,
        })
    }

    /// Ends a replacement that was cut short after the new result was whole.
    pub fn recover(root: &Path) -> Result<()> {
        if root.join(STAGED).exists() {
            let _lock = lock(root)?;
            install_staged(root)?;
        }
        Ok(())
    }

    /// The games that `root` was to hold, if resuming it can give these settings.
    pub fn resumable_games(root: &Path, settings: &Settings) -> Option<u64> {
        Claim::new(
            root,
            settings,
            Reuse {
                resume: true,
                ..Reuse::default()
            },
        )
        .ok()?;
        Settings::of_folder(root).ok()??.games()
    }

    pub fn rename_when_finished(&mut self, to: PathBuf) {
        self.final_root = Some(to);
    }

    /// Where to write a file now.
    pub fn path(&self, name: &str) -> PathBuf {
        debug_assert!(
            self.files.iter().any(|ours| ours == name),
            "{name} is no part of the result"
        );
        self.work.join(name)
    }

    /// Whether unfinished work was found.
    pub fn continues(&self) -> bool {
        self.claim.continues && contents::holds_games(&self.work)
    }

    /// A finished result whose work counts towards this one.
    pub fn finished_part(&self) -> Option<&Path> {
        self.claim.extends_finished.then_some(&self.root)
    }

    /// Does work whose input may turn out to be bad. If it fails, it leaves no trace.
    pub fn attempt<T>(self, work: impl FnOnce(&Self) -> Result<T>) -> Result<(Self, T)> {
        match work(&self) {
            Ok(done) => Ok((self, done)),
            Err(error) => {
                if !self.claim.continues {
                    let _ = discard(&self.work);
                }
                Err(error)
            }
        }
    }

    /// Writes the reports, and the summary last. Gives the finished folder.
    pub fn finish(self, reports: &[(&str, Vec<u8>)], summary: &[u8]) -> Result<PathBuf> {
        for (name, bytes) in reports {
            let path = self.path(name);
            fs::write(&path, bytes).map_err(|cause| Error::writing(&path, &cause))?;
        }
        if self.files.iter().any(|name| name == file::CHECKPOINT) {
            file::remove(&self.path(file::CHECKPOINT))?;
        }
        contents::remove_temporary_files(&self.work, &self.files)?;
        file::write_whole(&self.path(SUMMARY), summary)?;
        if self.claim.staged {
            // The old result goes only once the new one would survive a power cut.
            for path in self
                .files
                .iter()
                .map(|name| self.path(name))
                .filter(|path| path.exists())
            {
                File::options()
                    .append(true)
                    .open(&path)
                    .and_then(|file| file.sync_all())
                    .map_err(|cause| Error::writing(&path, &cause))?;
            }
            rename(&self.work, &self.root.join(STAGED))?;
            install_staged(&self.root)?;
        }
        // Windows renames no folder with an open file.
        drop(self.lock);
        match self.final_root {
            Some(to) => rename(&self.root, &to).map(|()| to),
            None => Ok(self.root),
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

fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).map_err(|cause| Error::writing(to, &cause))
}

/// Removes a result, and its folder if that holds nothing else.
fn discard(folder: &Path) -> Result<()> {
    contents::remove(folder)?;
    if file::names_in(folder).iter().all(|name| name == LOCK) {
        file::remove(&folder.join(LOCK))?;
        fs::remove_dir(folder).map_err(|cause| Error::writing(folder, &cause))?;
    }
    Ok(())
}

/// Puts a staged result in the place of the old one. Safe to repeat after a kill at any point:
/// the new config moves first, so while it is still staged, the files in `root` are the old ones.
fn install_staged(root: &Path) -> Result<()> {
    let staged = root.join(STAGED);
    if !staged.exists() {
        return Ok(());
    }
    if let Some(new) = Settings::of_folder(&staged)? {
        let review = root.join(REVIEW_FOLDER);
        let is_review = |stored: Settings| stored.command() == "review";
        // More games leave the review of the earlier ones true.
        let games_of = |settings: &Settings| settings.defining().without(settings.games_key());
        if Settings::of_folder(root)?.is_some_and(|old| games_of(&old) != games_of(&new))
            && Settings::of_folder(&review)
                .ok()
                .flatten()
                .is_some_and(is_review)
        {
            discard(&review)?;
        }
        contents::remove(root)?;
        rename(&staged.join(CONFIG), &root.join(CONFIG))?;
    }
    let names = Settings::of_folder(root)?
        .as_ref()
        .map(contents::files)
        .unwrap_or_default();
    for name in names.iter().rev().filter(|name| staged.join(name).exists()) {
        rename(&staged.join(name), &root.join(name))?;
    }
    // Whatever is left is not ours, and goes back to where it was put.
    fs::remove_dir(&staged).or_else(|_| rename(&staged, &root.join(STAGING)))
}
