//! The report of a sweep.

use serde_json::Value;

use super::{notes, percents, rate_range};
use crate::arena::Setup;
use crate::report::Lang::En;
use crate::report::document::{Chart, Document, Section, Series, Table};
use crate::stats::Estimate;
use crate::study::sweep::{Cell, Grid};
use crate::text::plain;

pub fn page(setup: &Setup, grid: &Grid) -> Document {
    // In self-play the overall score is one half by definition, so the first player's is shown.
    let (score, what): (fn(&Cell) -> Estimate, _) = match &grid.opponent {
        Some(opponent) => (|cell| cell.score, format!("score against {opponent}")),
        None => (
            |cell| cell.south_score,
            "score of South in self-play".into(),
        ),
    };
    let mut ranked: Vec<&Cell> = grid.cells.iter().collect();
    ranked.sort_by(|a, b| score(a).value.total_cmp(&score(b).value));
    let [lowest, highest] = [ranked[0], ranked[ranked.len() - 1]]
        .map(|cell| format!("{} for {}", En.percent(score(cell).value), cell.player));

    let header = |columns: [&str; 3]| {
        grid.keys
            .iter()
            .cloned()
            .chain(columns.map(String::from))
            .collect::<Vec<_>>()
    };
    let rows = |figures: fn(&Cell) -> [String; 3]| {
        grid.cells.iter().map(move |cell| {
            cell.values
                .values()
                .map(plain)
                .chain(figures(cell))
                .collect::<Vec<_>>()
        })
    };
    let mut scores = Table::new(
        header(["Score", "As South", "As North"]),
        rows(|cell| [cell.score, cell.south_score, cell.north_score].map(|score| En.rate(score))),
    );
    if grid.opponent.is_none() {
        scores
            .rows
            .iter_mut()
            .chain([&mut scores.header])
            .for_each(|row| drop(row.remove(grid.keys.len())));
    }
    let rates = Table::new(
        header(["Extra turns", "Captures", "Moves per game"]),
        rows(|cell| {
            [
                En.rate(cell.rates.extra_turn_rate),
                En.rate(cell.rates.capture_rate),
                En.mean(cell.mean_length, 1),
            ]
        }),
    );
    Document {
        title: format!("Sweep of {}", grid.keys.join(" and ")),
        answer: match grid.cells.len() as u64 {
            1 => format!("In the one cell, the {what} is {lowest}."),
            cells => format!(
                "Over {} cells, the {what} ranges from {lowest} to {highest}.",
                En.count(cells)
            ),
        },
        notes: notes(setup, grid.reproducible, En),
        sections: vec![
            Section::new(format!("The {what}"), scores).chart(chart(grid, score)),
            Section::new("Behaviour", rates),
        ],
    }
}

fn chart(grid: &Grid, score: fn(&Cell) -> Estimate) -> Chart {
    let number = |cell: &Cell| cell.values.values().next().and_then(Value::as_f64);
    match &grid.keys[..] {
        [key] if grid.cells.len() > 1 && grid.cells.iter().all(|cell| number(cell).is_some()) => {
            let series = |name: &str, score: fn(&Cell) -> Estimate| {
                let mut points: Vec<_> = grid
                    .cells
                    .iter()
                    .filter_map(|cell| Some((number(cell)?, percents(score(cell)))))
                    .collect();
                points.sort_by(|a, b| a.0.total_cmp(&b.0));
                Series {
                    name: name.into(),
                    points,
                }
            };
            let mut all = vec![series("Both seats", score)];
            if grid.opponent.is_some() {
                all.extend([
                    series("As South", |cell| cell.south_score),
                    series("As North", |cell| cell.north_score),
                ]);
            }
            Chart::Curves {
                x_label: key.clone(),
                y_label: "Score (%, a draw is half)".into(),
                series: all,
                levels: vec![(String::new(), 50.0)],
                chosen: None,
            }
        }
        [first, others @ ..] if !others.is_empty() => heat(grid, first, others, score),
        _ => Chart::Ranges {
            x_label: "Score (%, a draw is half)".into(),
            rows: grid
                .cells
                .iter()
                .map(|cell| rate_range(&cell.player, score(cell), 0))
                .collect(),
            reference: Some(50.0),
        },
    }
}

/// The first key runs across, and the combinations of the others run down.
fn heat(grid: &Grid, first: &str, others: &[String], score: fn(&Cell) -> Estimate) -> Chart {
    let (mut columns, mut rows) = (serde_json::Map::new(), serde_json::Map::new());
    let index = |names: &mut serde_json::Map<String, Value>, name: String| {
        let next = names.len();
        names
            .entry(name)
            .or_insert(next.into())
            .as_u64()
            .unwrap_or(0) as usize
    };
    let row_name = |cell: &Cell| {
        others
            .iter()
            .map(|key| plain(&cell.values[key]))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let places: Vec<_> = grid
        .cells
        .iter()
        .map(|cell| {
            (
                index(&mut rows, row_name(cell)),
                index(&mut columns, plain(&cell.values[first])),
            )
        })
        .collect();
    let mut scores = vec![vec![None; columns.len()]; rows.len()];
    for (cell, (row, column)) in grid.cells.iter().zip(places) {
        scores[row][column] = Some(score(cell).value);
    }
    Chart::Heat {
        x_label: first.into(),
        y_label: others.join(", "),
        columns: columns.keys().cloned().collect(),
        rows: rows.keys().cloned().collect(),
        scores,
    }
}
