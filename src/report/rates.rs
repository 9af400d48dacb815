//! Rates and scores in charts, which show them as percentages.

use super::chart::Range;
use crate::settings::Lang;
use crate::stats::Estimate;

pub const SCORE_AXIS: &str = "Score (%, a draw is half)";
pub const EVEN_SCORE_PERCENT: f64 = 50.0;

pub fn percents(rate: Estimate) -> Estimate {
    rate.map(|rate| 100.0 * rate)
}

pub fn rate_range(label: impl Into<String>, rate: Estimate, series: usize, lang: Lang) -> Range {
    Range {
        label: label.into(),
        text: lang.percent(rate.value),
        estimate: percents(rate),
        series,
    }
}
