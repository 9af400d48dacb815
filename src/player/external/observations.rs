//! All that a job finds out about its external players. Its workers share it.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::conduct::{Conduct, Probe, Spares, State};
use super::connection::{Subject, Supervision};
use super::description::External;
use super::file_watch::{FileWatch, Files, real_path};
use super::fingerprint::listing;
use super::identity;
use super::notes::DoubtCause;
use super::sources::Loads;
use crate::error::Result;
use crate::game::Rules;
use crate::interrupt::Halt;
use crate::progress::Progress;
use crate::sync::lock;

#[derive(Clone, Default)]
pub struct Observations {
    pub files: Arc<FileWatch>,
    /// What holds for all sets of parameters, by the key of a program that has too many to probe.
    presumed: Arc<Mutex<HashMap<u64, Conduct>>>,
    /// A gate's checks share it.
    facts: Arc<SharedFacts>,
}

/// By the key of a player, and the rules.
type ByPlayer<T> = Mutex<HashMap<(u64, Rules), T>>;

#[derive(Default)]
struct SharedFacts {
    loaded_files: ByPlayer<Files>,
    /// Each has a lock of its own, for which other workers wait while one probes.
    probes: ByPlayer<Arc<Mutex<Option<Arc<Probe>>>>>,
    /// The names of those that were said to keep state.
    announced: Mutex<HashSet<String>>,
}

impl Observations {
    pub fn for_check(&self) -> Self {
        Self {
            files: Arc::new(FileWatch::sharing_ledger_with(&self.files)),
            presumed: Arc::default(),
            facts: self.facts.clone(),
        }
    }

    /// Watches the files of a player that the job names, without running it.
    pub fn enrol(&self, external: &External, progress: &dyn Progress) -> Result<()> {
        let named = identity::named_files(external, &self.files.ledger, progress)?;
        self.files.enrol(external, &named);
        Ok(())
    }

    /// What an enrolled player is made of, besides its own file. A module is run to find that out.
    pub fn identify(&self, subject: &Subject, timeout: Duration) -> Result<Loads> {
        let external = &subject.external;
        let mut files = self.files.files_of(external);
        if external.launch.is_module() {
            files.extend(self.loaded_files(subject, timeout)?);
            self.files.enrol(external, &files);
        }
        for named in external.files.iter().filter(|it| it.is_single_file()) {
            files.remove(&real_path(&named.location));
        }
        Ok(listing(&external.main_file().real_folder(), &files))
    }

    fn loaded_files(&self, subject: &Subject, timeout: Duration) -> Result<Files> {
        let key = (subject.external.key(), subject.rules);
        if let Some(known) = lock(&self.facts.loaded_files).get(&key) {
            return Ok(known.clone());
        }
        let supervision = Supervision {
            timeout,
            halt: Halt::default(),
            // Ours would take these files for later ones.
            files: Arc::new(FileWatch::sharing_ledger_with(&self.files)),
        };
        let files = identity::loaded_files(subject, &supervision)?;
        lock(&self.facts.loaded_files).insert(key, files.clone());
        Ok(files)
    }

    /// Only the first call for a player runs the probe, and may get its processes.
    pub fn probe(
        &self,
        subject: &Subject,
        supervision: &Supervision,
        progress: &dyn Progress,
    ) -> Result<(Arc<Probe>, Spares)> {
        let external = &subject.external;
        let mut spares = Spares::default();
        let mut presumed = lock(&self.presumed).get(&external.program_key()).copied();
        if external.options.device.is_some() {
            self.files
                .notebook
                .doubt(&subject.name, DoubtCause::OnDevice)?;
            presumed = Some(Conduct::ON_DEVICE);
        }
        if let Some(conduct) = presumed {
            let probe = Probe {
                conduct,
                has_answered: true,
                known_moves: Vec::new(),
            };
            return Ok((Arc::new(probe), spares));
        }
        let key = (external.key(), subject.rules);
        let slot = lock(&self.facts.probes).entry(key).or_default().clone();
        let mut known = lock(&slot);
        let probe = match &*known {
            Some(probe) => probe.clone(),
            None => {
                let probe;
                (probe, spares) = Probe::run(subject, supervision)?;
                known.insert(Arc::new(probe)).clone()
            }
        };
        if probe.has_answered {
            self.tell(subject, probe.conduct, progress)?;
        }
        Ok((probe, spares))
    }

    /// For all further sets of parameters of this program.
    pub fn presume(&self, external: &External, conduct: Conduct) {
        lock(&self.presumed).insert(external.program_key(), conduct);
    }

    fn tell(&self, subject: &Subject, conduct: Conduct, progress: &dyn Progress) -> Result<()> {
        let name = &subject.name;
        if !conduct.repeats_itself {
            self.files.notebook.doubt(name, DoubtCause::DoesNotRepeat)?;
        }
        if conduct.state == State::KeptAcrossGames {
            self.files.notebook.doubt(name, DoubtCause::KeepsState)?;
        }
        let is_restarted_unasked =
            conduct.may_keep_state() && subject.external.options.restart.is_none();
        if is_restarted_unasked && lock(&self.facts.announced).insert(name.clone()) {
            let finding = match conduct.state {
                State::Unknown => format!("we cannot tell whether earlier requests affect {name}"),
                _ => format!("{name} keeps state, such as a transposition table"),
            };
            progress.notice(&format!(
                "{finding}, so it gets a fresh process for each game. That takes longer; restart \
                 = false in its table turns it off"
            ));
        }
        Ok(())
    }
}
