//! The report of a match.

use super::notes::standard_notes;
use super::rates::{EVEN_SCORE_PERCENT, SCORE_AXIS, rate_range};
use crate::report::chart::{
    BarChart, Chart, CurveChart, CurvePoint, Point, RangeChart, ReferenceLine, Series,
};
use crate::report::document::{Document, Section, Table};
use crate::settings::Choice;
use crate::settings::Lang::En;
use crate::settings::commands::compare::CompareTask;
use crate::stats::Estimate;
use crate::stats::move_figures::{FigureKind, MOVE_FIGURES};
use crate::stats::sprt::{Claim, LLR_BOUND, Verdict};
use crate::study::regression::compare::Comparison;

const MAX_TRACE_ROWS: usize = 50;

pub fn page(contest: &CompareTask, result: &Comparison) -> Document {
    let [candidate, baseline] = contest.players();
    let mut answer = format!("{} {}", finding(contest, result.verdict), evidence(result));
    if contest.fixed && result.verdict == Verdict::Undecided {
        answer += " A verdict needs an interval that would settle it even with one more pair \
                   against it.";
    }

    let mut notes = standard_notes(&contest.setup, result.reproducible, En);
    for side in [&result.candidate, &result.baseline] {
        if side.unrepeatable_games > 0 {
            notes.push(format!(
                "{} did not repeat a move in {} of the games checked.",
                side.player, side.unrepeatable_games
            ));
        }
    }
    Document {
        title: format!("Compare: {candidate} against {baseline}"),
        answer,
        notes,
        sections: vec![
            llr_trace(result),
            test_figures(contest, result),
            pair_outcomes(result),
            by_seat(result),
            move_rates(result),
        ],
    }
}

fn finding(contest: &CompareTask, verdict: Verdict) -> String {
    let [candidate, baseline] = contest.players();
    match verdict {
        Verdict::Pass => {
            let relation = match contest.claim {
                Claim::NotWeaker => "is not weaker than",
                Claim::Stronger => "is stronger than",
                Claim::Same => "is as strong as",
            };
            format!("PASS: {candidate} {relation} {baseline}.")
        }
        Verdict::Fail => {
            let relation = match contest.claim {
                Claim::NotWeaker => "is weaker than",
                Claim::Stronger => "does not gain the margin over",
                Claim::Same => "differs in strength from",
            };
            format!("FAIL: {candidate} {relation} {baseline}.")
        }
        Verdict::Undecided => {
            format!("UNDECIDED: more games are needed to judge {candidate} against {baseline}.")
        }
    }
}

fn evidence(result: &Comparison) -> String {
    let games = En.count(result.games);
    if result.identical {
        return format!(
            "The players are identical: they made the same moves in all {games} games."
        );
    }
    let score = En.percent(result.score.value);
    let elo = En.elo(result.elo);
    format!("It scored {score} in {games} games, which in Elo is {elo}.")
}

fn test_figures(contest: &CompareTask, result: &Comparison) -> Section {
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
        "A fixed number of games is judged by the Elo interval. Unless the players are identical, \
         the verdict must also hold with one more pair against it."
            .into()
    } else {
        format!("The test stops at ±{LLR_BOUND:.2}, with error rates of 0.05.")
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
            ReferenceLine::new("pass", LLR_BOUND),
            ReferenceLine::new("fail", -LLR_BOUND),
        ],
        chosen: None,
    };
    Section::new("The evidence as the games went on", table)
        .chart(Chart::Curves(chart))
        .files_only()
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
        ranges.push(rate_range(format!("As {seat}"), side.score, seat as usize));
    }
    let chart = RangeChart {
        x_label: SCORE_AXIS.into(),
        rows: ranges,
        reference: Some(EVEN_SCORE_PERCENT),
    };
    let mut section = Section::new("The candidate by seat", table).chart(Chart::Ranges(chart));
    if !result.lost_games.is_empty() {
        let numbers: Vec<String> = result.lost_games.iter().map(u64::to_string).collect();
        let numbers = numbers.join(", ");
        section.remark = Some(format!("Its first losses, for replay --game: {numbers}."));
    }
    section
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
            ranges.push(rate_range(format!("{label}, candidate"), candidate, 0));
            ranges.push(rate_range(format!("{label}, baseline"), baseline, 1));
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
