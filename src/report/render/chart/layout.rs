//! The room that every chart has.

use crate::report::render::svg::WIDTH;

pub const PLOT_LEFT: f64 = 44.0;
pub const PLOT_RIGHT: f64 = WIDTH - 14.0;
pub const PLOT_TOP: f64 = 26.0;
/// Below a plot, for its ticks and title.
pub const X_AXIS_HEIGHT: f64 = 44.0;
/// How many characters fit across a chart.
pub const LINE_CHARS: usize = 50;

/// The indices of at most `limit` out of `count` items, evenly spread.
pub fn thinned(count: usize, limit: usize) -> Vec<usize> {
    let stride = count.div_ceil(limit).max(1);
    (0..count).step_by(stride).collect()
}
