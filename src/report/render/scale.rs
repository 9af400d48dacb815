//! Scales and their axes.

use maud::{Markup, html};

use super::svg::{Anchor, horizontal_line, rounded, soft_label, vertical_line};
use crate::settings::Lang;

/// The room beyond the values at each end, as a share of their span.
const MARGIN: f64 = 0.05;
const MAX_TICK_STEPS: f64 = 7.0;
/// A step between ticks is one of these times a power of ten.
const ROUND_STEPS: [f64; 4] = [1.0, 2.0, 5.0, 10.0];
/// Keeps the logarithm of a power of ten from rounding down.
const NUDGE: f64 = 1.001;

const TICK_LENGTH: f64 = 4.0;
const TICK_LABEL_DROP: f64 = 18.0;
const X_TITLE_DROP: f64 = 36.0;
const TOP_TITLE_RISE: f64 = 28.0;
const TOP_LABEL_RISE: f64 = 9.0;
const Y_TITLE_RISE: f64 = 12.0;
/// Between a label and the row or grid line that it names.
pub const LABEL_GAP: f64 = 6.0;
/// From the middle of a line of text down to its baseline.
pub const BASELINE_DROP: f64 = 4.0;

/// From values to coordinates.
#[derive(Clone, Copy)]
pub struct Scale {
    low: f64,
    high: f64,
    /// The coordinate of `low`.
    pub start: f64,
    /// The coordinate of `high`.
    pub end: f64,
    least_step: f64,
    lang: Lang,
}

struct Tick {
    coordinate: f64,
    text: String,
}

impl Scale {
    /// Covers the finite `values`, with a margin except at zero.
    pub fn new(values: &[f64], start: f64, end: f64) -> Self {
        let finite = values.iter().copied().filter(|value| value.is_finite());
        let low = finite.clone().reduce(f64::min).unwrap_or(0.0);
        let high = finite.reduce(f64::max).unwrap_or(1.0);
        let margin = if high > low {
            MARGIN * (high - low)
        } else {
            1.0
        };
        Self {
            low: if low == 0.0 { 0.0 } else { low - margin },
            high: high + margin,
            start,
            end,
            least_step: 0.0,
            lang: Lang::En,
        }
    }

    /// Keeps ticks from falling between whole numbers.
    pub fn with_least_step(self, least_step: f64) -> Self {
        Self { least_step, ..self }
    }

    pub fn in_lang(self, lang: Lang) -> Self {
        Self { lang, ..self }
    }

    pub fn place(&self, value: f64) -> f64 {
        let share = (value - self.low) / (self.high - self.low);
        self.start + (self.end - self.start) * share.clamp(0.0, 1.0)
    }

    fn tick_step(&self) -> f64 {
        let rough = ((self.high - self.low) / MAX_TICK_STEPS).max(self.least_step);
        let magnitude = libm::exp10(libm::log10(rough).floor());
        let steps = ROUND_STEPS.map(|step| step * magnitude);
        steps
            .into_iter()
            .find(|&step| step >= rough)
            .unwrap_or(rough)
    }

    fn ticks(&self) -> Vec<Tick> {
        let step = self.tick_step();
        let exponent = libm::log10(step * NUDGE).floor();
        let decimals = (-exponent).max(0.0) as usize;
        let first = (self.low / step).ceil() as i64;
        let last = (self.high / step).floor() as i64;
        let mut ticks = Vec::new();
        for multiple in first..=last {
            let value = multiple as f64 * step;
            ticks.push(Tick {
                coordinate: self.place(value),
                text: self.lang.number(value, decimals),
            });
        }
        ticks
    }

    /// A line at height `y`, with the ticks and the title below it.
    pub fn x_axis(&self, y: f64, title: &str) -> Markup {
        let middle = self.start.midpoint(self.end);
        html! {
            @for tick in self.ticks() {
                (vertical_line("grid", tick.coordinate, y, y + TICK_LENGTH))
                (soft_label(tick.coordinate, y + TICK_LABEL_DROP, Anchor::Middle, &tick.text))
            }
            (horizontal_line("grid", y, self.start, self.end))
            (soft_label(middle, y + X_TITLE_DROP, Anchor::Middle, title))
        }
    }

    /// The same with the ticks and the title above the line.
    pub fn top_axis(&self, y: f64, title: &str) -> Markup {
        let middle = self.start.midpoint(self.end);
        html! {
            (soft_label(middle, y - TOP_TITLE_RISE, Anchor::Middle, title))
            @for tick in self.ticks() {
                (soft_label(tick.coordinate, y - TOP_LABEL_RISE, Anchor::Middle, &tick.text))
            }
            (self.tick_marks(y))
            (horizontal_line("grid", y, self.start, self.end))
        }
    }

    /// Short strokes across a line at height `y`.
    pub fn tick_marks(&self, y: f64) -> Markup {
        let top = rounded(y - TICK_LENGTH);
        let stroke =
            |tick: &Tick| format!("M{} {top}v{}", rounded(tick.coordinate), 2.0 * TICK_LENGTH);
        html! { path.grid d=(String::from_iter(self.ticks().iter().map(stroke))) {} }
    }

    /// The title lies above the plot, where it needs no turning of the head.
    pub fn y_axis(&self, left: f64, right: f64, title: &str) -> Markup {
        html! {
            @for Tick { coordinate: y, text } in self.ticks() {
                (horizontal_line("grid", y, left, right))
                (soft_label(left - LABEL_GAP, y + BASELINE_DROP, Anchor::End, &text))
            }
            (soft_label(0.0, self.end - Y_TITLE_RISE, Anchor::Start, title))
        }
    }
}
