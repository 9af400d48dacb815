//! How much each unit of a sample counts.

/// The share of a sample's units that are independent evidence: above 0, and at most 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Worth(pub f64);

impl Worth {
    pub const FULL: Self = Self(1.0);

    /// The independent units that these amount to. Any unit at all amounts to one.
    pub fn of(self, units: u64) -> u64 {
        let independent = (units as f64 * self.0).round() as u64;
        independent.max(1).min(units)
    }
}

impl Default for Worth {
    fn default() -> Self {
        Self::FULL
    }
}
