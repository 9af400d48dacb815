//! The steps that every command goes through.

use serde_json::json;

use super::any_command::{AnyCommand, Job};
use super::command::Command;
use super::expect::{Check, Selection};
use super::pending_result::PendingResult;
use super::publication::Publication;
use super::publish::FinishedWork;
use super::runtime::Runtime;
use super::status::Status;
use super::timing::{Slowdown, Timing};
use super::user::User;
use super::versions;
use crate::error::{Error, Result};
use crate::settings::KeptGames;

impl<C: Command> AnyCommand for C {
    fn carry_out(&self, job: Job, user: &User) -> Result<Publication> {
        let selection = Selection::new(&job, self.figures())?;
        let runtime = Runtime::new(
            job.machine.clone(),
            job.observations.clone(),
            job.commands,
            user.clone(),
        );
        versions::require_own_files(&job.players, &runtime)?;
        let mut pending = PendingResult::new(
            job.destination.clone(),
            job.settings.clone(),
            user.progress.clone(),
        );
        selection.store_in(&mut pending.settings);

        let summary = work(self, &job, &runtime, &mut pending);
        let can_resume = job.settings.command().can_resume() && job.parts.is_empty();
        if summary.is_err() && !can_resume {
            pending.abandon();
        }
        let summary = summary?;

        let figures = json!(summary);
        let long_list = C::long_list(&summary);
        let checks = selection.check(&figures, long_list.as_ref());
        let is_shard = job.settings.shard().is_some();
        let status = Status::worst([
            self.status(&summary, !checks.is_empty()),
            Status::passed_if(!checks.iter().any(Check::has_failed)),
            Status::undecided_if(selection.checks_nothing(C::HAS_VERDICT, is_shard)),
        ]);
        let finished = FinishedWork {
            figures,
            long_list,
            checks,
            unchecked: selection.unchecked,
            status,
            doubts: runtime.notebook().notes().doubts.into_iter().collect(),
            timing: timing(&job, &runtime, pending.slowdown.take()),
        };
        finished.publish(pending, |context| self.report(&summary, context))
    }

    fn kept_games(&self) -> Vec<KeptGames> {
        Command::kept_games(self)
    }

    fn stores_result(&self) -> bool {
        Command::stores_result(self)
    }
}

/// Gives a summary only if the external players stayed as they were.
fn work<C: Command>(
    command: &C,
    job: &Job,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<C::Summary> {
    let summary = match &*job.parts {
        [] => command.run(runtime, pending),
        parts => command.rebuild(parts, runtime, pending),
    };
    // An edit may be what caused an error, so it is reported first.
    if !matches!(summary, Err(Error::Interrupted)) {
        runtime.observations.files.require_unchanged()?;
    }
    let summary = summary?;
    versions::require_own_files(&job.players, runtime)?;
    Ok(summary)
}

fn timing(job: &Job, runtime: &Runtime, slowdown: Option<Slowdown>) -> Option<Timing> {
    match &*job.parts {
        _ if !job.settings.keeps_times() => None,
        [] => Timing::measured(&runtime.times, slowdown),
        [only] => Timing::stored_in(&only.path),
        // The percentiles of shards cannot be joined.
        _ => None,
    }
}
