//! The steps of a check, as a list for the terminal.

use super::examination::PlayerCheck;
use super::step::{CheckStep, StepVerdict};
use crate::job::PageContext;
use crate::player::diagnosis::Deviation;
use crate::report::notes::with_rules;
use crate::report::{Content, Document, Section, Table};
use crate::settings::Lang::En;
use crate::text::indented;

const VERDICT_COLUMNS: usize = 11;
const TITLE_COLUMNS: usize = 24;

pub fn content(check: &PlayerCheck, context: &PageContext) -> Content {
    let answer = with_rules(&conclusion(check), context.rules, En);
    Content {
        text: text(check, &answer),
        figure: figure(check),
        page: Some(page(check, answer)),
        ..Content::default()
    }
}

fn figure(check: &PlayerCheck) -> String {
    let failed = check
        .steps
        .iter()
        .filter(|it| it.verdict == StepVerdict::Fail);
    format!("{} of {} steps failed", failed.count(), check.steps.len())
}

/// For a gate. It leaves out what went well, which includes the measured times.
fn page(check: &PlayerCheck, answer: String) -> Document {
    let mut table = Table::new(["Verdict", "Step", "Finding", "Remedy"]);
    for step in &check.steps {
        if matches!(step.verdict, StepVerdict::Fail | StepVerdict::Unchecked) {
            table.add_row([
                verdict_word(step.verdict).into(),
                step.title.into(),
                step.finding.clone(),
                step.remedy.clone().unwrap_or_default(),
            ]);
        }
    }
    Document {
        title: format!("Check of {}", check.player),
        answer,
        notes: Vec::new(),
        sections: vec![Section::new("Steps that did not pass", table)],
        lang: En,
    }
}

fn text(check: &PlayerCheck, answer: &str) -> String {
    let mut lines = vec![format!("Checking {}\n", check.player)];
    for step in &check.steps {
        lines.push(step_text(step));
    }
    lines.push(format!("\n{answer}\n"));
    lines.join("\n")
}

fn verdict_word(verdict: StepVerdict) -> &'static str {
    match verdict {
        StepVerdict::Pass => "ok",
        StepVerdict::Fail => "FAILED",
        StepVerdict::Unchecked => "unchecked",
        StepVerdict::Note => "note",
    }
}

fn step_text(step: &CheckStep) -> String {
    let verdict = verdict_word(step.verdict);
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
        let failed = titles(StepVerdict::Fail);
        format!("FAIL: {player} failed at: {failed}.{}", way_on(check))
    } else if !unchecked.is_empty() {
        format!("PASS: {player} plugs in. Still unchecked: {unchecked}.")
    } else {
        format!("PASS: {player} plugs in, and plays our game.")
    }
}

/// Further sentences, if it only plays by house rules.
fn way_on(check: &PlayerCheck) -> String {
    let Some(flags) = check.agreeing_flags.as_ref().map(|flags| flags.join(" ")) else {
        return String::new();
    };
    let mut sentences =
        format!(" All its boards agree if you add {flags} to this and every other command.");
    if check.rule_differences.contains(&Deviation::NoFinalSweep) {
        sentences += " But if your game sweeps in a later step, return the board after that.";
    }
    sentences
}
