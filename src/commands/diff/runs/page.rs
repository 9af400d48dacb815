//! The report of a diff of runs.

use super::RunDiff;
use crate::commands::diff::change::{Change, Fork, Sides};
use crate::commands::diff::notes::{reproducibility_warnings, too_few_choices};
use crate::game::Position;
use crate::game::drawing::Mark;
use crate::report::moves::ungraded_line;
use crate::report::rates::{percents, rate_range};
use crate::report::{Board, Chart, Document, RangeChart, Section, Table};
use crate::settings::Lang::En;
use crate::stats::move_figures::FigureKind;
use crate::stats::statistics::STATISTICS;

pub fn page(diff: &RunDiff) -> Document {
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
        answer: answer(diff),
        notes,
        sections: vec![
            Section::of_boards("The first differing move", boards),
            shifts(diff),
            rates_side_by_side(diff),
        ],
        lang: En,
    }
}

fn answer(diff: &RunDiff) -> String {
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
        Change::Undecided if diff.differing_games == 0 && diff.too_few_choices.is_some() => {
            format!(
                "UNDECIDED: all {compared} games have the same moves. {} Play more games, with \
             --opening-plies 6.",
                too_few_choices(diff.too_few_choices)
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
        "Games are paired, since they have the same random draws."
    } else {
        "The runs count as independent, since their random draws differ."
    };
    let count = diff.statistics.len();
    Section::new("How each statistic moved", table).remark(format!(
        "{pairing} Rates change in percentage points. The p-values are corrected for testing \
         {count} statistics at once; the 95 % intervals are not."
    ))
}

fn rates_side_by_side(diff: &RunDiff) -> Section {
    let mut table = Table::new(["", "A", "B"]);
    let mut ranges = Vec::new();
    for (statistic, shift) in STATISTICS.iter().zip(&diff.statistics) {
        if statistic.kind == FigureKind::Rate {
            let label = statistic.label();
            ranges.push(rate_range(format!("{label}, A"), shift.a, 0, En));
            ranges.push(rate_range(format!("{label}, B"), shift.b, 1, En));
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
        .html_only()
}

fn fork_boards(fork: &Fork) -> Vec<Board> {
    const SIDES: [char; 2] = ['A', 'B'];

    let Fork {
        game,
        ply,
        seat,
        position,
        position_b,
        a,
        b,
        ..
    } = *fork;
    let line = |side: usize| {
        let name = format!("The game in {}", SIDES[side]);
        ungraded_line(name, &fork.games[side], ply - 1)
    };
    if let Some(position_b) = position_b {
        let start_board = |side: usize, position: Position| {
            let caption = format!("Game {game} begins from {position} in {}.", SIDES[side]);
            Board::new(caption, position, []).with_lines([line(side)])
        };
        return vec![start_board(0, position), start_board(1, position_b)];
    }
    let place = format!("Game {game}, move {ply}, {position}");
    let board = if a == b {
        let caption = format!("{place}: {seat} plays pit {a} in both, under different rules.");
        Board::new(caption, position, [Mark::new(a, '*')])
    } else {
        let caption = format!("{place}: {seat} plays pit {a} in A and pit {b} in B.");
        Board::new(caption, position, [Mark::new(a, 'A'), Mark::new(b, 'B')])
    };
    vec![board.with_lines([line(0), line(1)])]
}
