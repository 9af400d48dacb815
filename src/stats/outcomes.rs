//! Games lost, drawn and won by one side.

use serde::{Deserialize, Serialize};

use super::{Estimate, Ratio, Worth, merge_fields};

// What a game is worth, in half points.
pub const LOSS: u8 = 0;
pub const DRAW: u8 = 1;
pub const WIN: u8 = 2;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcomes {
    pub(super) by_half_points: [u64; 3],
    pub(super) score: Ratio,
}

merge_fields!(Outcomes: by_half_points, score);

impl Outcomes {
    #[inline]
    pub fn add(&mut self, half_points: u8) {
        self.by_half_points[usize::from(half_points)] += 1;
        self.score.add(half_points.into(), WIN.into());
    }

    pub fn games(&self) -> u64 {
        self.score.units
    }

    pub fn wins(&self) -> u64 {
        self.by_half_points[usize::from(WIN)]
    }

    pub fn draws(&self) -> u64 {
        self.by_half_points[usize::from(DRAW)]
    }

    pub fn losses(&self) -> u64 {
        self.by_half_points[usize::from(LOSS)]
    }

    /// A draw counts half.
    pub fn score(&self, worth: Worth) -> Estimate {
        self.score.discounted(worth).rate()
    }

    /// The same for a match, whose interval allows for a thin sample.
    pub fn discounted_score(&self, worth: Worth) -> Estimate {
        self.score.discounted(worth).score()
    }
}
