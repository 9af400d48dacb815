//! A figure with its 95 % interval.

use std::ops::RangeInclusive;

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The 97.5 % quantile of the normal distribution.
pub const Z_95: f64 = 1.959_963_984_540_054;
/// A p-value below this is beyond chance.
pub const SIGNIFICANCE: f64 = 0.05;
/// The quantile at which a two-sided 95 % interval ends.
pub const UPPER_QUANTILE: f64 = 0.975;
/// From here on, the exact inverse of Student's distribution loses accuracy.
const MANY_DEGREES: f64 = 500.0;

pub fn normal_cdf(z: f64) -> f64 {
    Normal::standard().cdf(z)
}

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

    /// Wilson's interval for a share of independent trials (JASA 22, 1927).
    pub fn share(hits: u64, trials: u64) -> Self {
        let hits = hits as f64;
        let trials = trials as f64;
        let z_squared = Z_95 * Z_95;
        let value = hits / trials.max(1.0);
        let centre = (hits + z_squared / 2.0) / (trials + z_squared);
        let half_width =
            Z_95 * (hits * (1.0 - value) + z_squared / 4.0).sqrt() / (trials + z_squared);
        Self {
            value,
            low: (centre - half_width).clamp(0.0, value),
            high: (centre + half_width).clamp(value, 1.0),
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

/// The 97.5 % quantile of Student's distribution.
fn t_95(degrees: u64) -> f64 {
    let degrees = degrees as f64;
    if degrees < MANY_DEGREES
        && let Ok(student) = StudentsT::new(0.0, 1.0, degrees)
    {
        return student.inverse_cdf(UPPER_QUANTILE);
    }
    // Fisher's expansion (Abramowitz and Stegun 26.7.5).
    let z = Z_95;
    let first_term = z * (z * z + 1.0) / (4.0 * degrees);
    let second_term = z * ((5.0 * z * z + 16.0) * z * z + 3.0) / (96.0 * degrees * degrees);
    z + first_term + second_term
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_match_scipy() {
        for (degrees, quantile) in [
            (1, 12.706_205),
            (9, 2.262_157),
            (119, 1.980_100),
            (500, 1.964_720),
            (1_000_000, 1.959_966),
        ] {
            assert!((t_95(degrees) - quantile).abs() < 1e-6, "{degrees}");
        }
    }

    #[test]
    fn wilson_matches_scipy() {
        let share = Estimate::share(51, 120);
        assert!((share.low - 0.340_230).abs() < 1e-6, "{share:?}");
        assert!((share.high - 0.514_422).abs() < 1e-6, "{share:?}");
    }
}
