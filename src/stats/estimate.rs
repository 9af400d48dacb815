//! A figure with its 95 % interval.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::Worth;
use super::distribution::{Z_95, t_95};
use super::thin_sample::ScoreSpread;

/// In JSON, a field `x` of this type becomes `x` and `x_ci95`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    #[serde(rename = "$value")]
    pub value: f64,
    #[serde(rename = "$low")]
    pub low: f64,
    #[serde(rename = "$high")]
    pub high: f64,
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self {
            value,
            low: value,
            high: value,
        }
    }

    /// Student's interval from `samples` independent units, cut to the values that are possible.
    /// A single unit rules none of them out.
    pub fn student(
        value: f64,
        standard_error: f64,
        samples: u64,
        possible: RangeInclusive<f64>,
    ) -> Self {
        let half_width = if samples < 2 {
            f64::INFINITY
        } else {
            t_95(samples - 1) * standard_error
        };
        Self {
            value,
            low: (value - half_width).max(*possible.start()),
            high: (value + half_width).min(*possible.end()),
        }
    }

    /// Wilson's interval for a share of independent trials.
    pub fn share(hits: u64, trials: u64) -> Self {
        Self::share_of(hits, trials, Worth::FULL)
    }

    /// The same for trials of this worth.
    pub fn share_of(hits: u64, trials: u64, worth: Worth) -> Self {
        let mean = hits as f64 / trials.max(1) as f64;
        let samples = worth.of(trials) as f64;
        let spread = ScoreSpread {
            units: samples,
            mean,
            squares: hits as f64 * (1.0 - mean) * (samples / trials.max(1) as f64),
        };
        let [low, high] = spread.wilson(Z_95);
        Self {
            value: mean,
            low,
            high,
        }
    }

    /// For a thin sample, this also takes in all of Wilson's interval at the normal quantile `z`.
    pub(super) fn widened(self, spread: &ScoreSpread, z: f64) -> Self {
        if !spread.is_thin() {
            return self;
        }
        let [low, high] = spread.wilson(z);
        Self {
            value: self.value,
            low: self.low.min(low),
            high: self.high.max(high),
        }
    }

    /// The same estimate through a monotonic function.
    pub fn map(self, function: impl Fn(f64) -> f64) -> Self {
        let one_end = function(self.low);
        let other_end = function(self.high);
        Self {
            value: function(self.value),
            low: one_end.min(other_end),
            high: one_end.max(other_end),
        }
    }

    #[cfg(test)]
    pub fn contains(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_matches_scipy() {
        let share = Estimate::share(51, 120);
        assert!((share.low - 0.340_230).abs() < 1e-6, "{share:?}");
        assert!((share.high - 0.514_422).abs() < 1e-6, "{share:?}");
    }
}
