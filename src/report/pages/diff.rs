//! The reports of a difference between runs, and between players.

use super::{notes, percents, rate_range};
use crate::arena::Setup;
use crate::report::Lang::En;
use crate::report::document::{Board, Chart, Document, Range, Section, Table};
use crate::stats::two_sample::{STATISTICS, Shift};
use crate::study::diff_players::PlayerDiff;
use crate::study::diff_runs::{Change, Fork, RunDiff, Sides};

pub fn runs(diff: &RunDiff) -> Document {
    let (differing, compared) = (
        En.count(diff.differing_games),
        En.count(diff.compared_games),
    );
    let moved = diff
        .statistics
        .iter()
        .filter(|shift| shift.beyond_chance)
        .count();
    let answer = match diff.verdict {
        Change::Identical => format!("IDENTICAL: all {compared} games have the same moves."),
        Change::Different if diff.compared_games == 0 => {
            "DIFFERENT: the runs have no game number in common.".into()
        }
        Change::Different if diff.differing_games == 0 => format!(
            "DIFFERENT: the {compared} games that both runs have are the same, but A has {} games and B has {}.",
            En.count(diff.sides.a.games),
            En.count(diff.sides.b.games)
        ),
        Change::Different => format!(
            "DIFFERENT: {differing} of {compared} games differ, and {moved} of {} statistics moved beyond chance.",
            diff.statistics.len()
        ),
        Change::Undecided => format!(
            "UNDECIDED: {differing} of {compared} games differ, but a player does not repeat itself, and no statistic moved beyond chance."
        ),
    };
    let mut notes = vec![format!(
        "A is {}, and B is {}.",
        diff.sides.a.name, diff.sides.b.name
    )];
    notes.extend((!diff.differing_settings.is_empty()).then(|| {
        format!(
            "The settings differ: {}.",
            diff.differing_settings.join(", ")
        )
    }));
    notes.extend(unrepeatable(&diff.sides));
    let boards = diff.first_difference.iter().flat_map(boards).collect();
    let first = Section {
        title: "The first differing move".into(),
        boards,
        ..Section::default()
    };
    Document {
        title: "Diff of two runs".into(),
        answer,
        notes,
        sections: vec![first, statistics(diff), side_by_side(diff)],
    }
}

pub fn players(setup: &Setup, diff: &PlayerDiff) -> Document {
    let (a, b, positions) = (
        &diff.sides.a.name,
        &diff.sides.b.name,
        En.count(diff.positions),
    );
    let disagreement = format!(
        "{a} and {b} disagree on {} of {positions} moves, or {}",
        En.count(diff.disagreements),
        En.rate(diff.disagreement_rate)
    );
    let answer = match diff.verdict {
        Change::Identical => {
            format!("IDENTICAL: {a} and {b} chose the same move all {positions} times.")
        }
        Change::Different => format!("DIFFERENT: {disagreement}."),
        Change::Undecided => format!(
            "UNDECIDED: {disagreement}, but a player does not repeat itself, so that shows no change."
        ),
    };
    let mut notes = notes(setup, true, En);
    notes.extend(unrepeatable(&diff.sides));
    let rows = [
        ["Games".into(), En.count(diff.games)],
        ["Moves put to both".into(), positions],
        ["Disagreements".into(), En.count(diff.disagreements)],
        [
            "Withdrawn when asked again".into(),
            En.count(diff.unconfirmed),
        ],
        ["Rate".into(), En.rate(diff.disagreement_rate)],
    ];
    let chart = Chart::Ranges {
        x_label: "Moves (%)".into(),
        rows: vec![rate_range("Disagreement", diff.disagreement_rate, 0)],
        reference: Some(0.0),
    };
    let examples = Section {
        title: format!("Examples: A is {a}, and B is {b}"),
        boards: diff
            .examples
            .iter()
            .flat_map(|example| boards(&example.fork))
            .collect(),
        ..Section::default()
    };
    Document {
        title: "Diff of two players".into(),
        answer,
        notes,
        sections: vec![
            Section::new("Disagreement", Table::new(["", "Count"], rows)).chart(chart),
            examples,
        ],
    }
}

fn unrepeatable(sides: &Sides) -> impl Iterator<Item = String> {
    let labelled = [("A", &sides.a), ("B", &sides.b)]
        .into_iter()
        .filter(|(_, side)| !side.reproducible);
    labelled.map(|(side, _)| format!("{side} is not reproducible: it has a time budget, or answered a repeated request differently. Try --freeze-clock, or judge it with compare."))
}

fn boards(fork: &Fork) -> Vec<Board> {
    let Fork {
        game,
        ply,
        seat,
        position,
        position_b,
        a,
        b,
    } = *fork;
    match position_b {
        None if a == b => vec![Board {
            caption: format!(
                "Game {game}, move {ply}, {position}: {seat} plays pit {a} in both, under different rules."
            ),
            position,
            marks: vec![(a, '*')],
        }],
        None => vec![Board {
            caption: format!(
                "Game {game}, move {ply}, {position}: {seat} plays pit {a} in A and pit {b} in B."
            ),
            position,
            marks: vec![(a, 'A'), (b, 'B')],
        }],
        Some(other) => [('A', position), ('B', other)]
            .map(|(side, position)| Board {
                caption: format!("Game {game} begins from {position} in {side}."),
                position,
                marks: Vec::new(),
            })
            .into(),
    }
}

fn statistics(diff: &RunDiff) -> Section {
    let row = |(shift, (_, name, is_fraction)): (&Shift, (&str, &str, bool))| {
        let figure = |value: f64| {
            if is_fraction {
                En.percent(value)
            } else {
                En.number(value, 2)
            }
        };
        let change = En.mean(
            if is_fraction {
                percents(shift.change)
            } else {
                shift.change
            },
            2,
        );
        [
            name.into(),
            figure(shift.a.value),
            figure(shift.b.value),
            change,
            En.number(shift.p_value, 3),
            if shift.beyond_chance { "yes" } else { "no" }.into(),
        ]
    };
    let pairing = if diff.paired {
        "Games are paired, since they share their streams."
    } else {
        "The runs are taken as independent, since their streams differ."
    };
    Section::new("How each statistic moved", Table::new(["", "A", "B", "Change", "p", "Beyond chance"], diff.statistics.iter().zip(STATISTICS).map(row)))
        .remark(format!("{pairing} Rates change in percentage points. p is corrected for {} statistics, and the 95 % intervals are not.", STATISTICS.len()))
}

fn side_by_side(diff: &RunDiff) -> Section {
    let rates = || {
        diff.statistics
            .iter()
            .zip(STATISTICS)
            .filter(|(_, (.., is_fraction))| *is_fraction)
            .map(|(shift, (_, name, _))| (name, shift))
    };
    let rows: Vec<Range> = rates()
        .flat_map(|(name, shift)| {
            [
                rate_range(format!("{name}, A"), shift.a, 0),
                rate_range(format!("{name}, B"), shift.b, 1),
            ]
        })
        .collect();
    let table = Table::new(
        ["", "A", "B"],
        rates().map(|(name, shift)| [name.into(), En.rate(shift.a), En.rate(shift.b)]),
    );
    Section::new("Rates side by side", table)
        .chart(Chart::Ranges {
            x_label: "Games or moves (%)".into(),
            rows,
            reference: Some(0.0),
        })
        .files_only()
}
