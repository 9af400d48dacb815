//! The questions that users ask. [`execute`] is the one way in.
//!
//! Each study returns plain data, whose field names are its JSON keys.

/// What happens in many games?
pub mod self_play {
    pub mod bench;
    mod disk_space;
    pub mod run;
    mod run_log;
}

/// Did a change alter the play, or weaken it?
pub mod regression {
    pub mod change;
    pub mod check;
    pub mod choices;
    pub mod compare;
    pub mod diff_players;
    pub mod diff_runs;
    pub mod gate;
    pub mod slowdown;
    pub mod snapshot;
}

/// How strong is a player, and which settings make it as strong as it should be?
pub mod tuning {
    pub mod cost;
    pub mod fit;
    mod habits;
    pub mod ladder;
    pub mod levels;
    pub mod maximise;
    mod root_finding;
    pub mod sweep;
    pub mod target;
}

/// What was a move worth?
pub mod analysis {
    pub mod advice;
    pub mod hint;
    pub mod hint_file;
    pub mod openings;
    pub mod replay;
    pub mod review;
    mod values;
    mod workplace;
}

/// What is it like to play against?
pub mod practice;

mod equipment;
pub mod expect;
mod findings;
mod forecast;
mod game_log;
mod game_source;
mod merge;
mod originals;
mod output;
mod probing;
mod resuming;
mod same_player;
mod sample;
mod source_of_result;
mod stages;
mod status;
mod timing;
mod versions;

use std::sync::Arc;

use self::analysis::{advice, hint, hint_file, openings, replay, review};
pub use self::equipment::Equipment;
use self::expect::{Check, Figures, Selection, Unchecked};
pub use self::findings::Findings;
pub use self::game_source::ListFile;
pub use self::output::OpenResult;
use self::output::Output;
use self::practice::Narrator;
use self::regression::gate::{self, RunCheck};
use self::regression::{check, compare, diff_players, diff_runs, snapshot};
pub use self::resuming::with_stored_settings;
use self::self_play::{bench, run};
pub use self::status::Status;
pub use self::timing::Timing;
use self::tuning::{fit, ladder, levels, maximise, sweep, target};
use crate::error::{Error, Result};
use crate::game::Rules;
use crate::player::Doubt;
use crate::progress::Progress;
use crate::settings::commands::diff::DiffTask;
use crate::settings::commands::hint::HintRequest;
use crate::settings::commands::tune::TuneTask;
use crate::settings::{Job, Task};
use crate::store::StoredResult;

/// A job whose work is done, and whose reports are still to be made.
pub struct Execution {
    pub findings: Findings,
    /// Of the config's expectations.
    pub checks: Vec<Check>,
    pub unchecked: Vec<Unchecked>,
    /// Each set that any of its games had.
    pub rules: Vec<Rules>,
    pub status: Status,
    /// Why the result cannot be called reproducible, besides what its games say.
    pub doubts: Vec<Doubt>,
    pub timing: Option<Timing>,
    /// `None` for a command that only prints.
    pub result: Option<OpenResult>,
}

/// For the studies that need reports while they work.
#[derive(Clone, Copy)]
pub struct Reporters<'a> {
    /// A gate's checks are jobs with reports of their own.
    pub run_check: RunCheck<'a>,
    pub narrate: Narrator,
}

pub fn execute(job: Job, progress: Arc<dyn Progress>, reporters: Reporters) -> Result<Execution> {
    match &job.task {
        Task::Merge(task) => {
            let (mut stored_job, parts) = merge::open(task, &job.destination, &*progress)?;
            stored_job.machine.threads = job.machine.threads;
            carry_out(stored_job, Some(&parts), progress, reporters)
        }
        _ => carry_out(job, None, progress, reporters),
    }
}

/// With `parts`, the games are taken from those results and not played.
fn carry_out(
    job: Job,
    parts: Option<&[StoredResult]>,
    progress: Arc<dyn Progress>,
    reporters: Reporters,
) -> Result<Execution> {
    let selection = Selection::new(&job, FIGURES)?;
    let can_resume = job.settings.command().can_resume() && parts.is_none();
    let keeps_times = job.settings.keeps_times();
    let equipment = Equipment::new(job.machine, job.observations, progress.clone());
    versions::require_own_files(&job.players, &equipment)?;
    let mut output = Output::new(job.destination, job.settings, progress.clone());
    selection.store_in(&mut output.settings);

    let findings = match (job.task, parts) {
        (task, Some(parts)) => rebuild(task, parts, &equipment, &mut output),
        (Task::Gate(task), None) => gate::run(
            &task,
            job.checks,
            reporters.run_check,
            &*progress,
            &mut output,
        )
        .map(Findings::Gate),
        (Task::Play(task), None) => {
            practice::play(&task, &equipment, &*progress, reporters.narrate).map(Findings::Practice)
        }
        (task, None) => study(task, &equipment, &mut output),
    };
    let findings = match findings {
        Err(Error::Interrupted) => findings,
        // An edit may be what caused an error, so it is reported first.
        _ => equipment
            .observations
            .files
            .require_unchanged()
            .and(findings),
    };
    let findings = findings.and_then(|findings| {
        versions::require_own_files(&job.players, &equipment)?;
        Ok(findings)
    });
    if findings.is_err() && !can_resume {
        output.abandon();
    }
    let findings = findings?;

    let checks = selection.check(&findings);
    let is_shard = output.settings.shard().is_some();
    let status = Status::worst([
        findings.status(!checks.is_empty()),
        Status::passed_if(!checks.iter().any(Check::has_failed)),
        Status::undecided_if(selection.checks_nothing(findings.has_verdict(), is_shard)),
    ]);
    let timing = match parts {
        Some([only]) => Timing::stored_in(&only.path),
        // The percentiles of shards cannot be joined.
        Some(_) => None,
        None => Timing::measured(&equipment.times, findings.slowdown()),
    };
    let mut rules = output.rules.clone();
    rules.sort_by_key(|it| (it.stones(), it.empty_capture()));
    rules.dedup();
    Ok(Execution {
        findings,
        checks,
        unchecked: selection.unchecked,
        rules,
        status,
        doubts: equipment.notebook().notes().doubts.into_iter().collect(),
        timing: timing.filter(|_| keeps_times),
        result: output.into_result(),
    })
}

fn study(task: Task, equipment: &Equipment, output: &mut Output) -> Result<Findings> {
    Ok(match task {
        Task::Run(task) => {
            let summary = run::play(&task, equipment, output)?;
            Findings::Run(task, summary)
        }
        Task::Replay(task) => Findings::Replay(task.lang, replay::find(&task, equipment, output)?),
        Task::Hint(HintRequest::One(task)) if task.value_only => {
            Findings::PositionValue(hint::solve(&task, equipment)?)
        }
        Task::Hint(HintRequest::One(task)) => Findings::Hint(hint::advise(&task, equipment)?),
        Task::Hint(HintRequest::File(task)) => {
            let hints = hint_file::advise(&task, equipment, output)?;
            Findings::Hints(*task, hints)
        }
        Task::Check(task) => Findings::Check(check::check(&task, equipment)?),
        Task::Diff(DiffTask::Runs(sources)) => {
            Findings::RunDiff(diff_runs::diff(&sources, equipment, output)?)
        }
        Task::Diff(DiffTask::Players(task)) => {
            let diff = diff_players::diff(&task, equipment, output)?;
            Findings::PlayerDiff(Some(task.setup), diff)
        }
        Task::Diff(DiffTask::Snapshot(task)) => {
            let diff = diff_players::against_snapshot(&task, equipment, output)?;
            Findings::PlayerDiff(None, diff)
        }
        Task::Snapshot(task) => Findings::Snapshot(snapshot::take(&task, equipment, output)?),
        Task::Compare(task) => {
            let comparison = compare::play(&task, equipment, output)?;
            Findings::Compare(task, comparison)
        }
        Task::Sweep(task) => {
            let grid = sweep::play(&task, equipment, output)?;
            Findings::Sweep(task.setup, grid)
        }
        Task::Tune(TuneTask::Target(task)) => {
            let tuned = target::tune(&task, equipment, output)?;
            Findings::Target(task, tuned)
        }
        Task::Tune(TuneTask::Levels(task)) => {
            let levels = levels::design(&task, equipment, output)?;
            Findings::Levels(task, levels)
        }
        Task::Tune(TuneTask::Maximise(task)) => {
            let found = maximise::maximise(&task, equipment, output)?;
            Findings::Maximised(task, found)
        }
        Task::Fit(task) => Findings::Fit(fit::fit(&task, equipment, output)?),
        Task::Ladder(task) => {
            let ladder = ladder::play(&task, equipment, output)?;
            Findings::Ladder(task, ladder)
        }
        Task::Review(task) => {
            let review = review::review(&task, equipment, output)?;
            Findings::Review(task, review)
        }
        Task::Advice(task) => {
            let advice = advice::test(&task, equipment, output)?;
            Findings::Advice(task, advice)
        }
        Task::Openings(task) => {
            let openings = openings::explore(&task, equipment, output)?;
            Findings::Openings(task, openings)
        }
        Task::Bench(task) => Findings::Bench(bench::measure(&task, equipment)?),
        Task::Merge(_) | Task::Gate(_) | Task::Play(_) => unreachable!("these are taken earlier"),
    })
}

fn rebuild(
    task: Task,
    parts: &[StoredResult],
    equipment: &Equipment,
    output: &mut Output,
) -> Result<Findings> {
    Ok(match task {
        Task::Run(task) => {
            let summary = run::rebuild(&task, parts, equipment, output)?;
            Findings::Run(task, summary)
        }
        Task::Compare(task) => {
            let comparison = compare::rebuild(&task, &parts[0], equipment, output)?;
            Findings::Compare(task, comparison)
        }
        Task::Sweep(task) => {
            let grid = sweep::rebuild(&task, parts, equipment, output)?;
            Findings::Sweep(task.setup, grid)
        }
        _ => unreachable!("only these are declared to be rebuildable"),
    })
}

/// What `[expect]` can name, for each kind of summary.
const FIGURES: &[Figures] = &[
    run::FIGURES,
    diff_runs::FIGURES,
    diff_players::FIGURES,
    compare::FIGURES,
    fit::FIGURES,
    maximise::FIGURES,
    sweep::SELF_PLAY_FIGURES,
    sweep::FIGURES,
    target::FIGURES,
    levels::FIGURES,
    ladder::FIGURES,
    review::FIGURES,
    advice::FIGURES,
    openings::FIGURES,
];
