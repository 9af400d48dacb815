//! Running the checks, each as its own command would.

use std::path::Path;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::check_table::flags_as_keys;
use super::settings::{CheckJob, GateCommand};
use crate::error::{Error, Result};
use crate::job::{Job, PendingResult, Publication, Status, User};
use crate::report::{Board, render};
use crate::settings::file_names::{MARKDOWN, REPORT};
use crate::settings::{Destination, Reuse};
use crate::store::{remove_result, require_inputs_kept, write_bare_report};
use crate::text::escaped_message;

/// What a check's own command makes of it.
pub struct CheckReport {
    pub status: Status,
    /// The result in a sentence, or the error.
    pub answer: String,
    /// For the terminal.
    pub text: String,
    /// The same for its measured times.
    pub times: String,
    /// The report below its title, as a part of another. Like `json`, it is empty after an error.
    pub markdown: String,
    pub json: String,
    /// The result in a few words.
    pub figure: String,
    /// The first on its page, which is the worst.
    pub board: Option<Board>,
    /// The file to read it in, within its folder.
    pub page_name: Option<&'static str>,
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
    pub flag_hint: Option<String>,
    #[serde(skip)]
    pub time: Duration,
    #[serde(skip)]
    pub report: CheckReport,
}

/// A check that cannot be carried out does not stop the others.
pub fn run(command: &GateCommand, user: &User, pending: &mut PendingResult) -> Result<Gate> {
    pending.rules = command
        .checks
        .iter()
        .map(|it| it.job.settings.rules())
        .collect();
    let root = pending.open()?.root().to_owned();
    let Destination { reuse, inputs, .. } = &pending.destination;
    for CheckJob { folder, job, .. } in &command.checks {
        require_inputs_kept(&root.join(folder), &job.settings, *reuse, inputs)?;
    }
    if reuse.force && !reuse.resume {
        // After a kill, `--resume` would find results with the old settings there.
        for check in &command.checks {
            remove_result(&root.join(&check.folder), pending.settings.commands())?;
        }
    }
    let mut checks = Vec::new();
    for check in &command.checks {
        let place = format!("{} of {}", checks.len() + 1, command.checks.len());
        user.progress
            .notice(&format!("check {place}: {}", check.name));
        let started = Instant::now();
        let report = run_check(check.job.clone(), &root.join(&check.folder), *reuse, user);
        let report = report.or_else(CheckReport::of_error)?;
        let command = check.job.settings.command();
        checks.push(GateCheck {
            name: check.name.clone(),
            command: command.name,
            folder: check.folder.clone(),
            verdict: report.status,
            answer: report.answer.clone(),
            flag_hint: flags_as_keys(&report.text, command, pending.settings.command()),
            time: started.elapsed(),
            report,
        });
    }
    Ok(Gate {
        verdict: Status::worst(checks.iter().map(|check| check.verdict)),
        checks,
    })
}

fn run_check(mut job: Job, folder: &Path, reuse: Reuse, user: &User) -> Result<CheckReport> {
    job.destination.out = Some(folder.into());
    let stores_nothing = job.settings.command().folder.is_none();
    let report = CheckReport::of(job.carry_out(user)?);
    if stores_nothing {
        write_bare_report(folder, &report.markdown, &report.json, reuse)?;
    }
    Ok(report)
}

impl CheckReport {
    fn of(publication: Publication) -> Self {
        let content = publication.content;
        let page = content.page.expect("every command of a check has a page");
        let mut figure = content.figure;
        if let Some(ratio) = publication.slowdown {
            figure += &format!("; {ratio:.2} times the baseline's time");
        }
        let mut boards = page.sections.iter().flat_map(|section| &section.boards);
        Self {
            status: publication.status,
            figure,
            board: boards.next().cloned(),
            page_name: Some(publication.folder.map_or(MARKDOWN, |_| REPORT)),
            markdown: render::markdown_below_title(&page),
            answer: publication.missed_expectation.unwrap_or(page.answer),
            text: content.text,
            times: content.times,
            json: publication.summary.text(),
        }
    }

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
            figure: String::new(),
            board: None,
            page_name: None,
        })
    }
}
