//! How much each unit of a sample counts.

/// Some games recur by chance. Down to this worth, nothing is taken off.
const NEARLY_FULL: f64 = 0.9;

/// The share of a sample's units that are independent evidence: above 0, and at most 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Worth(pub f64);

impl Worth {
    pub const FULL: Self = Self(1.0);

    /// Of `units` that amount to so many independent `samples`.
    pub fn new(samples: f64, units: u64) -> Self {
        let share = samples.max(1.0) / units.max(1) as f64;
        if share >= NEARLY_FULL {
            Self::FULL
        } else {
            Self(share)
        }
    }

    /// The independent units that these amount to. Any unit at all amounts to one.
    pub fn of(self, units: u64) -> u64 {
        let independent = (units as f64 * self.0).round() as u64;
        independent.max(1).min(units)
    }

    /// The factor on the standard error of these units. Copies of a few games give that of the few.
    pub fn widening(self, units: u64) -> f64 {
        let bessel_correction = |count: u64| count.max(2) as f64 / (count.max(2) - 1) as f64;
        (bessel_correction(self.of(units)) / bessel_correction(units) / self.0).sqrt()
    }
}

impl Default for Worth {
    fn default() -> Self {
        Self::FULL
    }
}
