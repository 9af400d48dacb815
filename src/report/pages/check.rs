//! The steps of a check, as a list for the terminal.

use crate::study::regression::check::{CheckStep, PlayerCheck, StepVerdict};
use crate::text::indented;

const VERDICT_COLUMNS: usize = 11;
const TITLE_COLUMNS: usize = 24;

pub fn text(check: &PlayerCheck) -> String {
    let mut lines = vec![format!("Checking {}\n", check.player)];
    for step in &check.steps {
        lines.push(step_text(step));
    }
    lines.push(format!("\n{}\n", conclusion(check)));
    lines.join("\n")
}

fn step_text(step: &CheckStep) -> String {
    let verdict = match step.verdict {
        StepVerdict::Pass => "ok",
        StepVerdict::Fail => "FAILED",
        StepVerdict::Unchecked => "unchecked",
        StepVerdict::Note => "note",
    };
    let title = step.title;
    let (finding, details) = step.finding.split_once('\n').unwrap_or((&step.finding, ""));
    let mut lines = vec![format!(
        "{verdict:VERDICT_COLUMNS$}{title:TITLE_COLUMNS$}{finding}"
    )];
    if !details.is_empty() {
        lines.push(indented(details, VERDICT_COLUMNS));
    }
    if let Some(remedy) = &step.remedy {
        lines.push(indented(&format!("Remedy: {remedy}"), VERDICT_COLUMNS));
    }
    if let Some(example) = &step.example {
        lines.push(indented(&example.drawing, VERDICT_COLUMNS));
    }
    lines.join("\n")
}

fn conclusion(check: &PlayerCheck) -> String {
    let player = &check.player;
    let titles = |verdict: StepVerdict| {
        let steps = check.steps.iter().filter(|step| step.verdict == verdict);
        let titles: Vec<&str> = steps.map(|step| step.title).collect();
        titles.join(", ")
    };
    let unchecked = titles(StepVerdict::Unchecked);
    if !check.passed {
        format!("FAIL: {player} failed at: {}.", titles(StepVerdict::Fail))
    } else if !unchecked.is_empty() {
        format!("PASS: {player} plugs in. Still unchecked: {unchecked}.")
    } else {
        format!("PASS: {player} plugs in, and plays our game.")
    }
}
