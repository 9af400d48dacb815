//! Finding and opening the folder of a job's result.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::runtime::{ArenaPlan, Runtime};
use super::same_player::{self, EarlierWork, Shards};
use super::timing::Slowdown;
use crate::error::Result;
use crate::game::Rules;
use crate::player::{PlayerNotes, by_program, representatives};
use crate::progress::Progress;
use crate::settings::file_names::PLAYER_NOTES;
use crate::settings::{Destination, FINGERPRINTS, RUNS_FOLDER, ResultSettings, Shard};
use crate::store::{
    Folder, StoredResult, file, require_inputs_kept, write_answers, write_player_notes,
};

/// May refuse a folder of earlier work. It is told whether that work is built on.
type Verify<'a> = &'a dyn Fn(&Path, bool) -> Result<()>;

/// A command opens it once it has refused whatever it cannot do, and before its long work.
pub struct PendingResult {
    pub destination: Destination,
    pub settings: ResultSettings,
    /// Those of the settings, unless the command's inputs hold others.
    pub rules: Vec<Rules>,
    /// It varies from run to run, so it goes into `timing.json` and not into the summary.
    pub slowdown: Option<Slowdown>,
    progress: Arc<dyn Progress>,
    folder: Option<Folder>,
}

impl PendingResult {
    pub fn new(
        destination: Destination,
        settings: ResultSettings,
        progress: Arc<dyn Progress>,
    ) -> Self {
        Self {
            destination,
            rules: vec![settings.rules()],
            settings,
            progress,
            slowdown: None,
            folder: None,
        }
    }

    /// Makes what the command has read part of the result's identity.
    pub fn add_fingerprint(&mut self, hash: u64) {
        self.settings
            .add(&FINGERPRINTS, &vec![format!("{hash:016x}")]);
    }

    /// For a command in which nobody plays.
    pub fn open(&mut self) -> Result<&Folder> {
        self.open_verified(&|_, _| Ok(()))
    }

    /// For a command that is about to play. Its external players must be those of any earlier work.
    pub fn open_for_play(&mut self, plan: &ArenaPlan) -> Result<&Folder> {
        let ArenaPlan { setup, runtime, .. } = *plan;
        let programs = by_program(&plan.players);
        let programs: Vec<_> = programs.iter().map(|it| representatives(it)).collect();
        let is_trusted = self.destination.reuse.trusts_players;
        let verify = |folder: &Path, is_built_on| {
            let work = EarlierWork {
                folder,
                is_built_on,
                runtime,
            };
            if is_trusted {
                work.trust(&programs.concat())
            } else {
                work.require_same(&programs.concat(), setup.rules)
            }
        };
        let keeps_answers = self.settings.keeps_answers();
        let folder = self.open_with_notes(&verify, runtime)?;
        if keeps_answers {
            let answers = same_player::take_sample(&programs, setup, runtime)?;
            write_answers(folder, &answers)?;
        }
        Ok(folder)
    }

    /// For a result that is made of stored `parts`, which the same players must have played.
    pub fn open_for_parts(&mut self, parts: &[StoredResult], runtime: &Runtime) -> Result<&Folder> {
        let shards = Shards {
            parts,
            is_trusted: self.destination.reuse.trusts_players,
            runtime,
        };
        let answers = shards.require_same_players()?;
        let keeps_answers = self.settings.keeps_answers() && !answers.is_empty();
        let folder = self.open_with_notes(&|_, _| Ok(()), runtime)?;
        if keeps_answers {
            write_answers(folder, &answers)?;
        }
        Ok(folder)
    }

    /// Has the folder keep whatever is noted of its external players.
    fn open_with_notes(&mut self, verify: Verify, runtime: &Runtime) -> Result<&Folder> {
        let keeps_notes = self.settings.keeps_notes();
        let has_time_budget = self.settings.has_time_budget();
        let notebook = runtime.notebook();
        notebook.change(|notes| notes.budgets_count_positions = has_time_budget)?;
        let folder = self.open_verified(verify)?;
        if keeps_notes {
            let path = folder.path(PLAYER_NOTES);
            let store = move |notes: &PlayerNotes| write_player_notes(&path, notes);
            notebook.store_with(Box::new(store))?;
        }
        Ok(folder)
    }

    /// Opens `--out`, or else the default folder.
    fn open_verified(&mut self, verify: Verify) -> Result<&Folder> {
        let folder = match &self.destination.out {
            Some(out) => self.open_at(out, verify)?,
            None => self.open_default(verify)?,
        };
        self.progress.folder_opened();
        Ok(self.folder.insert(folder))
    }

    fn open_at(&self, root: &Path, verify: Verify) -> Result<Folder> {
        let reuse = self.destination.reuse;
        require_inputs_kept(root, &self.settings, reuse, &self.destination.inputs)?;
        Folder::open(root, &self.settings, reuse, &*self.progress, verify)
    }

    fn open_default(&self, verify: Verify) -> Result<Folder> {
        let hash = self.settings.short_hash();
        let shard = self.settings.shard().map(Shard::folder_suffix);
        let name = format!("{}{hash}{}", self.prefix(), shard.unwrap_or_default());
        let root = Path::new(RUNS_FOLDER).join(name);
        if !self.destination.reuse.resume || root.exists() {
            return self.open_at(&root, verify);
        }
        let Some(shorter) = self.longest_resumable() else {
            return self.open_at(&root, verify);
        };
        let mut folder = self.open_at(&shorter, verify)?;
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

    /// More games change the hash, and so does what is known of a player's files. So `--resume`
    /// has to look for the result that it builds on.
    fn longest_resumable(&self) -> Option<PathBuf> {
        let runs = Path::new(RUNS_FOLDER);
        let mut names = file::names_in(runs);
        names.retain(|name| name.starts_with(&self.prefix()));
        let resumable = names.iter().filter_map(|name| {
            let path = runs.join(name);
            Some((
                Folder::resumable_games(&path, &self.settings, self.destination.reuse)?,
                path,
            ))
        });
        resumable.max().map(|(_, path)| path)
    }

    /// Leaves no trace of work that failed.
    pub fn abandon(&mut self) {
        if let Some(folder) = self.folder.take() {
            folder.abandon();
        }
    }

    /// `None` for a command that only prints.
    pub(super) fn take_folder(&mut self) -> Option<Folder> {
        self.folder.take()
    }

    pub(super) fn distinct_rules(&self) -> Vec<Rules> {
        let mut rules = self.rules.clone();
        rules.sort();
        rules.dedup();
        rules
    }
}
