//! The reports of a gate.

use crate::report::content::Content;
use crate::report::document::{Document, Section, Table};
use crate::report::render::{self, MarkdownPart};
use crate::settings::Lang::En;
use crate::settings::commands::gate::JUNIT;
use crate::settings::file_names::MARKDOWN;
use crate::study::Status;
use crate::study::regression::gate::{Gate, GateCheck};
use crate::text::{first_few, indented};

const NAMED_CHECKS: usize = 5;

pub fn content(gate: &Gate) -> Content {
    let page = page(gate);
    Content {
        text: text(gate, &page),
        files: vec![
            (MARKDOWN.into(), markdown_parts(gate).concat().into()),
            (JUNIT.into(), render::junit(gate)),
        ],
        page: Some(page),
    }
}

/// The overview, and then each check's own report.
pub fn markdown_parts(gate: &Gate) -> Vec<String> {
    let mut parts = vec![render::markdown(&page(gate))];
    for check in &gate.checks {
        let report = &check.report;
        let part = MarkdownPart {
            title: &format!("{}: {}", status_word(check.verdict), check.name),
            markdown: &report.markdown,
            plain_text: &report.text,
        };
        parts.push(part.render());
    }
    parts
}

pub fn status_word(status: Status) -> &'static str {
    match status {
        Status::Passed => "PASS",
        Status::Failed => "FAIL",
        Status::Undecided => "UNDECIDED",
        Status::BadInput | Status::WorkFailed => "ERROR",
    }
}

fn page(gate: &Gate) -> Document {
    let mut table = Table::new(["Verdict", "Check", "Command", "Folder"]);
    for check in &gate.checks {
        table.add_row([
            status_word(check.verdict).into(),
            check.name.clone(),
            check.command.into(),
            check.folder.clone(),
        ]);
    }
    let note = |check: &GateCheck| format!("Check {}: {}", check.name, check.answer);
    Document {
        title: "Gate".into(),
        answer: answer(gate),
        notes: not_passed(gate).map(note).collect(),
        sections: vec![Section::new("Checks", table)],
        lang: En,
    }
}

fn not_passed(gate: &Gate) -> impl Iterator<Item = &GateCheck> {
    let checks = gate.checks.iter();
    checks.filter(|check| check.verdict != Status::Passed)
}

fn answer(gate: &Gate) -> String {
    let all = En.counted(gate.checks.len() as u64, "check", "checks");
    let names: Vec<String> = not_passed(gate).map(|check| check.name.clone()).collect();
    if names.is_empty() {
        return format!("PASS: {all} passed.");
    }
    format!(
        "{}: {} of {all} passed. Not passed: {}.",
        status_word(gate.verdict),
        gate.checks.len() - names.len(),
        first_few(&names, NAMED_CHECKS)
    )
}

pub fn times(gate: &Gate) -> String {
    let mut times = String::new();
    for check in gate.checks.iter().filter(|it| !it.report.times.is_empty()) {
        let table = indented(check.report.times.trim_start(), 2);
        times += &render::printable(&format!("\nCheck {}\n{table}\n", check.name));
    }
    times
}

/// The overview comes last, since the end of the output is what stays in view.
fn text(gate: &Gate, page: &Document) -> String {
    let mut blocks = Vec::new();
    for check in not_passed(gate) {
        let report = indented(&check.report.text, 2);
        blocks.push(render::printable(&format!(
            "Check {}\n\n{report}\n",
            check.name
        )));
    }
    blocks.push(render::terminal(page));
    blocks.join("\n")
}
