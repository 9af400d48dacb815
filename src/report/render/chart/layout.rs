//! The room that every chart has.

use maud::{Markup, html};

use crate::report::render::svg::{Anchor, WIDTH, label};

pub const PLOT_LEFT: f64 = 44.0;
pub const PLOT_RIGHT: f64 = WIDTH - 14.0;
pub const PLOT_TOP: f64 = 26.0;
/// Below a plot, for its ticks and title.
pub const X_AXIS_HEIGHT: f64 = 44.0;
pub const LINE_HEIGHT: f64 = 16.0;
/// How many characters fit across a chart.
pub const LINE_CHARS: usize = 50;

/// The indices of at most `limit` out of `count` items, evenly spread.
pub fn thinned(count: usize, limit: usize) -> Vec<usize> {
    let stride = count.div_ceil(limit).max(1);
    (0..count).step_by(stride).collect()
}

/// Lines of text, one below the other. The first has its baseline at `y`.
pub fn paragraph(x: f64, y: f64, lines: &[String]) -> Markup {
    html! {
        @for (index, line) in lines.iter().enumerate() {
            (label(x, y + LINE_HEIGHT * index as f64, Anchor::Start, line))
        }
    }
}

pub fn height_of(lines: &[String]) -> f64 {
    LINE_HEIGHT * lines.len() as f64
}
