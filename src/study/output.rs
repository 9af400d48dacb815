//! Finding and opening the folder of a job's result.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::Result;
use crate::progress::Progress;
use crate::settings::{Destination, Dialect, RUNS_FOLDER, ResultSettings, Shard};
use crate::store::{Folder, file};

/// A study opens it once it has refused whatever it cannot do, and before its long work.
pub struct Output {
    pub destination: Destination,
    pub settings: ResultSettings,
    progress: Arc<dyn Progress>,
    folder: Option<Folder>,
}

/// A result that lacks only its reports.
pub struct OpenResult {
    pub folder: Folder,
    pub settings: ResultSettings,
    pub dialect: Dialect,
}

impl Output {
    pub fn new(
        destination: Destination,
        settings: ResultSettings,
        progress: Arc<dyn Progress>,
    ) -> Self {
        Self {
            destination,
            settings,
            progress,
            folder: None,
        }
    }

    /// Opens `--out`, or else the default folder.
    pub fn open(&mut self) -> Result<&Folder> {
        let folder = match &self.destination.out {
            Some(out) => self.open_at(out)?,
            None => self.open_default()?,
        };
        self.progress.folder_opened();
        Ok(self.folder.insert(folder))
    }

    fn open_at(&self, root: &Path) -> Result<Folder> {
        Folder::open(
            root,
            &self.settings,
            self.destination.reuse,
            &*self.progress,
        )
    }

    fn open_default(&self) -> Result<Folder> {
        let hash = self.settings.short_hash();
        let shard = self.settings.shard().map(Shard::folder_suffix);
        let name = format!("{}{hash}{}", self.prefix(), shard.unwrap_or_default());
        let root = Path::new(RUNS_FOLDER).join(name);
        if !self.destination.reuse.resume || root.exists() {
            return self.open_at(&root);
        }
        let Some(shorter) = self.longest_resumable() else {
            self.progress.notice(&format!(
                "no folder in {RUNS_FOLDER} has these settings, so there is nothing to resume; \
                 starting afresh"
            ));
            return self.open_at(&root);
        };
        let mut folder = self.open_at(&shorter)?;
        self.progress.notice(&format!(
            "extending {}, which will be renamed to {}",
            shorter.display(),
            root.display()
        ));
        folder.rename_when_finished(root);
        Ok(folder)
    }

    fn prefix(&self) -> String {
        format!("{}-", self.destination.name)
    }

    /// More games change the hash, so an extension has to look for the result that it builds on.
    fn longest_resumable(&self) -> Option<PathBuf> {
        let runs = Path::new(RUNS_FOLDER);
        let mut names = file::names_in(runs);
        names.retain(|name| name.starts_with(&self.prefix()));
        let resumable = names.iter().filter_map(|name| {
            let path = runs.join(name);
            Some((Folder::resumable_games(&path, &self.settings)?, path))
        });
        resumable.max().map(|(_, path)| path)
    }

    /// Leaves no trace of work that failed.
    pub fn abandon(&mut self) {
        if let Some(folder) = self.folder.take() {
            folder.abandon();
        }
    }

    pub fn into_result(self) -> Option<OpenResult> {
        Some(OpenResult {
            folder: self.folder?,
            settings: self.settings,
            dialect: self.destination.dialect,
        })
    }
}
