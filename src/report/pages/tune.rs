//! The reports of a tuning to a target, and of a design of levels.

use super::{ladder, notes, percents, rate_range};
use crate::report::Lang::En;
use crate::report::document::{Chart, Document, Section, Series, Table};
use crate::study::Seating;
use crate::study::cost::Cost;
use crate::study::levels::{Design, EVENNESS, Levels};
use crate::study::tune::{Outcome, Tuned, Tuning};

pub fn target(tuning: &Tuning, tuned: &Tuned) -> Document {
    let seat = match tuning.seating {
        Seating::Both => "over both seats".into(),
        seating => format!("as {}", seating.seats()[0]),
    };
    let scores = format!(
        "{} scores {} {seat} against {}",
        tuned.player,
        En.rate(tuned.score),
        tuning.opponent
    );
    let goal = format!(
        "{} ± {}",
        En.percent(tuning.goal.target),
        En.number(100.0 * tuning.goal.tolerance, 1)
    );
    let [lowest, highest] = tuned.reachable.map(|score| En.percent(score));
    let within_range = (tuned.reachable[0]..=tuned.reachable[1]).contains(&tuning.goal.target);
    let answer = match tuned.outcome {
        Outcome::Reached => format!("REACHED: {scores}, within the target of {goal}."),
        Outcome::Unconfirmed => {
            format!("NOT CONFIRMED: {scores}, an interval not wholly within {goal}.")
        }
        Outcome::OutOfReach if within_range => format!(
            "OUT OF REACH: scores from {lowest} to {highest} are reachable, but they jump past {goal}; vary a finer key, or add --opening-plies. The nearest, {scores}."
        ),
        Outcome::OutOfReach => format!(
            "OUT OF REACH: scores from {lowest} to {highest} are reachable, not {goal}; widen --vary. The nearest, {scores}."
        ),
    };
    let mut notes = notes(&tuning.setup, tuned.reproducible, En);
    notes.push(format!(
        "The score is that of one confirmation on {} fresh games, after a search of {}.",
        En.count(tuned.games),
        En.count(tuned.search_games)
    ));
    let rows = tuned.trials.iter().map(|trial| {
        [
            trial.player.clone(),
            En.count(trial.games),
            En.rate(trial.score),
        ]
    });
    let search = Section::new("The search", Table::new(["Player", "Games", "Score"], rows))
        .chart(search_chart(tuning, tuned));
    Document {
        title: "Tuning to a target".into(),
        answer,
        notes,
        sections: vec![search, costs(&tuned.costs)],
    }
}

fn search_chart(tuning: &Tuning, tuned: &Tuned) -> Chart {
    let (target, y_label) = (
        100.0 * tuning.goal.target,
        "Score (%, a draw is half)".to_owned(),
    );
    let Some(fine) = &tuning.space.fine else {
        let rows = tuned.trials.iter().map(|trial| {
            rate_range(
                &trial.player,
                trial.score,
                (trial.player == tuned.player).into(),
            )
        });
        return Chart::Ranges {
            x_label: y_label,
            rows: rows.collect(),
            reference: Some(target),
        };
    };
    let points = tuned
        .trials
        .iter()
        .filter_map(|trial| Some((trial.place?, percents(trial.score))))
        .collect();
    let chosen = tuned
        .trials
        .iter()
        .find(|trial| trial.player == tuned.player)
        .and_then(|trial| trial.place)
        .map(|place| (place, 100.0 * tuned.score.value));
    Chart::Curves {
        x_label: fine.key.clone(),
        y_label,
        series: vec![Series {
            name: String::new(),
            points,
        }],
        levels: vec![("target".into(), target)],
        chosen,
    }
}

pub fn levels(design: &Design, levels: &Levels) -> Document {
    let answer = format!(
        "{}: {} levels from {} to {} are {} Elo apart on average, and the least even step is {} off that, where {:.0} % is allowed.",
        if levels.success { "EVEN" } else { "NOT EVEN" },
        design.levels,
        design.ends[0],
        design.ends[1],
        En.number(levels.mean_step, 0),
        En.percent(levels.worst_deviation),
        100.0 * EVENNESS
    );
    let mut notes = notes(&design.setup, levels.reproducible, En);
    notes.push(format!(
        "The ratings are those of one confirmation on {} fresh games.",
        En.count(levels.ladder.games)
    ));
    let mut sections = ladder::sections(&levels.ladder, &levels.steps);
    let by_seat = sections.pop().map(Section::files_only);
    sections.extend([
        ladder::cross_table("Cross table from the start position", &levels.from_start),
        costs(&levels.costs),
    ]);
    sections.extend(by_seat.into_iter().chain([
        ladder::by_seat("Scores by seat from the start position", &levels.from_start).files_only(),
    ]));
    Document {
        title: "Design of even levels".into(),
        answer,
        notes,
        sections,
    }
}

fn costs(costs: &[Cost]) -> Section {
    let rows = costs.iter().map(|cost| {
        [
            cost.player.clone(),
            En.count(cost.median_positions),
            En.count(cost.worst_positions),
        ]
    });
    Section::new(
        "Cost in a browser: positions per move",
        Table::new(["Player", "Median", "Worst"], rows),
    )
    .remark("As a plain alpha-beta visits them, on a sample of each level's own games.")
}
