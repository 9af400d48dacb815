//! `merge`: joining shards, or making one folder's reports again.

mod joining;
mod settings;

use std::rc::Rc;

use self::settings::MergeCommand;
use crate::error::Result;
use crate::job::{AnyCommand, CommandEntry, Job, Publication, User};

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read: |reader, jobs| Ok(Rc::new(MergeCommand::read(reader, jobs)?)),
    figures: &[],
};

/// It has no summary of its own. It carries out the stored job, with the stored work.
impl AnyCommand for MergeCommand {
    fn carry_out(&self, job: Job, user: &User) -> Result<Publication> {
        let mut stored_job = joining::open(self, &job.destination, &*user.progress)?;
        stored_job.machine.threads = job.machine.threads;
        stored_job.carry_out(user)
    }
}
