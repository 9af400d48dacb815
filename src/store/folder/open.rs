//! A folder from its opening to its summary.

use std::fs;
use std::path::{Path, PathBuf};

use super::background_sync::{AfterSync, BackgroundSync};
use super::lock::{LOCK, Lock};
use super::older_releases::warn_of_unseen_edits;
use super::plan::{self, FolderPlan};
use super::refusal::Place;
use super::staging::{self, READY};
use super::survey::{Occupant, Survey};
use super::{checksums, losses, manifest, record, verdict};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::settings::file_names::{ALL_GAMES, CHECKPOINT, SUMMARY, TALLIES, UNEDITED_CONFIG};
use crate::settings::{CommandList, Dialect, ResultSettings, Reuse};
use crate::store::file::{self, Appender};
use crate::store::long_list::WholeDocument;

/// What only unfinished work needs.
const SCAFFOLDING: [&str; 2] = [CHECKPOINT, UNEDITED_CONFIG];

/// A locked folder, ready for work.
pub struct Folder {
    root: PathBuf,
    plan: FolderPlan,
    files: Vec<String>,
    commands: CommandList,
    pub dialect: Dialect,
    /// What `root` is renamed to once it is finished.
    final_root: Option<PathBuf>,
    /// It stops before the lock is let go.
    sync: BackgroundSync,
    lock: Lock,
}

impl Folder {
    /// `verify` may refuse each folder of earlier work that would be built on or written over.
    /// It is told whether that work is built on.
    pub fn open(
        root: &Path,
        settings: &ResultSettings,
        reuse: Reuse,
        progress: &dyn Progress,
        verify: &dyn Fn(&Path, bool) -> Result<()>,
    ) -> Result<Self> {
        let commands = settings.commands();
        let mut config = settings.to_toml()?;
        if !root.join(LOCK).exists() && !root.join(READY).exists() {
            // Refuse a stranger's folder before leaving a lock file in it.
            survey_and_plan(root, settings, reuse)?;
        }
        create(root)?;
        let lock = Lock::take(root, progress)?;
        staging::install(root, commands)?;

        let (survey, plan) = survey_and_plan(root, settings, reuse)?;
        if let Some(loss) = losses::loss(root, &survey, &plan, settings, reuse) {
            return Err(loss.into_error(root, reuse));
        }
        for place in plan::work_at_stake(&survey, &plan, reuse) {
            let is_built_on = plan.extends() || plan == FolderPlan::Continue(place);
            verify(&place.path(root), is_built_on)?;
        }
        if !reuse.in_place {
            verdict::withdraw(root, commands)?;
        }
        if plan.extends() && survey.result.as_ref().is_some_and(|old| !old.is_finished) {
            drop_torn_lines(root, commands)?;
        }
        if !reuse.force || reuse.resume || reuse.in_place {
            let old = record::read_own_config(root, commands)?;
            config.insert_str(0, &old.map(|old| old.comments()).unwrap_or_default());
        }
        let workplace = plan.workplace();
        let work = workplace.path(root);
        create(&work)?;
        if workplace == Place::Root && survey.staged.is_some() {
            // It holds no games, or the work would go on there.
            manifest::discard(&Place::Staging.path(root), commands)?;
        }
        if reuse.resume && matches!(plan, FolderPlan::Fresh(_)) {
            progress.notice(&format!(
                "{} holds no work, so there is nothing to resume; starting afresh",
                root.display()
            ));
        }
        if plan.continues() {
            file::remove(&work.join(SUMMARY))?;
            announce_continuation(root, survey.at(workplace), progress);
        } else {
            manifest::remove(&work, commands)?;
        }
        record::write_config(&work, &config)?;
        let files = settings.files();
        let growing = files
            .iter()
            .filter(|name| !SCAFFOLDING.contains(&name.as_str()));
        Ok(Self {
            root: root.into(),
            plan,
            sync: BackgroundSync::start(growing.map(|name| work.join(name)).collect()),
            files,
            commands,
            dialect: settings.dialect(),
            final_root: None,
            lock,
        })
    }

    /// The games that `root` was to hold, if resuming it can give these settings.
    pub fn resumable_games(root: &Path, settings: &ResultSettings, reuse: Reuse) -> Option<u64> {
        let reuse = Reuse {
            resume: true,
            trusts_players: reuse.trusts_players,
            ..Reuse::default()
        };
        let (survey, _) = survey_and_plan(root, settings, reuse).ok()?;
        let stored = survey.result?.settings;
        Some(stored.size().map_or(0, |(_, games)| games))
    }

    pub fn rename_when_finished(&mut self, to: PathBuf) {
        self.final_root = Some(to);
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where to write a file now.
    pub fn path(&self, name: &str) -> PathBuf {
        debug_assert!(self.has_file(name), "{name} is no part of the result");
        self.work().join(name)
    }

    pub fn has_file(&self, name: &str) -> bool {
        self.files.iter().any(|ours| ours == name)
    }

    fn work(&self) -> PathBuf {
        self.plan.workplace().path(&self.root)
    }

    pub(in crate::store) fn after_sync(&self) -> AfterSync {
        self.sync.after_sync()
    }

    /// An earlier result whose work counts towards this one.
    pub fn finished_part(&self) -> Option<&Path> {
        self.plan.extends().then_some(&self.root)
    }

    /// After work that failed and cannot be resumed. It leaves the folder as it was found.
    pub fn abandon(mut self) {
        let _ = self.sync.stop();
        if !self.plan.continues() {
            // The failure itself is what the user needs to hear of.
            let _ = manifest::discard(&self.work(), self.commands);
        }
    }

    /// Writes the reports, and the summary last. Gives the finished folder.
    pub fn finish(
        mut self,
        reports: &[(String, Vec<u8>)],
        summary: &WholeDocument,
    ) -> Result<PathBuf> {
        self.sync.stop()?;
        for (name, bytes) in reports {
            let path = self.path(name);
            fs::write(&path, bytes).map_err(|cause| Error::writing(&path, &cause))?;
        }
        for name in SCAFFOLDING.into_iter().filter(|name| self.has_file(name)) {
            file::remove(&self.path(name))?;
        }
        manifest::remove_temporary_files(&self.work(), &self.files)?;
        checksums::seal(&self.work(), &self.files, |file| summary.write(file))?;
        if self.plan.workplace() == Place::Staging {
            staging::commit(&self.root, self.commands)?;
        }
        // Windows renames no folder with an open file.
        drop(self.lock);
        let Some(final_root) = self.final_root else {
            return Ok(self.root);
        };
        file::rename(&self.root, &final_root)?;
        Ok(final_root)
    }
}

/// A refusal becomes the error.
fn survey_and_plan(
    root: &Path,
    settings: &ResultSettings,
    reuse: Reuse,
) -> Result<(Survey, FolderPlan)> {
    let survey = Survey::take(root, settings)?;
    match plan::plan(&survey, settings, reuse) {
        FolderPlan::Refuse(refusal) => Err(refusal.into_error(root, reuse)),
        plan => Ok((survey, plan)),
    }
}

/// Makes unfinished work readable from its first line to its last.
fn drop_torn_lines(folder: &Path, commands: CommandList) -> Result<()> {
    let ours = manifest::files(folder, commands)?;
    let names = ALL_GAMES.into_iter().chain([TALLIES]);
    for name in names.filter(|name| ours.iter().any(|it| it == name)) {
        let path = folder.join(name);
        if Appender::open_after_last_line(&path)?.length() == 0 {
            file::remove(&path)?;
        }
    }
    Ok(())
}

fn create(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, &cause))
}

fn announce_continuation(root: &Path, begun: Option<&Occupant>, progress: &dyn Progress) {
    let Some(begun) = begun.filter(|begun| begun.holds_games) else {
        return;
    };
    progress.notice(&format!(
        "continuing the unfinished work in {}",
        root.display()
    ));
    if !begun.has_identity {
        warn_of_unseen_edits(root, progress);
    }
}
