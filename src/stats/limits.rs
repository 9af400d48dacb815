//! Where intervals are cut when there are too few games to say more.

use crate::game::MAX_STONES;

/// No count of stones is larger.
pub const ALL_STONES: f64 = MAX_STONES as f64;
/// Caps a mean number of moves.
pub const LENGTH_CAP: f64 = 1000.0;
