//! A figure with its 95 % interval.

use std::ops::RangeInclusive;

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The 97.5 % quantile of the normal distribution.
pub const Z_95: f64 = 1.959_963_984_540_054;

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
        let reach = if samples < 2 {
            f64::INFINITY
        } else {
            t_95(samples - 1) * standard_error
        };
        Self {
            value,
            low: (value - reach).max(*possible.start()),
            high: (value + reach).min(*possible.end()),
        }
    }

    /// Wilson's interval for a share of independent trials (JASA 22, 1927).
    pub fn share(hits: u64, trials: u64) -> Self {
        let (hits, trials, z2) = (hits as f64, trials as f64, Z_95 * Z_95);
        let value = hits / trials.max(1.0);
        let centre = (hits + z2 / 2.0) / (trials + z2);
        let reach = Z_95 * (hits * (1.0 - value) + z2 / 4.0).sqrt() / (trials + z2);
        Self {
            value,
            low: (centre - reach).clamp(0.0, value),
            high: (centre + reach).clamp(value, 1.0),
        }
    }

    /// The same estimate through a monotonic function.
    pub fn map(self, function: impl Fn(f64) -> f64) -> Self {
        let (one, other) = (function(self.low), function(self.high));
        Self {
            value: function(self.value),
            low: one.min(other),
            high: one.max(other),
        }
    }

    #[cfg(test)]
    pub fn contains(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

fn t_95(degrees: u64) -> f64 {
    let (degrees, z) = (degrees as f64, Z_95);
    match StudentsT::new(0.0, 1.0, degrees) {
        Ok(student) if degrees < 500.0 => student.inverse_cdf(0.975),
        // Fisher's expansion (Abramowitz and Stegun 26.7.5), where the exact inverse loses accuracy.
        _ => {
            z + z * (z * z + 1.0) / (4.0 * degrees)
                + z * ((5.0 * z * z + 16.0) * z * z + 3.0) / (96.0 * degrees * degrees)
        }
    }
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
        assert!(
            (share.low - 0.340_230).abs() < 1e-6 && (share.high - 0.514_422).abs() < 1e-6,
            "{share:?}"
        );
    }
}
