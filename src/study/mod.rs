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
    pub mod compare;
    pub mod diff_players;
    pub mod diff_runs;
}

/// How strong is a player, and which settings make it as strong as it should be?
pub mod tuning {
    pub mod cost;
    pub mod ladder;
    pub mod levels;
    mod root_finding;
    pub mod sweep;
    pub mod target;
}

/// What was a move worth?
pub mod analysis {
    pub mod hint;
    pub mod replay;
    pub mod review;
}

mod equipment;
pub mod expect;
mod merge;
mod output;
mod same_player;
mod sample;
mod stages;
mod status;

use std::sync::Arc;

use serde_json::{Value, json};

use self::analysis::{hint, replay, review};
pub use self::equipment::Equipment;
use self::expect::{Check, Figures, Selection};
pub use self::output::OpenResult;
use self::output::Output;
use self::regression::{check, compare, diff_players, diff_runs};
use self::self_play::{bench, run};
pub use self::status::Status;
use self::tuning::{ladder, levels, sweep, target};
use crate::error::Result;
use crate::progress::Progress;
use crate::settings::commands::compare::CompareTask;
use crate::settings::commands::diff::{DiffTask, PlayerDiffTask};
use crate::settings::commands::ladder::LadderTask;
use crate::settings::commands::review::ReviewTask;
use crate::settings::commands::run::RunTask;
use crate::settings::commands::sweep::SweepTask;
use crate::settings::commands::tune::{LevelsTask, TargetTask, TuneTask};
use crate::settings::{Job, Task};
use crate::stats::Summary;
use crate::store::{StoredResult, json};

/// A job whose work is done, and whose reports are still to be made.
pub struct Execution {
    pub findings: Findings,
    /// Of the config's expectations.
    pub checks: Vec<Check>,
    pub status: Status,
    /// `None` for a command that only prints.
    pub result: Option<OpenResult>,
}

/// What a study found, with its task where the report needs that too.
#[expect(clippy::large_enum_variant, reason = "a job has only one")]
pub enum Findings {
    Run(RunTask, Summary),
    Replay(replay::Replay),
    Hint(hint::Hint),
    PositionValue(hint::PositionValue),
    Check(check::PlayerCheck),
    RunDiff(diff_runs::RunDiff),
    PlayerDiff(PlayerDiffTask, diff_players::PlayerDiff),
    Compare(CompareTask, compare::Comparison),
    Sweep(SweepTask, sweep::Grid),
    Target(TargetTask, target::Tuned),
    Levels(LevelsTask, levels::Levels),
    Ladder(LadderTask, ladder::Ladder),
    Review(ReviewTask, review::Review),
    Bench(bench::Bench),
}

pub fn execute(job: Job, progress: Arc<dyn Progress>) -> Result<Execution> {
    match &job.task {
        Task::Merge(task) => {
            let (stored_job, parts) = merge::open(task, &job.destination, &*progress)?;
            carry_out(stored_job, Some(&parts), progress)
        }
        _ => carry_out(job, None, progress),
    }
}

/// With `parts`, the games are taken from those results and not played.
fn carry_out(
    job: Job,
    parts: Option<&[StoredResult]>,
    progress: Arc<dyn Progress>,
) -> Result<Execution> {
    let selection = Selection::new(&job, FIGURES, &*progress)?;
    let can_resume = job.settings.command().can_resume() && parts.is_none();
    let equipment = Equipment::new(job.machine, progress.clone());
    let mut output = Output::new(job.destination, job.settings, progress);
    selection.store_in(&mut output.settings);

    let findings = match parts {
        Some(parts) => rebuild(job.task, parts, &equipment, &mut output),
        None => study(job.task, &equipment, &mut output),
    };
    if findings.is_err() && !can_resume {
        output.abandon();
    }
    let findings = findings?;

    let checks = selection.check(|| json::document(None, &findings.to_json()));
    let status = if checks.iter().any(Check::has_failed) {
        Status::Failed
    } else if parts.is_some() {
        // The verdict was the study's to give. Only its report has been made again.
        Status::Passed
    } else {
        findings.status()
    };
    Ok(Execution {
        findings,
        checks,
        status,
        result: output.into_result(),
    })
}

fn study(task: Task, equipment: &Equipment, output: &mut Output) -> Result<Findings> {
    Ok(match task {
        Task::Run(task) => {
            let summary = run::play(&task, equipment, output)?;
            Findings::Run(task, summary)
        }
        Task::Replay(task) => Findings::Replay(replay::find(&task)?),
        Task::Hint(task) if task.value_only => {
            Findings::PositionValue(hint::solve(&task, equipment)?)
        }
        Task::Hint(task) => Findings::Hint(hint::advise(&task, equipment)?),
        Task::Check(task) => Findings::Check(check::check(&task, equipment)?),
        Task::Diff(DiffTask::Runs(sources)) => {
            Findings::RunDiff(diff_runs::diff(&sources, equipment, output)?)
        }
        Task::Diff(DiffTask::Players(task)) => {
            let diff = diff_players::diff(&task, equipment, output)?;
            Findings::PlayerDiff(task, diff)
        }
        Task::Compare(task) => {
            let comparison = compare::play(&task, equipment, output)?;
            Findings::Compare(task, comparison)
        }
        Task::Sweep(task) => {
            let grid = sweep::play(&task, equipment, output)?;
            Findings::Sweep(task, grid)
        }
        Task::Tune(TuneTask::Target(task)) => {
            let tuned = target::tune(&task, equipment, output)?;
            Findings::Target(task, tuned)
        }
        Task::Tune(TuneTask::Levels(task)) => {
            let levels = levels::design(&task, equipment, output)?;
            Findings::Levels(task, levels)
        }
        Task::Ladder(task) => {
            let ladder = ladder::play(&task, equipment, output)?;
            Findings::Ladder(task, ladder)
        }
        Task::Review(task) => {
            let review = review::review(&task, equipment, output)?;
            Findings::Review(task, review)
        }
        Task::Bench(task) => Findings::Bench(bench::measure(&task, equipment)?),
        Task::Merge(_) => unreachable!("a merge becomes the job that it rebuilds"),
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
            Findings::Sweep(task, grid)
        }
        _ => unreachable!("only these are declared to be rebuildable"),
    })
}

impl Findings {
    pub fn to_json(&self) -> Value {
        match self {
            Self::Run(_, summary) => json!(summary),
            Self::Replay(replay) => json!(replay),
            Self::Hint(hint) => json!(hint),
            Self::PositionValue(value) => json!(value),
            Self::Check(check) => json!(check),
            Self::RunDiff(diff) => json!(diff),
            Self::PlayerDiff(_, diff) => json!(diff),
            Self::Compare(_, comparison) => json!(comparison),
            Self::Sweep(_, grid) => json!(grid),
            Self::Target(_, tuned) => json!(tuned),
            Self::Levels(_, levels) => json!(levels),
            Self::Ladder(_, ladder) => json!(ladder),
            Self::Review(_, review) => json!(review),
            Self::Bench(bench) => json!(bench),
        }
    }

    fn status(&self) -> Status {
        match self {
            Self::Check(check) => Status::passed_if(check.passed),
            Self::RunDiff(diff) => diff.verdict.status(),
            Self::PlayerDiff(_, diff) => diff.verdict.status(),
            Self::Compare(_, comparison) => comparison.status(),
            Self::Target(_, tuned) => Status::passed_if(tuned.success),
            Self::Levels(_, levels) => Status::passed_if(levels.success),
            Self::Run(..)
            | Self::Replay(_)
            | Self::Hint(_)
            | Self::PositionValue(_)
            | Self::Sweep(..)
            | Self::Ladder(..)
            | Self::Review(..)
            | Self::Bench(_) => Status::Passed,
        }
    }
}

/// What `[expect]` can name, for each kind of summary.
const FIGURES: &[Figures] = &[
    run::FIGURES,
    diff_runs::FIGURES,
    diff_players::FIGURES,
    compare::FIGURES,
    sweep::SELF_PLAY_FIGURES,
    sweep::FIGURES,
    target::FIGURES,
    levels::FIGURES,
    ladder::FIGURES,
    review::FIGURES,
];
