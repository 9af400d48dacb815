//! Curves, each in the band of its intervals.

use maud::{Markup, html};

use super::layout::{
    LINE_CHARS, PLOT_LEFT, PLOT_RIGHT, PLOT_TOP, X_AXIS_HEIGHT, height_of, paragraph, thinned,
};
use crate::report::chart::{CurveChart, CurvePoint, Point, ReferenceLine, Series};
use crate::report::render::scale::{BASELINE_DROP, Scale};
use crate::report::render::shorten::{shortened, wrapped};
use crate::report::render::svg::{
    Anchor, Drawing, WIDTH, circle, horizontal_line, label, rounded, series_class, soft_label,
};

const PLOT_BOTTOM: f64 = 220.0;
const MAX_POINTS: usize = 200;
/// A curve with more points has no dots.
const MAX_DOTS: usize = 25;
const DOT_RADIUS: f64 = 2.5;

const LEVEL_LABEL_INDENT: f64 = 4.0;
const LEVEL_LABEL_RISE: f64 = 5.0;
const RING_RADIUS: f64 = 7.0;
const RING_LABEL_OFFSET: f64 = 10.0;
/// With less room to its right, the ring has its label on the left.
const RING_LABEL_ROOM: f64 = 90.0;

const LEGEND_TOP: f64 = PLOT_BOTTOM + X_AXIS_HEIGHT + 10.0;
const LEGEND_COLUMN_WIDTH: f64 = 175.0;
const LEGEND_ROW_GAP: f64 = 4.0;
const LEGEND_LINE_LENGTH: f64 = 24.0;
const LEGEND_NAME_INDENT: f64 = 30.0;
const SHORT_NAME_CHARS: usize = 20;

pub fn draw(chart: &CurveChart) -> Drawing {
    let plot = CurvePlot::around(chart);
    let has_legend = chart.series.len() > 1;
    let (legend, legend_height) = legend(&chart.series);
    let content = html! {
        (plot.y.y_axis(PLOT_LEFT, PLOT_RIGHT, &chart.y_label))
        (plot.x.x_axis(PLOT_BOTTOM, &shortened(&chart.x_label, LINE_CHARS)))
        @for (index, series) in chart.series.iter().enumerate() {
            g class=(series_class(index)) {
                (plot.curve(&shown_points(series)))
            }
        }
        @if has_legend { (legend) }
        @for level in &chart.levels { (plot.level(level)) }
        @if let Some(chosen) = chart.chosen { (plot.ring(chosen)) }
    };

    let mut height = PLOT_BOTTOM + X_AXIS_HEIGHT;
    if has_legend {
        height += legend_height;
    }
    Drawing { height, content }
}

fn shown_points(series: &Series) -> Vec<CurvePoint> {
    let mut shown = Vec::new();
    for index in thinned(series.points.len(), MAX_POINTS) {
        shown.push(series.points[index]);
    }
    // Thinning may have skipped it.
    if let Some(&last) = series.points.last() {
        shown.push(last);
    }
    shown
}

/// With its height. Long names each get a row.
fn legend(all_series: &[Series]) -> (Markup, f64) {
    let is_short = |series: &Series| series.name.chars().count() <= SHORT_NAME_CHARS;
    let columns = if all_series.iter().all(is_short) {
        2
    } else {
        1
    };
    let mut height = 0.0;
    let mut entries = Vec::new();
    for (index, series) in all_series.iter().enumerate() {
        let left = PLOT_LEFT + LEGEND_COLUMN_WIDTH * (index % columns) as f64;
        let y = LEGEND_TOP + height;
        let line = format!("{left},{y} {},{y}", left + LEGEND_LINE_LENGTH);
        let name = wrapped(&series.name, 2 * SHORT_NAME_CHARS);
        entries.push(html! {
            g class=(series_class(index)) { polyline.line points=(line) {} }
            (paragraph(left + LEGEND_NAME_INDENT, y + BASELINE_DROP, &name))
        });
        if (index + 1) % columns == 0 || index + 1 == all_series.len() {
            height += height_of(&name) + LEGEND_ROW_GAP;
        }
    }
    (html! { @for entry in entries { (entry) } }, height)
}

struct CurvePlot {
    x: Scale,
    y: Scale,
}

impl CurvePlot {
    fn around(chart: &CurveChart) -> Self {
        let mut x_values = Vec::new();
        let mut y_values = Vec::new();
        for point in chart.series.iter().flat_map(|series| &series.points) {
            x_values.push(point.x);
            y_values.push(point.y.low);
            y_values.push(point.y.high);
        }
        for level in &chart.levels {
            y_values.push(level.y);
        }
        if let Some(chosen) = chart.chosen {
            y_values.push(chosen.y);
        }
        let all_whole = x_values.iter().all(|x| x.fract() == 0.0);
        let least_step = if all_whole { 1.0 } else { 0.0 };
        Self {
            x: Scale::new(&x_values, PLOT_LEFT, PLOT_RIGHT).with_least_step(least_step),
            y: Scale::new(&y_values, PLOT_BOTTOM, PLOT_TOP),
        }
    }

    fn vertex(&self, x: f64, y: f64) -> String {
        format!("{},{}", rounded(self.x.place(x)), rounded(self.y.place(y)))
    }

    fn curve(&self, points: &[CurvePoint]) -> Markup {
        let mut line = Vec::new();
        let mut band = Vec::new();
        for point in points {
            line.push(self.vertex(point.x, point.y.value));
            band.push(self.vertex(point.x, point.y.high));
        }
        for point in points.iter().rev() {
            band.push(self.vertex(point.x, point.y.low));
        }
        html! {
            polygon.band points=(band.join(" ")) {}
            polyline.line points=(line.join(" ")) {}
            @if points.len() <= MAX_DOTS {
                @for point in points { (self.dot(point)) }
            }
        }
    }

    fn dot(&self, point: &CurvePoint) -> Markup {
        let x = self.x.place(point.x);
        let y = self.y.place(point.y.value);
        circle("solid", x, y, DOT_RADIUS)
    }

    fn level(&self, level: &ReferenceLine) -> Markup {
        let y = self.y.place(level.y);
        let label_x = PLOT_LEFT + LEVEL_LABEL_INDENT;
        html! {
            (horizontal_line("level", y, PLOT_LEFT, PLOT_RIGHT))
            (soft_label(label_x, y - LEVEL_LABEL_RISE, Anchor::Start, &level.name))
        }
    }

    fn ring(&self, chosen: Point) -> Markup {
        let x = self.x.place(chosen.x);
        let y = self.y.place(chosen.y);
        let label_y = y - RING_LABEL_OFFSET;
        html! {
            (circle("ring", x, y, RING_RADIUS))
            @if x > WIDTH - RING_LABEL_ROOM {
                (label(x - RING_LABEL_OFFSET, label_y, Anchor::End, "chosen"))
            } @else {
                (label(x + RING_LABEL_OFFSET, label_y, Anchor::Start, "chosen"))
            }
        }
    }
}
