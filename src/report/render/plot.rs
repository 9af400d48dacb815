//! Scales and axes. Charts are 400 units wide, so that their text is readable on a phone.

use maud::{Markup, html};

pub const WIDTH: f64 = 400.0;

/// A coordinate, short enough to keep pages small.
pub fn at(coordinate: f64) -> String {
    ((coordinate * 10.0).round() / 10.0 + 0.0).to_string()
}

pub fn frame(height: f64, description: &str, content: &Markup) -> Markup {
    html! { svg viewBox={ "0 0 " (WIDTH) " " (at(height)) } role="img" aria-label=(description) { (content) } }
}

pub fn label(x: f64, y: f64, anchor: &str, class: Option<&str>, text: &str) -> Markup {
    html! { text x=(at(x)) y=(at(y)) text-anchor=(anchor) class=[class] { (text) } }
}

pub fn line(class: &str, (x1, y1): (f64, f64), (x2, y2): (f64, f64)) -> Markup {
    html! { line class=(class) x1=(at(x1)) y1=(at(y1)) x2=(at(x2)) y2=(at(y2)) {} }
}

/// From values to coordinates.
#[derive(Clone, Copy)]
pub struct Scale {
    low: f64,
    high: f64,
    pub start: f64,
    pub end: f64,
    least_step: f64,
}

impl Scale {
    /// Covers the finite `values`, with a margin except at zero.
    pub fn new(values: impl IntoIterator<Item = f64>, start: f64, end: f64) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let (low, high) = finite
            .fold(None, |ends: Option<(f64, f64)>, value| {
                Some(ends.map_or((value, value), |(low, high)| {
                    (low.min(value), high.max(value))
                }))
            })
            .unwrap_or((0.0, 1.0));
        let margin = if high > low { 0.05 * (high - low) } else { 1.0 };
        Self {
            low: if low == 0.0 { 0.0 } else { low - margin },
            high: high + margin,
            start,
            end,
            least_step: 0.0,
        }
    }

    /// Keeps ticks from falling between whole numbers.
    pub fn with_least_step(self, least_step: f64) -> Self {
        Self { least_step, ..self }
    }

    pub fn of(&self, value: f64) -> f64 {
        self.start
            + (self.end - self.start)
                * ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    /// Round values, each with its coordinate.
    fn ticks(&self) -> Vec<(f64, String)> {
        let rough = ((self.high - self.low) / 7.0).max(self.least_step);
        let magnitude = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0, 10.0]
            .into_iter()
            .map(|digit| digit * magnitude)
            .find(|step| *step >= rough)
            .unwrap_or(rough);
        let decimals = (-(step * 1.001).log10().floor()).max(0.0) as usize;
        let multiples = (self.low / step).ceil() as i64..=(self.high / step).floor() as i64;
        multiples
            .map(|multiple| multiple as f64 * step)
            .map(|value| (self.of(value), format!("{value:.decimals$}")))
            .collect()
    }

    /// Grid lines that end at `bottom`, and the ticks and title below it.
    pub fn x_axis(&self, top: f64, bottom: f64, title: &str) -> Markup {
        html! {
            @for (x, text) in self.ticks() {
                (line("grid", (x, top), (x, bottom + 4.0)))
                (label(x, bottom + 18.0, "middle", Some("soft"), &text))
            }
            (line("grid", (self.start, bottom), (self.end, bottom)))
            (label(self.start.midpoint(self.end), bottom + 36.0, "middle", Some("soft"), title))
        }
    }

    /// The title lies above the plot, where it needs no turning of the head.
    pub fn y_axis(&self, left: f64, right: f64, title: &str) -> Markup {
        html! {
            @for (y, text) in self.ticks() {
                (line("grid", (left, y), (right, y)))
                (label(left - 6.0, y + 4.0, "end", Some("soft"), &text))
            }
            (label(0.0, self.end - 12.0, "start", Some("soft"), title))
        }
    }
}
