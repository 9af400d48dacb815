//! A ratio of two totals, such as captures per move, with the game as the sampling unit.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::distribution::Z_95;
use super::thin_sample::ScoreSpread;
use super::{Estimate, Worth, merge_fields};

/// Sums over units, each of which adds `x` to the numerator and `y` to the denominator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ratio {
    pub units: u64,
    pub x: u64,
    pub y: u64,
    // Sums of each unit's squares and products, for the standard error.
    xx: u64,
    xy: u64,
    yy: u64,
}

merge_fields!(Ratio: units, x, y, xx, xy, yy);

impl Ratio {
    #[inline]
    pub fn add(&mut self, x: u64, y: u64) {
        self.add_times(x, y, 1);
    }

    /// [`Self::add`] for several units that are alike.
    #[inline]
    pub fn add_times(&mut self, x: u64, y: u64, times: u64) {
        self.units += times;
        self.x += times * x;
        self.y += times * y;
        self.xx += times * x * x;
        self.xy += times * x * y;
        self.yy += times * y * y;
    }

    /// Zero if there was nothing to count.
    pub fn value(&self) -> f64 {
        self.x as f64 / self.y.max(1) as f64
    }

    /// By the delta method (Cochran, Sampling Techniques, chapter 6).
    pub fn standard_error(&self) -> f64 {
        let ratio = self.value();
        let units = self.units.max(2) as f64;
        let residual_squares =
            self.xx as f64 - 2.0 * ratio * self.xy as f64 + ratio * ratio * self.yy as f64;
        (residual_squares.max(0.0) * units / (units - 1.0)).sqrt() / self.y.max(1) as f64
    }

    /// Whether the units' numerators differ.
    pub fn varies(&self) -> bool {
        u128::from(self.xx) * u128::from(self.units) != u128::from(self.x).pow(2)
    }

    /// What these sums show if each unit has this worth.
    pub fn discounted(&self, worth: Worth) -> RatioSample {
        // At most this many units added to the denominator, and the others say nothing.
        let telling_units = self.units.min(self.y);
        let rarer_outcome = self.x.min(self.y.saturating_sub(self.x));
        RatioSample {
            is_one_sided: rarer_outcome as f64 * worth.0 < 1.0,
            value: self.value(),
            standard_error: self.standard_error() * worth.widening(telling_units),
            samples: worth.of(telling_units),
        }
    }

    pub fn estimate(&self, possible: RangeInclusive<f64>) -> Estimate {
        self.discounted(Worth::FULL).estimate(possible)
    }

    pub fn rate(&self) -> Estimate {
        self.discounted(Worth::FULL).rate()
    }
}

/// A ratio, and how well it is known.
#[derive(Clone, Copy)]
pub struct RatioSample {
    pub value: f64,
    pub standard_error: f64,
    pub samples: u64,
    /// As a fraction: whether hits or misses are so few that the samples hold less than one.
    is_one_sided: bool,
}

impl RatioSample {
    pub fn estimate(self, possible: RangeInclusive<f64>) -> Estimate {
        Estimate::student(self.value, self.standard_error, self.samples, possible)
    }

    /// The ratio as a fraction. None or all has no spread, so there the number of units sets the
    /// limit.
    pub fn rate(self) -> Estimate {
        let estimate = self.estimate(0.0..=1.0);
        if !self.is_one_sided {
            return estimate;
        }
        let hits = self.value.round() as u64 * self.samples;
        let by_units = Estimate::share(hits, self.samples);
        if self.value == by_units.value {
            return by_units;
        }
        Estimate {
            value: self.value,
            low: estimate.low.min(by_units.low),
            high: estimate.high.max(by_units.high),
        }
    }

    /// The ratio as one player's score against another.
    pub fn score(self) -> Estimate {
        let units = self.samples as f64;
        let spread = ScoreSpread {
            units,
            mean: self.value,
            squares: self.standard_error.powi(2) * units * (units - 1.0),
        };
        self.rate().widened(&spread, Z_95)
    }
}
