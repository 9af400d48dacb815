//! The report of a round robin.

use super::notes;
use crate::arena::Setup;
use crate::report::Lang::En;
use crate::report::document::{Chart, Document, Range, Section, Table};
use crate::stats::elo::Elo;
use crate::study::ladder::{Ladder, Pairing, Step};

pub fn page(setup: &Setup, ladder: &Ladder) -> Document {
    let mut sizes: Vec<Elo> = ladder.steps.iter().map(|step| step.elo).collect();
    sizes.sort_by(|a, b| a.range().value.total_cmp(&b.range().value));
    let brief = |elo| match elo {
        Elo::Estimate(estimate) => En.number(estimate.value, 0),
        bound => En.elo(bound),
    };
    let (weakest, strongest) = (
        &ladder.steps[0].from,
        &ladder.steps[ladder.steps.len() - 1].to,
    );
    let steps = match &ladder.steps[..] {
        [only] => format!("the step in Elo is {}", En.elo(only.elo)),
        _ => format!(
            "the steps range from {} to {} Elo",
            brief(sizes[0]),
            brief(sizes[sizes.len() - 1])
        ),
    };
    Document {
        title: "Ladder".into(),
        answer: format!(
            "In {} games, {weakest} is the weakest and {strongest} the strongest; {steps}.",
            En.count(ladder.games)
        ),
        notes: notes(setup, ladder.reproducible, En),
        sections: sections(ladder, &ladder.steps),
    }
}

pub(super) fn sections(ladder: &Ladder, steps: &[Step]) -> Vec<Section> {
    let rows = ladder.ratings.iter().map(|rung| Range {
        label: rung.player.clone(),
        text: En.number(rung.elo.range().value, 0),
        estimate: rung.elo.range(),
        series: 0,
    });
    let ratings = Section::new(
        "Ratings",
        Table::new(
            ["Player", "Elo"],
            numbered(ladder)
                .zip(&ladder.ratings)
                .map(|(name, rung)| [name, En.elo(rung.elo)]),
        ),
    )
    .chart(Chart::Ranges {
        x_label: "Elo above the first player".into(),
        rows: rows.collect(),
        reference: None,
    });
    let steps = Section::new(
        "Steps",
        Table::new(
            ["From", "To", "Elo"],
            steps
                .iter()
                .map(|step| [step.from.clone(), step.to.clone(), En.elo(step.elo)]),
        ),
    );

    let each_once =
        |pairing: &&Pairing| place(ladder, &pairing.player) > place(ladder, &pairing.opponent);
    let misfits = ladder
        .cross_table
        .iter()
        .filter(each_once)
        .filter(|pairing| pairing.unexplained);
    let misfits = misfits.map(|pairing| {
        [
            pairing.player.clone(),
            pairing.opponent.clone(),
            En.rate(pairing.score),
            En.percent(pairing.predicted_score),
        ]
    });
    let misfits = Section::new(
        "Results that one rating scale does not explain",
        Table::new(["Player", "Opponent", "Score", "Ratings predict"], misfits),
    );
    vec![
        ratings,
        steps,
        cross_table("Cross table: the row's score against the column", ladder),
        misfits,
        by_seat("Scores by seat", ladder),
    ]
}

pub(super) fn cross_table(title: &str, ladder: &Ladder) -> Section {
    let count = ladder.ratings.len();
    let mut scores = vec![vec![None; count]; count];
    for pairing in &ladder.cross_table {
        scores[place(ladder, &pairing.player)][place(ladder, &pairing.opponent)] =
            Some(pairing.score.value);
    }
    let numbers: Vec<String> = (1..=count).map(|number| number.to_string()).collect();
    let rows = numbered(ladder).zip(&scores).map(|(name, scores)| {
        [name]
            .into_iter()
            .chain(
                scores
                    .iter()
                    .map(|score| score.map_or(String::new(), |score| En.percent(score))),
            )
            .collect::<Vec<_>>()
    });
    let table = Table::new([String::new()].into_iter().chain(numbers.clone()), rows);
    Section::new(title, table).chart(Chart::Heat {
        x_label: "Opponent".into(),
        y_label: "Player's score (%)".into(),
        columns: numbers,
        rows: numbered(ladder).collect(),
        scores,
    })
}

pub(super) fn by_seat(title: &str, ladder: &Ladder) -> Section {
    let each_once = ladder
        .cross_table
        .iter()
        .filter(|pairing| place(ladder, &pairing.player) > place(ladder, &pairing.opponent));
    let rows = each_once.map(|pairing| {
        [
            pairing.player.clone(),
            pairing.opponent.clone(),
            En.rate(pairing.south_score),
            En.rate(pairing.north_score),
        ]
    });
    Section::new(
        title,
        Table::new(["Player", "Opponent", "As South", "As North"], rows),
    )
}

fn numbered(ladder: &Ladder) -> impl Iterator<Item = String> {
    (1..)
        .zip(&ladder.ratings)
        .map(|(number, rung)| format!("{number} {}", rung.player))
}

fn place(ladder: &Ladder, player: &str) -> usize {
    ladder
        .ratings
        .iter()
        .position(|rung| rung.player == player)
        .unwrap_or(0)
}
