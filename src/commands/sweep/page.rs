//! The report of a sweep.

use std::collections::HashMap;

use super::grid::{Cell, Grid};
use super::settings::CELLS;
use crate::arena::Setup;
use crate::job::PageContext;
use crate::job::headline::checked;
use crate::report::depths::mean_depths;
use crate::report::moves::signed;
use crate::report::notes::standard_notes;
use crate::report::rates::{EVEN_SCORE_PERCENT, SCORE_AXIS, percents, rate_range};
use crate::report::{
    Chart, Content, CurveChart, CurvePoint, Document, HeatMap, RangeChart, ReferenceLine, Section,
    Series, Table, evidence,
};
use crate::settings::Lang::En;
use crate::stats::Estimate;
use crate::stats::move_figures::MOVE_FIGURES;
use crate::text::plain;

pub fn content(setup: &Setup, grid: &Grid, context: &PageContext) -> Content {
    checked(page(setup, grid), context).with_file(CELLS, context.table("/cells", &[]))
}

fn page(setup: &Setup, grid: &Grid) -> Document {
    let title = format!("The {}", main_score_name(grid));
    let scores = Section::new(title, score_table(grid)).chart(score_chart(grid));
    let mut notes = standard_notes(setup, grid.reproducible, En);
    let answer = if grid.shortfall().is_some() {
        let cause = evidence::discount(&grid.cells[0].evidence, setup);
        format!(
            "UNDECIDED: no cell has enough evidence. {}",
            cause.unwrap_or_default()
        )
    } else {
        let cells = grid
            .cells
            .iter()
            .map(|cell| (cell.label.clone(), &cell.evidence));
        notes.extend(evidence::discounted_rows(cells, setup));
        answer(grid)
    };
    Document {
        title: format!("Sweep of {}", grid.keys.join(" and ")),
        answer,
        notes,
        sections: vec![
            scores,
            Section::new("Behaviour", move_table(grid)),
            mean_depths(grid.cells.iter().map(|it| (&it.label, &it.mean_depths))),
        ],
        lang: En,
    }
}

/// In self-play the overall score is one half by definition, so the first player's is shown.
fn main_score(grid: &Grid, cell: &Cell) -> Estimate {
    match grid.opponent {
        Some(_) => cell.score,
        None => cell.south_score,
    }
}

fn main_score_name(grid: &Grid) -> String {
    match &grid.opponent {
        Some(opponent) => format!("score against {opponent}"),
        None => "score of South in self-play".into(),
    }
}

fn answer(grid: &Grid) -> String {
    let score = |cell: &Cell| main_score(grid, cell).value;
    let describe = |cell: &Cell| format!("{} for {}", En.percent(score(cell)), cell.label);
    let mut ranked: Vec<&Cell> = grid.cells.iter().collect();
    ranked.retain(|cell| !cell.undecided);
    let kind = if ranked.len() < grid.cells.len() {
        " with evidence"
    } else {
        ""
    };
    ranked.sort_by(|a, b| score(a).total_cmp(&score(b)));

    let name = main_score_name(grid);
    let lowest = describe(ranked[0]);
    if ranked.len() == 1 {
        return format!("In the one cell{kind}, the {name} is {lowest}.");
    }
    let highest = describe(ranked[ranked.len() - 1]);
    let cells = En.count(ranked.len() as u64);
    format!("Over {cells} cells{kind}, the {name} ranges from {lowest} to {highest}.")
}

/// The start of a cell's row in either table.
fn varied_values(cell: &Cell) -> Vec<String> {
    cell.values.values().map(plain).collect()
}

fn score_table(grid: &Grid) -> Table {
    let has_opponent = grid.opponent.is_some();
    let mut header = grid.keys.clone();
    if has_opponent {
        header.push("Score".into());
    }
    header.push("As South".into());
    header.push("As North".into());
    let varies_rules = grid.cells[0].draw_rate.is_some();
    if varies_rules {
        header.extend(["Draws", "South's perfect margin"].map(String::from));
    }

    let mut table = Table::new(header);
    for cell in grid.cells.iter() {
        let mut row = varied_values(cell);
        if has_opponent {
            row.push(En.rate(cell.score));
        }
        row.push(En.rate(cell.south_score));
        row.push(En.rate(cell.north_score));
        if let Some(draw_rate) = cell.draw_rate {
            row.push(En.rate(draw_rate));
            row.push(cell.perfect_margin.map(signed).unwrap_or_default());
        }
        table.add_row(row);
    }
    table
}

fn move_table(grid: &Grid) -> Table {
    let mut header = grid.keys.clone();
    let mut shown_figures = Vec::new();
    for figure in &MOVE_FIGURES {
        if let Some(heading) = figure.sweep_heading {
            header.push(heading.into());
            shown_figures.push(figure);
        }
    }
    header.push("Moves per game".into());

    let mut table = Table::new(header);
    for cell in grid.cells.iter() {
        let mut row = varied_values(cell);
        for figure in &shown_figures {
            row.push(En.figure(figure.kind, cell.rates.get(figure)));
        }
        row.push(En.mean(cell.mean_length, 1));
        table.add_row(row);
    }
    table
}

fn score_chart(grid: &Grid) -> Chart {
    let is_numeric = grid.cells.iter().all(|cell| first_value(cell).is_some());
    match &grid.keys[..] {
        [key] if is_numeric && grid.cells.len() > 1 => Chart::Curves(curves(grid, key)),
        [first, others @ ..] if !others.is_empty() => Chart::Heat(heat_map(grid, first, others)),
        _ => Chart::Ranges(ranges(grid)),
    }
}

/// The value of the first key, if it is a number.
fn first_value(cell: &Cell) -> Option<f64> {
    cell.values.values().next()?.as_f64()
}

fn curves(grid: &Grid, key: &str) -> CurveChart {
    let mut series = vec![score_series(grid, "Both seats", |cell| {
        main_score(grid, cell)
    })];
    if grid.opponent.is_some() {
        series.push(score_series(grid, "As South", |cell| cell.south_score));
        series.push(score_series(grid, "As North", |cell| cell.north_score));
    }
    CurveChart {
        x_label: key.into(),
        y_label: SCORE_AXIS.into(),
        series,
        levels: vec![ReferenceLine::new("", EVEN_SCORE_PERCENT)],
        chosen: None,
    }
}

fn score_series(grid: &Grid, name: &str, score: impl Fn(&Cell) -> Estimate) -> Series {
    let mut points = Vec::new();
    for cell in grid.cells.iter() {
        if let Some(x) = first_value(cell) {
            points.push(CurvePoint {
                x,
                y: percents(score(cell)),
            });
        }
    }
    points.sort_by(|a, b| a.x.total_cmp(&b.x));
    Series {
        name: name.into(),
        points,
    }
}

fn ranges(grid: &Grid) -> RangeChart {
    let range = |cell: &Cell| rate_range(&cell.label, main_score(grid, cell), 0, En);
    RangeChart {
        x_label: SCORE_AXIS.into(),
        rows: grid.cells.iter().map(range).collect(),
        reference: Some(EVEN_SCORE_PERCENT),
    }
}

/// The first key runs across, and the combinations of the others run down.
fn heat_map(grid: &Grid, first_key: &str, other_keys: &[String]) -> HeatMap {
    let column_name = |cell: &Cell| plain(&cell.values[first_key]);
    let row_name = |cell: &Cell| {
        let values: Vec<String> = other_keys
            .iter()
            .map(|key| plain(&cell.values[key]))
            .collect();
        values.join(", ")
    };
    let columns = HeatAxis::of(grid.cells.iter().map(column_name));
    let rows = HeatAxis::of(grid.cells.iter().map(row_name));

    let mut scores = vec![vec![None; columns.names.len()]; rows.names.len()];
    for cell in grid.cells.iter() {
        let row = rows.places[&row_name(cell)];
        let column = columns.places[&column_name(cell)];
        scores[row][column] = Some(main_score(grid, cell).value);
    }
    HeatMap {
        x_label: first_key.into(),
        y_label: other_keys.join(", "),
        columns: columns.names,
        rows: rows.names,
        scores,
    }
}

/// Each name once, in the order of first appearance.
#[derive(Default)]
struct HeatAxis {
    names: Vec<String>,
    places: HashMap<String, usize>,
}

impl HeatAxis {
    fn of(names: impl Iterator<Item = String>) -> Self {
        let mut axis = Self::default();
        for name in names {
            if !axis.places.contains_key(&name) {
                axis.places.insert(name.clone(), axis.names.len());
                axis.names.push(name);
            }
        }
        axis
    }
}
