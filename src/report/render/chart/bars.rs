//! A histogram.

use maud::{Markup, html};

use super::layout::{PLOT_LEFT, PLOT_RIGHT, PLOT_TOP, X_AXIS_HEIGHT};
use crate::report::chart::{BarChart, Point};
use crate::report::render::scale::Scale;
use crate::report::render::svg::{Drawing, rounded};

const PLOT_BOTTOM: f64 = 190.0;
/// As a share of the spacing of the bars.
const HALF_BAR_WIDTH: f64 = 0.42;
/// Keeps a rare value visible.
const MIN_BAR_HEIGHT: f64 = 1.0;

pub fn draw(chart: &BarChart) -> Drawing {
    let gaps = chart
        .bars
        .array_windows()
        .map(|[left, right]| right.x - left.x);
    let spacing = gaps.reduce(f64::min).unwrap_or(1.0);

    let mut edges = Vec::new();
    let mut heights = vec![0.0];
    for bar in &chart.bars {
        edges.push(bar.x - spacing / 2.0);
        edges.push(bar.x + spacing / 2.0);
        heights.push(bar.y);
    }
    let x_scale = Scale::new(&edges, PLOT_LEFT, PLOT_RIGHT).with_least_step(spacing);
    let y_scale = Scale::new(&heights, PLOT_BOTTOM, PLOT_TOP);

    let content = html! {
        (y_scale.y_axis(PLOT_LEFT, PLOT_RIGHT, &chart.y_label))
        (x_scale.x_axis(PLOT_BOTTOM, &chart.x_label))
        g.s0.solid {
            @for &bar in &chart.bars { (rectangle(bar, spacing, &x_scale, &y_scale)) }
        }
    };
    Drawing {
        height: PLOT_BOTTOM + X_AXIS_HEIGHT,
        content,
    }
}

fn rectangle(bar: Point, spacing: f64, x_scale: &Scale, y_scale: &Scale) -> Markup {
    let left = x_scale.place(bar.x - HALF_BAR_WIDTH * spacing);
    let right = x_scale.place(bar.x + HALF_BAR_WIDTH * spacing);
    let least_height = if bar.y > 0.0 { MIN_BAR_HEIGHT } else { 0.0 };
    let top = y_scale.place(bar.y).min(PLOT_BOTTOM - least_height);
    html! {
        rect x=(rounded(left)) y=(rounded(top))
            width=(rounded(right - left)) height=(rounded(PLOT_BOTTOM - top)) {}
    }
}
