//! The report of a diff of players.

use super::example::{Example, Place};
use super::result::PlayerDiff;
use super::tally::LISTED_EXAMPLES;
use crate::arena::Setup;
use crate::commands::diff::change::{Change, Sides};
use crate::commands::diff::notes::{reproducibility_warnings, too_few_choices};
use crate::commands::slowdown;
use crate::game::drawing::Mark;
use crate::player::Scores;
use crate::report::moves::single_move;
use crate::report::notes::{differing_files, standard_notes};
use crate::report::rates::rate_range;
use crate::report::{Board, Chart, Document, RangeChart, Section, Table, evidence};
use crate::settings::Lang::En;
use crate::stats::sprt::Verdict;

/// `setup` is `None` against a snapshot.
pub fn page(setup: Option<&Setup>, diff: &PlayerDiff) -> Document {
    let mut notes = Vec::new();
    let mut replays = None;
    if let Some(setup) = setup {
        // This page has its own warning, which names the side.
        let reproducible = true;
        notes = standard_notes(setup, reproducible, En);
        replays = diff.evidence.and_then(|it| evidence::discount(&it, setup));
    }
    if diff.verdict != Change::Undecided {
        notes.extend(replays.take());
    }
    notes.extend(diff.differing_files.as_deref().map(differing_files));
    if diff.lacks_scores_for_ties {
        let name = &diff.sides.a.name;
        notes.push(format!(
            "{name} replies without scores, so --accept-ties finds no ties."
        ));
    }
    notes.extend(reproducibility_warnings(&diff.sides));
    let title = match setup {
        Some(_) => "Diff of two players",
        None => "Diff against a snapshot",
    };
    Document {
        title: title.into(),
        answer: answer(diff, replays),
        notes,
        sections: vec![disagreements(diff), examples(diff)],
        lang: En,
    }
}

pub fn figure(diff: &PlayerDiff) -> String {
    let differing = En.count(diff.disagreements + diff.unconfirmed);
    format!("{differing} of {} moves differ", En.count(diff.positions))
}

fn answer(diff: &PlayerDiff, replays: Option<String>) -> String {
    let Sides { a, b } = &diff.sides;
    let of_moves = moves_answer(diff, replays);
    let Some(of_time) = slowdown::sentence(diff.time_verdict, &b.name, &a.name) else {
        return of_moves;
    };
    match diff.time_verdict {
        Some(Verdict::Fail) => format!("FAIL: {of_time} In its moves, {of_moves}"),
        _ if diff.verdict == Change::Identical => {
            format!("UNDECIDED: {of_time} In its moves, {of_moves}")
        }
        _ => format!("{of_moves} {of_time}"),
    }
}

/// Where one side gives no scores, the other's may be equal because its evaluation is broken.
fn equal_scores(diff: &PlayerDiff) -> String {
    let Sides { a, b } = &diff.sides;
    let by_one = |scorer: &str, other: &str| {
        format!("equal scores by {scorer} alone; {other} gives none, and may rate them otherwise")
    };
    match diff.examples.first() {
        Some(example) if example.is_tie_for_a.is_none() => by_one(&b.name, &a.name),
        Some(example) if example.scores_b.is_none() => by_one(&a.name, &b.name),
        _ => "equal scores".into(),
    }
}

fn moves_answer(diff: &PlayerDiff, replays: Option<String>) -> String {
    let both = format!("{} and {}", diff.sides.a.name, diff.sides.b.name);
    let positions = En.count(diff.positions);
    let agreement = match diff.accepted_ties {
        0 => format!("{both} chose the same move all {positions} times"),
        ties => format!(
            "{both} agree on all {positions} moves, apart from {} that were accepted as ties",
            En.count(ties)
        ),
    };
    let count = En.count(diff.disagreements);
    let rate = En.rate(diff.disagreement_rate);
    let disagreement = format!("{both} disagree on {count} of {positions} moves, or {rate}");
    match diff.verdict {
        Change::Identical => format!("IDENTICAL: {agreement}."),
        Change::Different if diff.equal_disagreements == diff.disagreements => {
            let scores = equal_scores(diff);
            format!("DIFFERENT: {disagreement}, each time between moves with {scores}.")
        }
        Change::Different => format!("DIFFERENT: {disagreement}."),
        Change::Undecided if diff.disagreements + diff.unconfirmed > 0 => format!(
            "UNDECIDED: {both} disagree on {} of {positions} moves, but a player does not repeat \
             itself, so that shows no change.",
            En.count(diff.disagreements + diff.unconfirmed)
        ),
        Change::Undecided => {
            let remedy = if diff.games > 0 {
                "Raise --games."
            } else {
                "Take the snapshot again."
            };
            let too_few = || format!("{} {remedy}", too_few_choices(diff.too_few_choices));
            format!(
                "UNDECIDED: {agreement}. {}",
                replays.unwrap_or_else(too_few)
            )
        }
    }
}

fn disagreements(diff: &PlayerDiff) -> Section {
    let mut table = Table::new(["", "Count"]);
    if diff.games > 0 {
        table.add_row(["Games".into(), En.count(diff.games)]);
    }
    table.add_row(["Moves put to both".into(), En.count(diff.positions)]);
    table.add_row(["Disagreements".into(), En.count(diff.disagreements)]);
    if diff.disagreements > 0 {
        for (seat, &count) in diff.disagreements_by_seat.both() {
            table.add_row([format!("Of those, as {seat}"), En.count(count)]);
        }
    }
    if diff.examples.iter().any(Example::has_scores) {
        let label = "Of those, between equal moves".into();
        table.add_row([label, En.count(diff.equal_disagreements)]);
    }
    if diff.accepted_ties > 0 {
        table.add_row(["Accepted as ties".into(), En.count(diff.accepted_ties)]);
    }
    table.add_row([
        "Withdrawn when asked again".into(),
        En.count(diff.unconfirmed),
    ]);
    table.add_row(["Rate".into(), En.rate(diff.disagreement_rate)]);
    let chart = RangeChart {
        x_label: "Moves (%)".into(),
        rows: vec![rate_range("Disagreement", diff.disagreement_rate, 0, En)],
        reference: Some(0.0),
    };
    Section::new("Disagreement", table).chart(Chart::Ranges(chart))
}

fn examples(diff: &PlayerDiff) -> Section {
    let Sides { a, b } = &diff.sides;
    let title = format!(
        "Examples, the worst first: A is {}, and B is {}",
        a.name, b.name
    );
    let is_other = |it: &&Example| diff.worst.iter().all(|worst| worst.position != it.position);
    let others = diff
        .examples
        .iter()
        .filter(is_other)
        .take(LISTED_EXAMPLES - 1);
    Section::of_boards(title, diff.worst.iter().chain(others).map(board).collect())
}

fn board(example: &Example) -> Board {
    let Example {
        seat,
        position,
        a,
        b,
        ..
    } = *example;
    let place = match example.place {
        Place::Snapshot { line } => format!("Line {line}"),
        Place::Game {
            ply, from_start, ..
        } if from_start => format!("Move {ply} from the start"),
        Place::Game { game, ply, .. } => format!("Game {game}, move {ply}"),
    };
    let mut caption = format!("{place}, {position}: {seat} plays pit {a} in A and pit {b} in B.");
    for (side, scores) in [('A', example.scores_a), ('B', example.scores_b)] {
        if let Some(scores) = scores {
            caption += &format!(" {side} scores them {}.", both_scores(example, scores));
        }
    }
    let line = |side, pit| single_move(format!("{side}'s move"), position, pit, example.rules);
    Board::new(caption, position, [Mark::new(a, 'A'), Mark::new(b, 'B')])
        .with_lines([line('A', a), line('B', b)])
}

fn both_scores(example: &Example, scores: Scores) -> String {
    // Adding zero turns -0 into 0.
    let [a, b] = [example.a, example.b].map(|pit| scores[pit.index()].unwrap_or_default() + 0.0);
    format!("{a:+} and {b:+}")
}
