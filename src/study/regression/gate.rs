//! Several checks with one verdict.

use std::fs;
use std::path::Path;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::settings::Job;
use crate::settings::commands::gate::{CheckInput, GateTask};
use crate::settings::file_names::{MARKDOWN, SUMMARY};
use crate::store::{file, remove_result};
use crate::study::output::Output;
use crate::study::status::Status;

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
    let root = output.open()?.root().to_owned();
    if output.destination.reuse.force && !output.destination.reuse.resume {
        // A check that ends in an error must not leave its last pass behind.
        for check in &task.checks {
            remove_reports(check, &root.join(&check.folder))?;
        }
    }
    let mut checks = Vec::new();
    for (check, mut job) in task.checks.iter().zip(jobs) {
        let place = format!("{} of {}", checks.len() + 1, task.checks.len());
        progress.notice(&format!("check {place}: {}", check.name));
        let folder = root.join(&check.folder);
        job.destination.out = Some(folder.clone());
        let report = run_check(job).or_else(CheckReport::of_error)?;
        if check.input.command.folder.is_none() && !report.json.is_empty() {
            fs::create_dir_all(&folder).map_err(|cause| Error::writing(&folder, &cause))?;
            file::write_whole(&folder.join(MARKDOWN), report.markdown.as_bytes())?;
            file::write_whole(&folder.join(SUMMARY), report.json.as_bytes())?;
        }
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

fn remove_reports(check: &CheckInput, folder: &Path) -> Result<()> {
    if check.input.command.folder.is_some() {
        return remove_result(folder);
    }
    file::remove(&folder.join(MARKDOWN))?;
    file::remove(&folder.join(SUMMARY))
}

impl CheckReport {
    fn of_error(error: Error) -> Result<Self> {
        let status = match error {
            Error::Input(_) => Status::BadInput,
            Error::Failed(_) => Status::WorkFailed,
            Error::Interrupted => return Err(error),
        };
        let message = error.to_string();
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
