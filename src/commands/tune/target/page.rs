//! The report on a tuning to a target.

use super::result::{Outcome, Tuned};
use crate::commands::export::with_players;
use crate::commands::level_audit::page::{narrowness, spaced};
use crate::commands::tune::audits;
use crate::commands::tune::settings::{Aim, TRIALS, TargetCommand};
use crate::commands::{browser_cost, habits};
use crate::error::Result;
use crate::job::PageContext;
use crate::report::notes::standard_notes;
use crate::report::rates::{SCORE_AXIS, percents, rate_range};
use crate::report::{
    Chart, Content, CurveChart, CurvePoint, Document, Point, RangeChart, ReferenceLine, Section,
    Series, Table, evidence,
};
use crate::settings::Lang::En;
use crate::settings::Seating;

pub fn content(tuning: &TargetCommand, tuned: &Tuned, context: &PageContext) -> Result<Content> {
    let players = [("tuned".to_owned(), &tuned.players[0])];
    let content = with_players(target(tuning, tuned), &players, context)?;
    Ok(content.with_file(TRIALS, context.table("/trials", &[])))
}

fn target(tuning: &TargetCommand, tuned: &Tuned) -> Document {
    let mut notes = standard_notes(&tuning.setup, tuned.reproducible, En);
    notes.push(format!(
        "The result comes from {} fresh games. The search before them took {} games.",
        En.count(tuned.games),
        En.count(tuned.search_games)
    ));
    if tuned.outcome != Outcome::Undecided {
        notes.extend(evidence::discount(&tuned.evidence, &tuning.setup));
    }
    Document {
        title: "Tuning to a target".into(),
        answer: target_answer(tuning, tuned),
        notes,
        sections: vec![
            search(tuning, tuned),
            rote_trials(tuned),
            habits::of_players(&tuned.habits),
            audits::section(&tuned.audits),
            browser_cost::section(&tuned.costs),
        ],
        lang: En,
    }
}

fn target_answer(tuning: &TargetCommand, tuned: &Tuned) -> String {
    let seat = match tuning.seating {
        Seating::Both => "over both seats".into(),
        seating => format!("as {}", seating.seats()[0]),
    };
    let [player, opponent] = [tuned.player.clone(), tuning.opponent.to_string()];
    let figure = En.rate(tuned.aimed_figure());
    let (result, figures) = match tuned.aim {
        Aim::Score => (
            format!("{player} scores {figure} {seat} against {opponent}"),
            "scores",
        ),
        Aim::OpponentWins => (
            format!("{opponent} wins {figure} against {player} {seat}"),
            "shares of wins",
        ),
    };

    let tolerance = En.number(100.0 * tuning.goal.tolerance, 1);
    let goal = format!("{} ± {tolerance}", En.percent(tuning.goal.target));

    let [lowest, highest] = tuned.reachable;
    let is_within_range = (lowest..=highest).contains(&tuning.goal.target);
    let reachable = format!(
        "{figures} from {} to {} are reachable",
        En.percent(lowest),
        En.percent(highest)
    );

    match tuned.outcome {
        Outcome::Reached => {
            let by_rote = by_rote(tuning, tuned);
            format!("REACHED: {result}, within the target of {goal}.{by_rote}")
        }
        Outcome::BeatenByRote => format!(
            "BEATEN BY ROTE: {result}.{} No listed setting that reaches {goal} does better; list \
             deeper ones, which leave room for more noise.",
            by_rote(tuning, tuned)
        ),
        Outcome::Unconfirmed => {
            format!("NOT CONFIRMED: {result}. That interval is not wholly within {goal}.")
        }
        Outcome::Undecided => {
            let cause = evidence::discount(&tuned.evidence, &tuning.setup).unwrap_or_default();
            format!("UNDECIDED: {result}, which cannot settle the target of {goal}. {cause}")
        }
        Outcome::OutOfReach if is_within_range => format!(
            "OUT OF REACH: {reachable}, but they jump past {goal}; \
             vary a finer key, or add --opening-plies. The nearest, {result}."
        ),
        Outcome::OutOfReach => {
            let mut remedy = "widen --vary".to_owned();
            if tuning.player.is_casual() {
                remedy += ", or for more strength try --player casual:depth=4,best=2";
            }
            format!("OUT OF REACH: {reachable}, not {goal}; {remedy}. The nearest, {result}.")
        }
    }
}

/// A further sentence, if there is a limit.
fn by_rote(tuning: &TargetCommand, tuned: &Tuned) -> String {
    let trial = tuned
        .rote_trials
        .iter()
        .find(|it| it.player == tuned.player);
    let Some((trial, limit)) = trial.zip(tuning.max_rote) else {
        return String::new();
    };
    let audit = tuned.audits.last().and_then(|after| after.audit.as_ref());
    format!(
        " The best rote line found wins {}, and the limit is {}.{}",
        En.rate(trial.win_rate),
        En.percent(limit),
        audit.map(narrowness).unwrap_or_default()
    )
}

fn rote_trials(tuned: &Tuned) -> Section {
    let mut table = Table::new(["Player", "The person", "The best line found", "Wins"]);
    for trial in &tuned.rote_trials {
        table.add_row([
            trial.player.clone(),
            trial.seat.map(|seat| seat.to_string()).unwrap_or_default(),
            spaced(&trial.pits),
            En.rate(trial.win_rate),
        ]);
    }
    Section::new("Settings that reach the target", table)
}

fn search(tuning: &TargetCommand, tuned: &Tuned) -> Section {
    let (heading, axis) = match tuned.aim {
        Aim::Score => ("Score", SCORE_AXIS),
        Aim::OpponentWins => ("The opponent wins", "Games that the opponent wins (%)"),
    };
    let mut table = Table::new(["Player", "Games", heading]);
    for trial in &tuned.trials {
        table.add_row([
            trial.player.clone(),
            En.count(trial.games),
            En.rate(trial.aimed_figure),
        ]);
    }
    let target_percent = 100.0 * tuning.goal.target;
    let chart = match &tuning.space.fine {
        Some(fine) => Chart::Curves(search_curve(tuned, &fine.key, axis, target_percent)),
        None => Chart::Ranges(search_ranges(tuned, axis, target_percent)),
    };
    Section::new("The search", table).chart(chart)
}

fn search_ranges(tuned: &Tuned, axis: &str, target_percent: f64) -> RangeChart {
    let mut rows = Vec::new();
    for trial in &tuned.trials {
        let is_chosen = trial.player == tuned.player;
        rows.push(rate_range(
            &trial.player,
            trial.aimed_figure,
            usize::from(is_chosen),
            En,
        ));
    }
    RangeChart {
        x_label: axis.into(),
        rows,
        reference: Some(target_percent),
    }
}

fn search_curve(tuned: &Tuned, key: &str, axis: &str, target_percent: f64) -> CurveChart {
    let mut points = Vec::new();
    for trial in &tuned.trials {
        if let Some(x) = trial.place {
            points.push(CurvePoint {
                x,
                y: percents(trial.aimed_figure),
            });
        }
    }
    CurveChart {
        x_label: key.into(),
        y_label: axis.into(),
        series: vec![Series {
            name: String::new(),
            points,
        }],
        levels: vec![ReferenceLine::new("target", target_percent)],
        chosen: chosen_point(tuned),
    }
}

/// At the confirmation's score, which may lie off the search's curve.
fn chosen_point(tuned: &Tuned) -> Option<Point> {
    let trial = tuned
        .trials
        .iter()
        .find(|trial| trial.player == tuned.player)?;
    Some(Point {
        x: trial.place?,
        y: 100.0 * tuned.aimed_figure().value,
    })
}
