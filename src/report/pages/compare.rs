//! The report of a match.

use super::{notes, rate_range};
use crate::report::Lang::En;
use crate::report::document::{Chart, Document, Section, Series, Table};
use crate::stats::Estimate;
use crate::stats::sprt::{Claim, LLR_BOUND, Verdict};
use crate::study::compare::{Comparison, Match};

pub fn page(rules: &Match, result: &Comparison) -> Document {
    let ([candidate, baseline], games) = (&rules.names, En.count(result.games));
    let finding = match (result.verdict, rules.claim) {
        (Verdict::Pass, Claim::NotWeaker) => "PASS: {} is not weaker than",
        (Verdict::Fail, Claim::NotWeaker) => "FAIL: {} is weaker than",
        (Verdict::Pass, Claim::Stronger) => "PASS: {} is stronger than",
        (Verdict::Fail, Claim::Stronger) => "FAIL: {} does not gain the margin over",
        (Verdict::Pass, Claim::Same) => "PASS: {} is as strong as",
        (Verdict::Fail, Claim::Same) => "FAIL: {} differs in strength from",
        (Verdict::Undecided, _) => "UNDECIDED: more games are needed to judge {} against",
    };
    let evidence = if result.identical {
        format!("The players are identical: they made the same moves in all {games} games.")
    } else {
        format!(
            "It scored {} in {games} games, which in Elo is {}.",
            En.percent(result.score.value),
            En.elo(result.elo)
        )
    };
    let doubt = if rules.fixed && result.verdict == Verdict::Undecided {
        " A verdict needs an interval that would settle it even with one more pair against it."
    } else {
        ""
    };
    let mut notes = notes(&rules.setup, result.reproducible, En);
    for side in [&result.candidate, &result.baseline]
        .into_iter()
        .filter(|side| side.unrepeatable_games > 0)
    {
        notes.push(format!(
            "{} did not repeat a move in {} of the games checked.",
            side.player, side.unrepeatable_games
        ));
    }
    Document {
        title: format!("Compare: {candidate} against {baseline}"),
        answer: format!(
            "{} {baseline}. {evidence}{doubt}",
            finding.replace("{}", candidate)
        ),
        notes,
        sections: vec![
            trace(result),
            test(rules, result),
            pairs(result),
            seats(result),
            behaviour(result),
        ],
    }
}

fn test(rules: &Match, result: &Comparison) -> Section {
    let mut rows = vec![
        ["Score".into(), En.rate(result.score)],
        ["Elo".into(), En.elo(result.elo)],
        [
            "Likelihood of superiority".into(),
            En.percent(result.likelihood_of_superiority),
        ],
    ];
    rows.extend(result.tests.iter().map(|test| {
        [
            format!(
                "LLR of {} against {} Elo",
                test.passing_elo, test.failing_elo
            ),
            En.number(test.llr, 2),
        ]
    }));
    let method = if rules.fixed {
        "A fixed number of games is judged by the Elo interval. Unless the players are identical, the verdict must also hold with one more pair against it.".into()
    } else {
        format!("The test stops at ±{LLR_BOUND:.2}, with error rates of 0.05.")
    };
    Section::new(
        format!(
            "The test: {}, with a margin of {} Elo",
            rules.claim.name(),
            rules.margin
        ),
        Table::new(["", "Candidate"], rows),
    )
    .remark(method)
}

fn trace(result: &Comparison) -> Section {
    let points = [(0.0, 0.0)].into_iter().chain(
        result
            .trace
            .iter()
            .map(|point| (point.games as f64, point.llr)),
    );
    let chart = Chart::Curves {
        x_label: "Games".into(),
        y_label: "Log-likelihood ratio (LLR)".into(),
        series: vec![Series {
            name: "LLR".into(),
            points: points
                .map(|(games, llr)| (games, Estimate::exact(llr)))
                .collect(),
        }],
        levels: vec![("pass".into(), LLR_BOUND), ("fail".into(), -LLR_BOUND)],
        chosen: None,
    };
    let rows = result
        .trace
        .chunks(result.trace.len().div_ceil(50))
        .filter_map(<[_]>::last);
    let table = Table::new(
        ["Games", "LLR"],
        rows.map(|point| [En.count(point.games), En.number(point.llr, 2)]),
    );
    Section::new("The evidence as the games went on", table)
        .chart(chart)
        .files_only()
}

fn pairs(result: &Comparison) -> Section {
    let counted = || {
        (0..)
            .map(|half_points| f64::from(half_points) / 2.0)
            .zip(result.pairs)
    };
    let table = Table::new(
        ["Points", "Pairs"],
        counted().map(|(points, count)| [points.to_string(), En.count(count)]),
    );
    let bars = counted()
        .map(|(points, count)| (points, 200.0 * count as f64 / result.games as f64))
        .collect();
    Section::new("Pair outcomes", table).chart(Chart::Bars {
        x_label: "Candidate's points in a pair of games".into(),
        y_label: "Pairs (%)".into(),
        bars,
    })
}

fn seats(result: &Comparison) -> Section {
    let seats = result.seats.both();
    let rows = seats.map(|(seat, side)| {
        [
            seat.to_string(),
            En.count(side.wins),
            En.count(side.draws),
            En.count(side.losses),
            En.rate(side.score),
        ]
    });
    let ranges = seats
        .into_iter()
        .map(|(seat, side)| rate_range(format!("As {seat}"), side.score, seat as usize))
        .collect();
    let section = Section::new(
        "The candidate by seat",
        Table::new(["Seat", "Won", "Drawn", "Lost", "Score"], rows),
    );
    let section = section.chart(Chart::Ranges {
        x_label: "Score (%, a draw is half)".into(),
        rows: ranges,
        reference: Some(50.0),
    });
    let lost: Vec<String> = result.lost_games.iter().map(u64::to_string).collect();
    if lost.is_empty() {
        section
    } else {
        section.remark(format!(
            "Its first losses, for replay --game: {}.",
            lost.join(", ")
        ))
    }
}

fn behaviour(result: &Comparison) -> Section {
    let (ours, theirs) = (result.candidate.rates, result.baseline.rates);
    let rates = [
        (
            "Extra-turn rate",
            ours.extra_turn_rate,
            theirs.extra_turn_rate,
        ),
        ("Capture rate", ours.capture_rate, theirs.capture_rate),
    ];
    let rows = rates.map(|(name, ours, theirs)| [name.into(), En.rate(ours), En.rate(theirs)]);
    let size = [
        "Mean capture".into(),
        En.mean(ours.mean_capture, 2),
        En.mean(theirs.mean_capture, 2),
    ];
    let ranges = rates.into_iter().flat_map(|(name, ours, theirs)| {
        [
            rate_range(format!("{name}, candidate"), ours, 0),
            rate_range(format!("{name}, baseline"), theirs, 1),
        ]
    });
    Section::new(
        "Behaviour side by side",
        Table::new(
            ["", "Candidate", "Baseline"],
            rows.into_iter().chain([size]),
        ),
    )
    .chart(Chart::Ranges {
        x_label: "Moves (%)".into(),
        rows: ranges.collect(),
        reference: None,
    })
    .remark(format!(
        "Moves per game: {}.",
        En.mean(result.mean_length, 1)
    ))
}
