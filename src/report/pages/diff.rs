//! The reports of a difference between runs, and between players.

use super::notes::standard_notes;
use super::rates::{percents, rate_range};
use crate::arena::Setup;
use crate::game::Position;
use crate::game::drawing::Mark;
use crate::report::chart::{Chart, RangeChart};
use crate::report::document::{Board, Document, Section, Table};
use crate::settings::Lang::En;
use crate::stats::move_figures::FigureKind;
use crate::stats::statistics::STATISTICS;
use crate::study::regression::change::{Change, Fork, Sides};
use crate::study::regression::diff_players::PlayerDiff;
use crate::study::regression::diff_runs::RunDiff;

pub fn runs(diff: &RunDiff) -> Document {
    let Sides { a, b } = &diff.sides;
    let mut notes = vec![format!("A is {}, and B is {}.", a.name, b.name)];
    if !diff.differing_settings.is_empty() {
        let settings = diff.differing_settings.join(", ");
        notes.push(format!("The settings differ: {settings}."));
    }
    notes.extend(reproducibility_warnings(&diff.sides));

    let boards = match &diff.first_difference {
        Some(fork) => fork_boards(fork),
        None => Vec::new(),
    };
    Document {
        title: "Diff of two runs".into(),
        answer: runs_answer(diff),
        notes,
        sections: vec![
            Section::of_boards("The first differing move", boards),
            shifts(diff),
            rates_side_by_side(diff),
        ],
    }
}

fn runs_answer(diff: &RunDiff) -> String {
    let differing = En.count(diff.differing_games);
    let compared = En.count(diff.compared_games);
    match diff.verdict {
        Change::Identical => format!("IDENTICAL: all {compared} games have the same moves."),
        Change::Different if diff.compared_games == 0 => {
            "DIFFERENT: the runs have no game number in common.".into()
        }
        Change::Different if diff.differing_games == 0 => {
            let games_a = En.count(diff.sides.a.games);
            let games_b = En.count(diff.sides.b.games);
            format!(
                "DIFFERENT: the {compared} games that both runs have are the same, \
                 but A has {games_a} games and B has {games_b}."
            )
        }
        Change::Different => {
            let moved = diff
                .statistics
                .iter()
                .filter(|shift| shift.beyond_chance)
                .count();
            let all = diff.statistics.len();
            format!(
                "DIFFERENT: {differing} of {compared} games differ, \
                 and {moved} of {all} statistics moved beyond chance."
            )
        }
        Change::Undecided => format!(
            "UNDECIDED: {differing} of {compared} games differ, but a player does not repeat \
             itself, and no statistic moved beyond chance."
        ),
    }
}

fn shifts(diff: &RunDiff) -> Section {
    let mut table = Table::new(["", "A", "B", "Change", "p", "Beyond chance"]);
    for (statistic, shift) in STATISTICS.iter().zip(&diff.statistics) {
        let figure = |value: f64| match statistic.kind {
            FigureKind::Rate => En.percent(value),
            FigureKind::Mean => En.number(value, 2),
        };
        let change = match statistic.kind {
            FigureKind::Rate => percents(shift.change),
            FigureKind::Mean => shift.change,
        };
        let beyond_chance = if shift.beyond_chance { "yes" } else { "no" };
        table.add_row([
            statistic.label(),
            figure(shift.a.value),
            figure(shift.b.value),
            En.mean(change, 2),
            En.number(shift.p_value, 3),
            beyond_chance.into(),
        ]);
    }
    let pairing = if diff.paired {
        "Games are paired, since they share their streams."
    } else {
        "The runs are taken as independent, since their streams differ."
    };
    let count = diff.statistics.len();
    Section::new("How each statistic moved", table).remark(format!(
        "{pairing} Rates change in percentage points. \
         p is corrected for {count} statistics, and the 95 % intervals are not."
    ))
}

fn rates_side_by_side(diff: &RunDiff) -> Section {
    let mut table = Table::new(["", "A", "B"]);
    let mut ranges = Vec::new();
    for (statistic, shift) in STATISTICS.iter().zip(&diff.statistics) {
        if statistic.kind == FigureKind::Rate {
            let label = statistic.label();
            ranges.push(rate_range(format!("{label}, A"), shift.a, 0));
            ranges.push(rate_range(format!("{label}, B"), shift.b, 1));
            table.add_row([label, En.rate(shift.a), En.rate(shift.b)]);
        }
    }
    let chart = RangeChart {
        x_label: "Games or moves (%)".into(),
        rows: ranges,
        reference: Some(0.0),
    };
    Section::new("Rates side by side", table)
        .chart(Chart::Ranges(chart))
        .files_only()
}

pub fn players(setup: &Setup, diff: &PlayerDiff) -> Document {
    // This page has its own warning, which names the side.
    let reproducible = true;
    let mut notes = standard_notes(setup, reproducible, En);
    notes.extend(reproducibility_warnings(&diff.sides));
    Document {
        title: "Diff of two players".into(),
        answer: players_answer(diff),
        notes,
        sections: vec![disagreements(diff), examples(diff)],
    }
}

fn players_answer(diff: &PlayerDiff) -> String {
    let a = &diff.sides.a.name;
    let b = &diff.sides.b.name;
    let positions = En.count(diff.positions);
    let count = En.count(diff.disagreements);
    let rate = En.rate(diff.disagreement_rate);
    let disagreement = format!("{a} and {b} disagree on {count} of {positions} moves, or {rate}");
    match diff.verdict {
        Change::Identical => {
            format!("IDENTICAL: {a} and {b} chose the same move all {positions} times.")
        }
        Change::Different => format!("DIFFERENT: {disagreement}."),
        Change::Undecided => format!(
            "UNDECIDED: {disagreement}, but a player does not repeat itself, \
             so that shows no change."
        ),
    }
}

fn disagreements(diff: &PlayerDiff) -> Section {
    let mut table = Table::new(["", "Count"]);
    table.add_row(["Games".into(), En.count(diff.games)]);
    table.add_row(["Moves put to both".into(), En.count(diff.positions)]);
    table.add_row(["Disagreements".into(), En.count(diff.disagreements)]);
    table.add_row([
        "Withdrawn when asked again".into(),
        En.count(diff.unconfirmed),
    ]);
    table.add_row(["Rate".into(), En.rate(diff.disagreement_rate)]);
    let chart = RangeChart {
        x_label: "Moves (%)".into(),
        rows: vec![rate_range("Disagreement", diff.disagreement_rate, 0)],
        reference: Some(0.0),
    };
    Section::new("Disagreement", table).chart(Chart::Ranges(chart))
}

fn examples(diff: &PlayerDiff) -> Section {
    let Sides { a, b } = &diff.sides;
    let title = format!("Examples: A is {}, and B is {}", a.name, b.name);
    let boards = diff
        .examples
        .iter()
        .flat_map(|example| fork_boards(&example.fork))
        .collect();
    Section::of_boards(title, boards)
}

fn reproducibility_warnings(sides: &Sides) -> Vec<String> {
    let mut warnings = Vec::new();
    for (letter, side) in [('A', &sides.a), ('B', &sides.b)] {
        if !side.reproducible {
            warnings.push(format!(
                "{letter} is not reproducible: it has a time budget, or answered a repeated \
                 request differently. Try --freeze-clock, or judge it with compare."
            ));
        }
    }
    warnings
}

fn fork_boards(fork: &Fork) -> Vec<Board> {
    let Fork {
        game,
        ply,
        seat,
        position,
        position_b,
        a,
        b,
    } = *fork;
    if let Some(position_b) = position_b {
        return vec![
            start_board(game, position, 'A'),
            start_board(game, position_b, 'B'),
        ];
    }
    let place = format!("Game {game}, move {ply}, {position}");
    let board = if a == b {
        Board {
            caption: format!("{place}: {seat} plays pit {a} in both, under different rules."),
            position,
            marks: vec![Mark::new(a, '*')],
        }
    } else {
        Board {
            caption: format!("{place}: {seat} plays pit {a} in A and pit {b} in B."),
            position,
            marks: vec![Mark::new(a, 'A'), Mark::new(b, 'B')],
        }
    };
    vec![board]
}

fn start_board(game: u64, position: Position, side: char) -> Board {
    Board {
        caption: format!("Game {game} begins from {position} in {side}."),
        position,
        marks: Vec::new(),
    }
}
