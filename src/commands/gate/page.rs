//! The reports of a gate.

use super::junit::junit;
use super::running::{Gate, GateCheck};
use crate::job::{PageContext, Status};
use crate::report::notes::with_rules;
use crate::report::render::{self, MarkdownPart};
use crate::report::{Content, Document, GitHubCheck, GitHubReport, LinkedVerdict, Section, Table};
use crate::settings::Lang::En;
use crate::settings::file_names::{JUNIT, MARKDOWN};
use crate::text::{escaped, first_few, indented};

const NAMED_CHECKS: usize = 5;

pub fn content(gate: &Gate, context: &PageContext) -> Content {
    let page = page(gate, context);
    let overview = render::markdown(&page);
    let checks: Vec<GitHubCheck> = gate.checks.iter().map(for_github).collect();
    let mut markdown = overview.clone();
    markdown.extend(checks.iter().map(|check| check.markdown.as_str()));
    Content {
        text: text(gate, &page),
        times: times(gate),
        files: vec![
            (MARKDOWN.into(), markdown.into()),
            (JUNIT.into(), junit(gate)),
        ],
        github: Some(GitHubReport::new(overview, checks)),
        page: Some(page),
        ..Content::default()
    }
}

fn for_github(check: &GateCheck) -> GitHubCheck<'_> {
    let verdict = status_word(check.verdict);
    let part = MarkdownPart {
        title: &format!("{verdict}: {}", check.name),
        markdown: &check.report.markdown,
        plain_text: &check.report.text,
    };
    GitHubCheck {
        name: &check.name,
        failure: (check.verdict != Status::Passed).then_some(verdict),
        answer: &check.answer,
        markdown: part.render(),
    }
}

fn status_word(status: Status) -> &'static str {
    match status {
        Status::Passed => "PASS",
        Status::Failed => "FAIL",
        Status::Undecided => "UNDECIDED",
        Status::BadInput | Status::WorkFailed => "ERROR",
    }
}

fn page(gate: &Gate, context: &PageContext) -> Document {
    let note = |check: &GateCheck| format!("Check {}: {}", check.name, check.answer);
    let mut notes: Vec<String> = not_passed(gate).map(note).collect();
    notes.extend(not_passed(gate).find_map(|check| check.flag_hint.clone()));
    Document {
        title: "Gate".into(),
        answer: with_rules(&answer(gate), context.rules, En),
        notes,
        sections: vec![verdicts(gate), worst_position(gate)],
        lang: En,
    }
}

fn verdicts(gate: &Gate) -> Section {
    let mut section = Section::new(
        "Checks",
        Table::new(["Verdict", "Check", "Result", "Folder"]),
    );
    for GateCheck {
        name,
        folder,
        verdict,
        report,
        ..
    } in &gate.checks
    {
        let word = status_word(*verdict);
        let figure = report.figure.clone();
        section
            .table
            .add_row([word.into(), name.clone(), figure.clone(), folder.clone()]);
        section.verdicts.push(LinkedVerdict {
            word,
            name: name.clone(),
            figure,
            link: report.page_name.map(|page| format!("{folder}/{page}")),
        });
    }
    section
}

/// The other forms of the report have each failed check in full.
fn worst_position(gate: &Gate) -> Section {
    let mut shown = not_passed(gate).filter(|it| it.command != "run");
    let Some((check, board)) = shown.find_map(|it| Some((it, it.report.board.clone()?))) else {
        return Section::default();
    };
    let title = format!("Where the two versions differ, in {}", check.name);
    let key = match check.command {
        "diff" => "A is the baseline, and B the candidate.",
        _ => "C is the candidate's move, and B the baseline's.",
    };
    Section::of_boards(title, vec![board])
        .remark(key)
        .html_only()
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

fn times(gate: &Gate) -> String {
    let mut times = String::new();
    for check in gate.checks.iter().filter(|it| !it.report.times.is_empty()) {
        let table = indented(check.report.times.trim_start(), 2);
        times += &format!("\nCheck {}\n{table}\n", escaped(&check.name));
    }
    times
}

/// The overview comes last, since the end of the output is what stays in view.
fn text(gate: &Gate, page: &Document) -> String {
    let mut blocks = Vec::new();
    for check in not_passed(gate) {
        let report = indented(&check.report.text, 2);
        blocks.push(format!("Check {}\n\n{report}\n", escaped(&check.name)));
    }
    blocks.push(render::terminal(page));
    blocks.join("\n")
}
