//! From a job's findings to its finished folder, and to what is printed.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::content::{Content, Context};
use super::document::Document;
use super::github::GitHubReport;
use super::{pages, render};
use crate::error::Result;
use crate::game::Rules;
use crate::settings::file_names::{REPORT, SUMMARY_TABLE, TIMING};
use crate::store::json;
use crate::store::long_list::WholeDocument;
use crate::study::expect::Check;
use crate::study::regression::gate::CheckReport;
use crate::study::{Execution, Findings, OpenResult, Status};

/// A result in the forms that can be printed.
pub struct Publication {
    pub status: Status,
    findings: Findings,
    document: Value,
    pub text: String,
    /// The measured times, to go below the text.
    pub times: String,
    pub folder: Option<PathBuf>,
    /// Only a gate has one.
    pub github: Option<GitHubReport>,
    page: Option<Document>,
    /// What to say of the first expectation that failed.
    missed_expectation: Option<String>,
}

impl Publication {
    /// What `summary.json` holds.
    pub fn summary(&self) -> WholeDocument<'_> {
        WholeDocument {
            document: &self.document,
            long_list: self.findings.long_list(),
        }
    }

    pub fn into_check_report(self) -> CheckReport {
        let json = self.summary().text();
        let page = self.page.expect("every command of a check has a page");
        CheckReport {
            status: self.status,
            markdown: render::markdown_below_title(&page),
            answer: self.missed_expectation.unwrap_or(page.answer),
            text: self.text,
            times: self.times,
            json,
        }
    }
}

/// Finishes the result's folder, so that nothing is printed of a result that could not be kept.
pub fn publish(execution: Execution) -> Result<Publication> {
    let document = document(&execution);
    let summary = WholeDocument {
        document: &document,
        long_list: execution.findings.long_list(),
    };
    let result = execution.result;
    let context = Context {
        summary: &summary,
        checks: &execution.checks,
        unchecked: &execution.unchecked,
        rules: &execution.rules,
        doubts: &execution.doubts,
        dialect: result.as_ref().map(|it| it.dialect).unwrap_or_default(),
    };
    let mut content = pages::content(&execution.findings, &context)?;
    let mut times = String::new();
    if let Some(timing) = &execution.timing {
        times = render::terminal_section(&pages::timing::section(timing));
        content = content.with_file(TIMING, json::text(&json::document(None, timing)));
    }
    let mut github = None;
    if let Findings::Gate(gate) = &execution.findings {
        times = pages::gate::times(gate);
        github = Some(GitHubReport::new(gate, &context));
    }
    let folder = match result {
        Some(result) => Some(finish(result, &mut content, &summary)?),
        None => None,
    };
    drop(summary);
    Ok(Publication {
        status: execution.status,
        findings: execution.findings,
        document,
        text: content.text,
        times,
        folder,
        github,
        page: content.page,
        missed_expectation: execution.checks.iter().find_map(miss),
    })
}

fn miss(check: &Check) -> Option<String> {
    check.has_failed().then(|| {
        format!(
            "FAIL: {} is {}, where {} was expected.",
            check.figure, check.measured_text, check.expected
        )
    })
}

fn document(execution: &Execution) -> Value {
    let mut findings = execution.findings.to_json();
    if !execution.doubts.is_empty() {
        findings["reproducible"] = false.into();
        findings["doubts"] = json!(execution.doubts);
        // That of `tune --levels` says it again.
        if let Some(of_ladder) = findings.pointer_mut("/ladder/reproducible") {
            *of_ladder = false.into();
        }
    }
    // Programs rely on a run having the key even when it is empty.
    let is_run = matches!(execution.findings, Findings::Run(..));
    if is_run || !execution.checks.is_empty() {
        findings["expectations"] = json!(execution.checks);
    }
    if !execution.unchecked.is_empty() {
        findings["unchecked"] = json!(execution.unchecked);
    }
    if let [rules] = execution.rules[..]
        && rules != Rules::default()
    {
        findings["rules"] = json!(rules);
    }
    let settings = execution.result.as_ref().map(|result| &result.settings);
    json::into_document(settings, findings)
}

fn finish(result: OpenResult, content: &mut Content, summary: &WholeDocument) -> Result<PathBuf> {
    let mut files = std::mem::take(&mut content.files);
    files.push((
        SUMMARY_TABLE.into(),
        json::figures_csv(summary.document, result.dialect),
    ));
    if let Some(page) = &content.page {
        files.push((
            REPORT.into(),
            render::html(page, &result.settings).into_bytes(),
        ));
    }
    result.folder.finish(&files, summary)
}
