//! Rows of estimates, each a dot on its interval.

use maud::{Markup, html};

use super::layout::{LINE_CHARS, PLOT_RIGHT, X_AXIS_HEIGHT, height_of, paragraph};
use crate::report::chart::{Range, RangeChart};
use crate::report::render::scale::Scale;
use crate::report::render::shorten::wrapped;
use crate::report::render::svg::{
    Anchor, Drawing, WIDTH, circle, horizontal_line, rounded, series_class, soft_label,
    vertical_line,
};
use crate::settings::Lang;

const MAX_ROWS: usize = 40;
/// There is no y axis to leave room for.
const PLOT_LEFT: f64 = 14.0;
/// A longer chart has its axis at the top too.
const ROWS_IN_VIEW: usize = 8;
const TOP_AXIS_HEIGHT: f64 = 44.0;
/// From the top of a row down to the baseline of its label.
const LABEL_DROP: f64 = 14.0;
/// From the bottom of a row's label down to its line.
const LINE_DROP: f64 = 9.0;
const VALUE_RISE: f64 = 11.0;
const ROW_GAP: f64 = 11.0;
const AXIS_GAP: f64 = 2.0;
const DOT_RADIUS: f64 = 4.5;
const REFERENCE_HALF_HEIGHT: f64 = 7.0;
const END_HALF_HEIGHT: f64 = 4.0;
const ARROW_HALF_HEIGHT: f64 = 5.0;
const ARROW_LENGTH: f64 = 9.0;

pub fn draw(chart: &RangeChart, lang: Lang) -> Drawing {
    let rows = &chart.rows[..chart.rows.len().min(MAX_ROWS)];
    let mut values = Vec::new();
    for Range { estimate, .. } in rows {
        values.extend([estimate.low, estimate.value, estimate.high]);
    }
    if let Some(reference) = chart.reference {
        values.push(reference);
    }
    let scale = Scale::new(&values, PLOT_LEFT, PLOT_RIGHT).in_lang(lang);
    let marked = chart.reference.filter(|&reference| reference != 0.0);
    let has_top_axis = rows.len() > ROWS_IN_VIEW;
    let top = if has_top_axis { TOP_AXIS_HEIGHT } else { 0.0 };
    let mut bottom = top;
    let mut drawn_rows = Vec::new();
    for row in rows {
        let room = LINE_CHARS.saturating_sub(row.text.chars().count());
        let name = wrapped(&row.label, room.max(LINE_CHARS / 2));
        let label_y = bottom + LABEL_DROP;
        let y = bottom + height_of(&name) + LINE_DROP;
        drawn_rows.push(html! {
            (paragraph(0.0, label_y, &name))
            (soft_label(WIDTH, y - VALUE_RISE, Anchor::End, &row.text))
            (horizontal_line("grid", y, scale.start, scale.end))
            (scale.tick_marks(y))
            @if let Some(reference) = marked { (reference_mark(scale.place(reference), y)) }
            (interval(row, y, &scale))
        });
        bottom = y + ROW_GAP;
    }
    bottom += AXIS_GAP;
    let content = html! {
        @if has_top_axis { (scale.top_axis(top - AXIS_GAP, &chart.x_label)) }
        (scale.x_axis(bottom, &chart.x_label))
        @for row in drawn_rows { (row) }
    };
    Drawing {
        height: bottom + X_AXIS_HEIGHT,
        content,
    }
}

fn reference_mark(x: f64, y: f64) -> Markup {
    vertical_line(
        "level",
        x,
        y - REFERENCE_HALF_HEIGHT,
        y + REFERENCE_HALF_HEIGHT,
    )
}

fn interval(row: &Range, y: f64, scale: &Scale) -> Markup {
    let estimate = row.estimate;
    let left = scale.place(estimate.low);
    let right = scale.place(estimate.high);
    html! {
        g class=(series_class(row.series)) {
            (horizontal_line("line", y, left, right))
            @if estimate.low.is_finite() { (end_mark(left, y)) }
            @else { (arrow(left, y, -ARROW_LENGTH)) }
            @if estimate.high.is_finite() { (end_mark(right, y)) }
            @else { (arrow(right, y, ARROW_LENGTH)) }
            (circle("solid", scale.place(estimate.value), y, DOT_RADIUS))
        }
    }
}

fn end_mark(x: f64, y: f64) -> Markup {
    vertical_line("line", x, y - END_HALF_HEIGHT, y + END_HALF_HEIGHT)
}

/// A negative `length` points left.
fn arrow(x: f64, y: f64, length: f64) -> Markup {
    let from_top = format!("M{} {}", rounded(x), rounded(y - ARROW_HALF_HEIGHT));
    let to_tip = format!("l{length} {ARROW_HALF_HEIGHT}");
    let to_bottom = format!("l{} {ARROW_HALF_HEIGHT}", -length);
    html! { path.solid d={ (from_top) (to_tip) (to_bottom) "z" } {} }
}
