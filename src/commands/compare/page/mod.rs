//! The report of a comparison.

mod answer;
pub mod parts;

use super::comparison::Comparison;
use super::settings::CompareCommand;
use crate::report::depths::mean_depths;
use crate::report::notes::{differing_files, standard_notes};
use crate::report::rates::{EVEN_SCORE_PERCENT, SCORE_AXIS, percents, rate_range};
use crate::report::{
    BarChart, Chart, CurveChart, CurvePoint, Document, Point, RangeChart, ReferenceLine, Section,
    Series, Table, evidence,
};
use crate::settings::Choice;
use crate::settings::Lang::En;
use crate::stats::Estimate;
use crate::stats::move_figures::{FigureKind, MOVE_FIGURES};
use crate::stats::sprt::Verdict;

const MAX_TRACE_ROWS: usize = 50;

pub fn page(contest: &CompareCommand, result: &Comparison) -> Document {
    let [candidate, baseline] = contest.players();
    let mut notes = standard_notes(&contest.setup, result.reproducible, En);
    if result.match_verdict != Verdict::Undecided {
        notes.extend(evidence::discount(&result.evidence, &contest.setup));
    }
    notes.extend(result.differing_files.as_deref().map(differing_files));
    notes.extend(unused_openings(contest, result));
    if contest.start_opponent.is_some()
        && result.from_start.is_none()
        && result.match_verdict != Verdict::Fail
    {
        let note = "This folder has no games from the start position, so the first moves are \
                    unchecked. Repeat its command with --resume to add them.";
        notes.push(note.into());
    }
    let sides = [&result.candidate, &result.baseline];
    for side in sides {
        if side.unrepeatable_games > 0 {
            notes.push(format!(
                "The player {} did not repeat a move in {} of the games checked.",
                side.player, side.unrepeatable_games
            ));
        }
    }
    Document {
        title: format!("Compare: {candidate} against {baseline}"),
        answer: answer::answer(contest, result),
        notes,
        sections: vec![
            parts::verdicts(contest, result),
            llr_trace(result),
            test_figures(contest, result),
            pair_outcomes(result),
            by_seat(result),
            move_rates(result),
            mean_depths(sides.map(|it| (&it.player, &it.mean_depths))),
            parts::from_start(result),
            parts::worse_pairs(result),
        ],
        lang: En,
    }
}

/// That of the part that decided it.
pub fn figure(result: &Comparison) -> String {
    let in_games = |elo, games| format!("{} Elo in {}", En.elo(elo), En.games(games));
    let seats = result.from_start.iter().flat_map(|part| part.seats.both());
    let mut failed_seats = seats.filter(|(_, games)| games.verdict == Verdict::Fail);
    if let Some((seat, games)) = failed_seats.next() {
        let change = En.mean(percents(games.change), 1);
        return format!("{change} percentage points from the start as {seat}");
    }
    if let Some(part) = result
        .time_outs
        .as_ref()
        .filter(|it| it.verdict == Verdict::Fail)
        && let Some(elo) = part.elo
    {
        return format!("{} on {}", in_games(elo, part.games), part.device);
    }
    if result.identical {
        return format!("The same moves in {}", En.games(result.games));
    }
    in_games(result.elo, result.games)
}

/// A file of openings is often sorted, so its first lines are no fair sample of it.
fn unused_openings(contest: &CompareCommand, result: &Comparison) -> Option<String> {
    let given = contest.setup.openings.len() as u64;
    let used = result.games / 2;
    (used < given && !contest.setup.is_shuffled).then(|| {
        format!(
            "The match stopped after the first {} of the {} openings, so it says nothing of the \
             others. If they are sorted, add --shuffle-openings.",
            En.count(used),
            En.count(given)
        )
    })
}

fn test_figures(contest: &CompareCommand, result: &Comparison) -> Section {
    let mut table = Table::new(["", "Candidate"]);
    table.add_row(["Score".into(), En.rate(result.score)]);
    table.add_row(["Elo".into(), En.elo(result.elo)]);
    table.add_row([
        "Likelihood of superiority".into(),
        En.percent(result.likelihood_of_superiority),
    ]);
    for test in &result.tests {
        let name = format!(
            "LLR of {} against {} Elo",
            test.passing_elo, test.failing_elo
        );
        table.add_row([name, En.number(test.llr, 2)]);
    }
    let method = if contest.fixed {
        "A fixed number of games is judged by the Elo interval. To guard against luck in a short \
         match, the verdict must also survive one more lost pair."
            .into()
    } else {
        let [failing, passing] = result.llr_bounds;
        format!(
            "The test fails at {failing:.2} and passes at {passing:.2}. Its rate of false passes \
             is {}, and of false failures {}.",
            contest.rates.false_pass, contest.rates.false_failure
        )
    };
    let claim = contest.claim.word();
    let title = format!("The test: {claim}, with a margin of {} Elo", contest.margin);
    Section::new(title, table).remark(method)
}

fn llr_trace(result: &Comparison) -> Section {
    let mut table = Table::new(["Games", "LLR"]);
    let points_per_row = result.trace.len().div_ceil(MAX_TRACE_ROWS);
    for stretch in result.trace.chunks(points_per_row) {
        let last = stretch[stretch.len() - 1];
        table.add_row([En.count(last.games), En.number(last.llr, 2)]);
    }

    let mut points = vec![CurvePoint {
        x: 0.0,
        y: Estimate::exact(0.0),
    }];
    for point in &result.trace {
        points.push(CurvePoint {
            x: point.games as f64,
            y: Estimate::exact(point.llr),
        });
    }
    let chart = CurveChart {
        x_label: "Games".into(),
        y_label: "Log-likelihood ratio (LLR)".into(),
        series: vec![Series {
            name: "LLR".into(),
            points,
        }],
        levels: vec![
            ReferenceLine::new("pass", result.llr_bounds[1]),
            ReferenceLine::new("fail", result.llr_bounds[0]),
        ],
        chosen: None,
    };
    Section::new("The evidence as the games went on", table)
        .chart(Chart::Curves(chart))
        .html_only()
}

fn pair_outcomes(result: &Comparison) -> Section {
    let all_pairs = result.games as f64 / 2.0;
    let mut table = Table::new(["Points", "Pairs"]);
    let mut bars = Vec::new();
    for (half_points, &pairs) in result.pairs.iter().enumerate() {
        let points = half_points as f64 / 2.0;
        table.add_row([points.to_string(), En.count(pairs)]);
        bars.push(Point {
            x: points,
            y: 100.0 * pairs as f64 / all_pairs,
        });
    }
    let chart = BarChart {
        x_label: "Candidate's points in a pair of games".into(),
        y_label: "Pairs (%)".into(),
        bars,
    };
    Section::new("Pair outcomes", table).chart(Chart::Bars(chart))
}

fn by_seat(result: &Comparison) -> Section {
    let mut table = Table::new(["Seat", "Won", "Drawn", "Lost", "Score"]);
    let mut ranges = Vec::new();
    for (seat, side) in result.seats.both() {
        table.add_row([
            seat.to_string(),
            En.count(side.wins),
            En.count(side.draws),
            En.count(side.losses),
            En.rate(side.score),
        ]);
        ranges.push(rate_range(
            format!("As {seat}"),
            side.score,
            seat as usize,
            En,
        ));
    }
    let chart = RangeChart {
        x_label: SCORE_AXIS.into(),
        rows: ranges,
        reference: Some(EVEN_SCORE_PERCENT),
    };
    Section::new("The candidate by seat", table).chart(Chart::Ranges(chart))
}

fn move_rates(result: &Comparison) -> Section {
    let mut table = Table::new(["", "Candidate", "Baseline"]);
    let mut ranges = Vec::new();
    for figure in &MOVE_FIGURES {
        let label = figure.label;
        let candidate = result.candidate.rates.get(figure);
        let baseline = result.baseline.rates.get(figure);
        table.add_row([
            label.into(),
            En.figure(figure.kind, candidate),
            En.figure(figure.kind, baseline),
        ]);
        if figure.kind == FigureKind::Rate {
            ranges.push(rate_range(format!("{label}, candidate"), candidate, 0, En));
            ranges.push(rate_range(format!("{label}, baseline"), baseline, 1, En));
        }
    }
    let chart = RangeChart {
        x_label: "Moves (%)".into(),
        rows: ranges,
        reference: None,
    };
    let length = En.mean(result.mean_length, 1);
    Section::new("Behaviour side by side", table)
        .chart(Chart::Ranges(chart))
        .remark(format!("Moves per game: {length}."))
}
