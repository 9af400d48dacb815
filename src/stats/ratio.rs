//! A ratio of two totals, such as captures per move, with the game as the sampling unit.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Estimate, merge_fields};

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
        self.units += 1;
        self.x += x;
        self.y += y;
        self.xx += x * x;
        self.xy += x * y;
        self.yy += y * y;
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

    pub fn estimate(&self, possible: RangeInclusive<f64>) -> Estimate {
        Estimate::student(
            self.value(),
            self.standard_error(),
            self.samples(),
            possible,
        )
    }

    /// The ratio as a fraction. None or all has no spread, so there the number of units sets the
    /// limit.
    pub fn rate(&self) -> Estimate {
        if self.x == 0 {
            Estimate::share(0, self.samples())
        } else if self.x == self.y {
            Estimate::share(self.units, self.units)
        } else {
            self.estimate(0.0..=1.0)
        }
    }

    /// At most this many units added to the denominator, and the others say nothing.
    fn samples(&self) -> u64 {
        self.units.min(self.y)
    }
}
