//! From a summary to its finished folder, and to what is printed.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::context::PageContext;
use super::expect::{Check, Unchecked};
use super::pending_result::PendingResult;
use super::publication::Publication;
use super::status::Status;
use super::timing::Timing;
use crate::error::Result;
use crate::game::Rules;
use crate::player::Doubt;
use crate::report::{Content, render};
use crate::settings::ResultSettings;
use crate::settings::file_names::{REPORT, SUMMARY_TABLE, TIMING};
use crate::store::long_list::{LongList, WholeDocument};
use crate::store::{Folder, json};

use crate::settings::players::DEVICE;
use crate::text::plain;

pub struct FinishedWork {
    /// The command's summary, with any long list left empty.
    pub figures: Value,
    pub long_list: Option<LongList>,
    pub checks: Vec<Check>,
    pub unchecked: Vec<Unchecked>,
    pub status: Status,
    /// Why the result cannot be called reproducible, besides what its games say.
    pub doubts: Vec<Doubt>,
    pub timing: Option<Timing>,
}

impl FinishedWork {
    /// Finishes the folder first, so that nothing is printed of a result that could not be kept.
    pub fn publish(
        mut self,
        mut pending: PendingResult,
        report: impl FnOnce(&PageContext) -> Result<Content>,
    ) -> Result<Publication> {
        let rules = pending.distinct_rules();
        let folder = pending.take_folder();
        self.add_to_figures(&rules);
        let stored_settings = folder.as_ref().map(|_| &pending.settings);
        let summary = WholeDocument {
            document: json::into_document(stored_settings, self.figures),
            long_list: self.long_list,
        };
        let mut content = report(&PageContext {
            summary: &summary,
            checks: &self.checks,
            unchecked: &self.unchecked,
            rules: &rules,
            device: pending.settings.value(&DEVICE).map(plain),
            doubts: &self.doubts,
            dialect: pending.settings.dialect(),
        })?;
        if let Some(timing) = &self.timing {
            content.times = render::terminal_section(&timing.section());
            content = content.with_file(TIMING, json::text(&json::document(None, timing)));
        }
        let finish = |folder| finish(folder, &pending.settings, &mut content, &summary);
        Ok(Publication {
            status: self.status,
            folder: folder.map(finish).transpose()?,
            summary,
            content,
            slowdown: self.timing.and_then(|it| Some(it.slowdown?.ratio)),
            missed_expectation: self.checks.iter().find_map(miss),
        })
    }

    /// Adds the keys that any summary may have.
    fn add_to_figures(&mut self, rules: &[Rules]) {
        if !self.doubts.is_empty() {
            self.figures["reproducible"] = false.into();
            self.figures["doubts"] = json!(self.doubts);
        }
        if !self.checks.is_empty() {
            self.figures["expectations"] = json!(self.checks);
        }
        if !self.unchecked.is_empty() {
            self.figures["unchecked"] = json!(self.unchecked);
        }
        if let [rules] = rules
            && *rules != Rules::default()
        {
            self.figures["rules"] = json!(rules);
        }
    }
}

fn miss(check: &Check) -> Option<String> {
    check.has_failed().then(|| {
        format!(
            "FAIL: {} is {}, where {} was expected.",
            check.figure, check.measured_text, check.expected
        )
    })
}

fn finish(
    folder: Folder,
    settings: &ResultSettings,
    content: &mut Content,
    summary: &WholeDocument,
) -> Result<PathBuf> {
    let mut files = std::mem::take(&mut content.files);
    files.push((
        SUMMARY_TABLE.into(),
        json::figures_csv(&summary.document, folder.dialect),
    ));
    if let Some(page) = &content.page {
        files.push((REPORT.into(), render::html(page, settings).into_bytes()));
    }
    folder.finish(&files, summary)
}
