//! What a side did with the moves that it chose, over many games.

use serde::{Deserialize, Serialize};

use super::limits::ALL_STONES;
use super::move_counts::MoveCounts;
use super::{Estimate, Ratio, merge_fields};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MoveTally {
    pub extra_turns: Ratio,
    pub captures: Ratio,
    pub capture_size: Ratio,
}

merge_fields!(MoveTally: extra_turns, captures, capture_size);

#[derive(Clone, Copy, Serialize)]
pub struct MoveRates {
    pub extra_turn_rate: Estimate,
    pub capture_rate: Estimate,
    pub mean_capture: Estimate,
}

impl MoveTally {
    /// Adds one sampling unit.
    #[inline]
    pub fn add(&mut self, counts: MoveCounts) {
        let moves = u64::from(counts.moves);
        let captures = u64::from(counts.captures);
        self.extra_turns.add(counts.extra_turns.into(), moves);
        self.captures.add(captures, moves);
        self.capture_size
            .add(counts.captured_stones.into(), captures);
    }

    pub fn chosen_moves(&self) -> u64 {
        self.captures.y
    }

    pub fn mean_capture(&self) -> Estimate {
        self.capture_size.estimate(0.0..=ALL_STONES)
    }

    pub fn rates(&self) -> MoveRates {
        MoveRates {
            extra_turn_rate: self.extra_turns.rate(),
            capture_rate: self.captures.rate(),
            mean_capture: self.mean_capture(),
        }
    }
}
