//! The four kinds of chart, as SVG.

use maud::{Markup, html};

use super::plot::{Scale, WIDTH, at, frame, label, line};
use crate::report::document::{Chart, Range, Series};

const LEFT: f64 = 44.0;
const RIGHT: f64 = WIDTH - 14.0;
/// Below a plot, for its ticks and title.
const FOOT: f64 = 44.0;
const MAX_RANGES: usize = 40;
const MAX_POINTS: usize = 200;
const MAX_HEAT_SIDE: usize = 32;

pub fn shortened(text: &str, length: usize) -> String {
    if text.chars().count() <= length {
        text.into()
    } else {
        text.chars()
            .take(length.saturating_sub(1))
            .chain(['…'])
            .collect()
    }
}

/// At most `limit` of the items, evenly spread, with their indices.
fn thinned<T>(items: &[T], limit: usize) -> impl Iterator<Item = (usize, &T)> + Clone {
    items
        .iter()
        .enumerate()
        .step_by(items.len().div_ceil(limit).max(1))
}

pub fn draw(chart: &Chart, title: &str) -> Markup {
    let (height, content) = match chart {
        Chart::Bars {
            x_label,
            y_label,
            bars,
        } => histogram(x_label, y_label, bars),
        Chart::Ranges {
            x_label,
            rows,
            reference,
        } => ranges(x_label, &rows[..rows.len().min(MAX_RANGES)], *reference),
        Chart::Curves {
            x_label,
            y_label,
            series,
            levels,
            chosen,
        } => curves([x_label, y_label], series, levels, *chosen),
        Chart::Heat {
            x_label,
            y_label,
            columns,
            rows,
            scores,
        } => heat([x_label, y_label], columns, rows, scores),
    };
    frame(height, title, &content)
}

fn histogram(x_label: &str, y_label: &str, bars: &[(f64, f64)]) -> (f64, Markup) {
    let gap = bars
        .array_windows()
        .map(|[left, right]| right.0 - left.0)
        .reduce(f64::min)
        .unwrap_or(1.0);
    let x = Scale::new(
        bars.iter()
            .flat_map(|(value, _)| [value - gap / 2.0, value + gap / 2.0]),
        LEFT,
        RIGHT,
    )
    .with_least_step(gap);
    let y = Scale::new(
        bars.iter().map(|(_, height)| *height).chain([0.0]),
        190.0,
        26.0,
    );
    let content = html! {
        (y.y_axis(LEFT, RIGHT, y_label))
        (x.x_axis(y.start, y.start, x_label))
        g.s0.solid {
            @for &(value, height) in bars {
                @let (left, right, top) = (x.of(value - 0.42 * gap), x.of(value + 0.42 * gap), y.of(height).min(y.start - f64::from(height > 0.0)));
                rect x=(at(left)) y=(at(top)) width=(at(right - left)) height=(at(y.start - top)) {}
            }
        }
    };
    (y.start + FOOT, content)
}

fn ranges(x_label: &str, rows: &[Range], reference: Option<f64>) -> (f64, Markup) {
    const ROW: f64 = 36.0;
    let ends = rows
        .iter()
        .flat_map(|row| [row.estimate.low, row.estimate.value, row.estimate.high]);
    let (x, bottom) = (
        Scale::new(ends.chain(reference), 14.0, RIGHT),
        ROW * rows.len() as f64 + 2.0,
    );
    let content = html! {
        (x.x_axis(bottom, bottom, x_label))
        @for (index, Range { label: name, text, estimate, series }) in rows.iter().enumerate() {
            @let y = ROW * index as f64 + 25.0;
            (label(0.0, y - 11.0, "start", None, &shortened(name, 50usize.saturating_sub(text.chars().count()))))
            (label(WIDTH, y - 11.0, "end", Some("soft"), text))
            (line("grid", (x.start, y), (x.end, y)))
            @if let Some(value) = reference.filter(|value| *value != 0.0) { (line("level", (x.of(value), y - 7.0), (x.of(value), y + 7.0))) }
            g class={ "s" (series % 4) } {
                (line("line", (x.of(estimate.low), y), (x.of(estimate.high), y)))
                @for (end, direction) in [(estimate.low, -1.0), (estimate.high, 1.0)] {
                    @if end.is_finite() { (line("line", (x.of(end), y - 4.0), (x.of(end), y + 4.0))) }
                    @else { path.solid d={ "M" (at(x.of(end))) " " (at(y - 5.0)) "l" (9.0 * direction) " 5l" (-9.0 * direction) " 5z" } {} }
                }
                circle.solid cx=(at(x.of(estimate.value))) cy=(at(y)) r="4.5" {}
            }
        }
    };
    (bottom + FOOT, content)
}

fn curves(
    [x_label, y_label]: [&str; 2],
    series: &[Series],
    levels: &[(String, f64)],
    chosen: Option<(f64, f64)>,
) -> (f64, Markup) {
    let points = || series.iter().flat_map(|series| &series.points);
    let whole = points().all(|(x, _)| x.fract() == 0.0);
    let x = Scale::new(points().map(|(x, _)| *x), LEFT, RIGHT).with_least_step(f64::from(whole));
    let heights = points()
        .flat_map(|(_, y)| [y.low, y.high])
        .chain(levels.iter().map(|(_, level)| *level))
        .chain(chosen.map(|(_, y)| y));
    let y = Scale::new(heights, 220.0, 26.0);
    let path = |points: &mut dyn Iterator<Item = (f64, f64)>| {
        points
            .map(|(across, up)| format!("{},{}", at(x.of(across)), at(y.of(up))))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let legend_rows = if series.len() > 1 {
        series.len().div_ceil(2)
    } else {
        0
    };
    let content = html! {
        (y.y_axis(LEFT, RIGHT, y_label))
        (x.x_axis(y.start, y.start, &shortened(x_label, 50)))
        @for (index, series) in series.iter().enumerate() {
            @let shown: Vec<_> = thinned(&series.points, MAX_POINTS).map(|(_, point)| *point).chain(series.points.last().copied()).collect();
            g class={ "s" (index % 4) } {
                polygon.band points=(path(&mut shown.iter().map(|(x, y)| (*x, y.high)).chain(shown.iter().rev().map(|(x, y)| (*x, y.low))))) {}
                polyline.line points=(path(&mut shown.iter().map(|(x, y)| (*x, y.value)))) {}
                @if shown.len() <= 25 { @for (across, up) in &shown { circle.solid cx=(at(x.of(*across))) cy=(at(y.of(up.value))) r="2.5" {} } }
                @if legend_rows > 0 {
                    @let (left, height) = (LEFT + 175.0 * (index % 2) as f64, y.start + FOOT + 10.0 + 18.0 * (index / 2) as f64);
                    polyline.line points={ (left) "," (height) " " (left + 24.0) "," (height) } {}
                    (label(left + 30.0, height + 4.0, "start", None, &shortened(&series.name, 20)))
                }
            }
        }
        @for (name, level) in levels {
            (line("level", (LEFT, y.of(*level)), (RIGHT, y.of(*level))))
            (label(LEFT + 4.0, y.of(*level) - 5.0, "start", Some("soft"), name))
        }
        @if let Some((across, up)) = chosen {
            circle.ring cx=(at(x.of(across))) cy=(at(y.of(up))) r="7" {}
            @let side = if x.of(across) > WIDTH - 90.0 { -1.0 } else { 1.0 };
            (label(x.of(across) + 10.0 * side, y.of(up) - 10.0, if side > 0.0 { "start" } else { "end" }, None, "chosen"))
        }
    };
    (y.start + FOOT + 20.0 * legend_rows as f64, content)
}

fn heat(
    [x_label, y_label]: [&str; 2],
    columns: &[String],
    rows: &[String],
    scores: &[Vec<Option<f64>>],
) -> (f64, Markup) {
    let (columns, rows) = (
        thinned(columns, MAX_HEAT_SIDE),
        thinned(rows, MAX_HEAT_SIDE),
    );
    let (column_count, row_count) = (columns.clone().count() as f64, rows.clone().count() as f64);
    let longest = |names: &mut dyn Iterator<Item = (usize, &String)>, cap: usize| {
        names
            .map(|(_, name)| name.chars().count().min(cap))
            .max()
            .unwrap_or(1) as f64
    };
    let (left, top) = (14.0 + 7.5 * longest(&mut rows.clone(), 18), 24.0);
    let (width, height) = ((RIGHT - left) / column_count, (260.0 / row_count).min(34.0));
    let bottom = top + height * row_count;
    let (column_stride, row_stride) = (
        ((8.0 + 7.5 * longest(&mut columns.clone(), 7)) / width).ceil() as usize,
        (15.0 / height).ceil() as usize,
    );
    let reach = scores
        .iter()
        .flatten()
        .flatten()
        .map(|score| (score - 0.5).abs())
        .fold(0.05, f64::max);
    let tile = |x: f64, y: f64, width: f64, height: f64, score: f64| {
        html! {
            rect class=(if score >= 0.5 { "solid s0" } else { "solid s1" }) x=(at(x)) y=(at(y)) width=(at(width)) height=(at(height)) opacity=(format!("{:.2}", 0.04 + 0.56 * (score - 0.5).abs() / reach)) {}
        }
    };
    let content = html! {
        (label(0.0, 14.0, "start", Some("soft"), &shortened(y_label, 50)))
        @for (down, (row, name)) in rows.enumerate() {
            @let y = top + height * down as f64;
            @if down % row_stride == 0 { (label(left - 6.0, y + height / 2.0 + 4.0, "end", Some("soft"), &shortened(name, 18))) }
            @for (across, (column, _)) in columns.clone().enumerate() {
                @if let Some(score) = scores[row][column] {
                    @let x = left + width * across as f64;
                    (tile(x, y, width - 1.0, height - 1.0, score))
                    @if width >= 24.0 && height >= 16.0 { (label(x + width / 2.0, y + height / 2.0 + 4.0, "middle", None, &format!("{:.0}", 100.0 * score))) }
                }
            }
        }
        @for (across, (_, name)) in columns.enumerate().step_by(column_stride) { (label(left + width * (across as f64 + 0.5), bottom + 16.0, "middle", Some("soft"), &shortened(name, 7))) }
        (label(left.midpoint(RIGHT), bottom + 34.0, "middle", Some("soft"), &shortened(x_label, 36)))
        (label(144.0, bottom + 58.0, "end", Some("soft"), &format!("Score {:.0} %", 100.0 * (0.5 - reach))))
        @for step in 0..9 { (tile(150.0 + 15.0 * f64::from(step), bottom + 47.0, 15.0, 13.0, 0.5 + reach * (f64::from(step) / 4.0 - 1.0))) }
        (label(291.0, bottom + 58.0, "start", Some("soft"), &format!("{:.0} %", 100.0 * (0.5 + reach))))
    };
    (bottom + 66.0, content)
}
