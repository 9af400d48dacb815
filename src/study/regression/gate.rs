//! Several checks with one verdict.

use serde::Serialize;

use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::settings::commands::gate::GateTask;
use crate::settings::{Destination, Job};
use crate::store::{remove_result, require_inputs_kept, write_bare_report};
use crate::study::output::Output;
use crate::study::status::Status;
use crate::text::escaped_message;

/// Does a check's job as its own command would, reports included.
pub type RunCheck<'a> = &'a dyn Fn(Job) -> Result<CheckReport>;

/// What a check's own command makes of it.
pub struct CheckReport {
    pub status: Status,
    /// The result in a sentence, or the error.
    pub answer: String,
    /// For the terminal.
    pub text: String,
    /// The same for its measured times, which no file of the gate holds.
    pub times: String,
    /// The report below its title, as a part of another. Like `json`, it is empty after an error.
    pub markdown: String,
    pub json: String,
}

#[derive(Serialize)]
pub struct Gate {
    /// The worst of the checks'.
    pub verdict: Status,
    pub checks: Vec<GateCheck>,
}

#[derive(Serialize)]
pub struct GateCheck {
    pub name: String,
    pub command: &'static str,
    /// Within the gate's.
    pub folder: String,
    pub verdict: Status,
    pub answer: String,
    #[serde(skip)]
    pub report: CheckReport,
}

/// A check that cannot be carried out does not stop the others.
pub fn run(
    task: &GateTask,
    jobs: Vec<Job>,
    run_check: RunCheck,
    progress: &dyn Progress,
    output: &mut Output,
) -> Result<Gate> {
    output.rules = jobs.iter().map(|job| job.settings.rules()).collect();
    let root = output.open()?.root().to_owned();
    let Destination { reuse, inputs, .. } = &output.destination;
    let folders = task.checks.iter().map(|check| root.join(&check.folder));
    for (folder, job) in folders.clone().zip(&jobs) {
        require_inputs_kept(&folder, &job.settings, *reuse, inputs)?;
    }
    if reuse.force && !reuse.resume {
        // After a kill, `--resume` would find results with the old settings there.
        folders
            .clone()
            .try_for_each(|folder| remove_result(&folder))?;
    }
    let mut checks = Vec::new();
    for (check, mut job) in task.checks.iter().zip(jobs) {
        let place = format!("{} of {}", checks.len() + 1, task.checks.len());
        progress.notice(&format!("check {place}: {}", check.name));
        let folder = root.join(&check.folder);
        job.destination.out = Some(folder.clone());
        let report = run_check(job).and_then(|report| {
            if check.input.command.folder.is_none() {
                write_bare_report(&folder, &report.markdown, &report.json, *reuse)?;
            }
            Ok(report)
        });
        let report = report.or_else(CheckReport::of_error)?;
        checks.push(GateCheck {
            name: check.name.clone(),
            command: check.input.command.name,
            folder: check.folder.clone(),
            verdict: report.status,
            answer: report.answer.clone(),
            report,
        });
    }
    Ok(Gate {
        verdict: Status::worst(checks.iter().map(|check| check.verdict)),
        checks,
    })
}

impl CheckReport {
    fn of_error(error: Error) -> Result<Self> {
        let status = match error {
            Error::Input(_) => Status::BadInput,
            Error::Failed(_) => Status::WorkFailed,
            Error::Interrupted => return Err(error),
        };
        let message = escaped_message(&error.to_string());
        Ok(Self {
            status,
            answer: format!("ERROR: {}", message.lines().next().unwrap_or_default()),
            text: format!("error: {message}\n"),
            times: String::new(),
            markdown: String::new(),
            json: String::new(),
        })
    }
}
