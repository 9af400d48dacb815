//! The results of games from one opening.

use serde::{Deserialize, Serialize};

use super::merge::merge_fields;
use super::ratio::Ratio;

/// The games of one opening, with the player in one seat.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Replays {
    pub by_half_points: [u64; 3],
    pub length: Ratio,
}

merge_fields!(Replays: by_half_points, length);
