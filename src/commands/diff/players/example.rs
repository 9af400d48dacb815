//! One disagreement.

use serde::Serialize;

use crate::game::{Pit, Position, Rules, Seat};
use crate::player::Scores;

/// Where a position comes from.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub enum Place {
    Game {
        game: u64,
        ply: usize,
        /// Whether it is among the first moves that are played beside a game with an opening.
        from_start: bool,
    },
    Snapshot {
        line: u64,
    },
}

#[derive(Serialize)]
pub struct Example {
    #[serde(flatten)]
    pub place: Place,
    pub seat: Seat,
    pub position: Position,
    pub a: Pit,
    pub b: Pit,
    /// For `hint --draws`.
    pub draws: Vec<u32>,
    pub scores_a: Option<Scores>,
    pub scores_b: Option<Scores>,
    /// Whether a side has scores, and each side that has them gives both moves the same.
    pub equal: bool,
    #[serde(skip)]
    pub rules: Rules,
}

impl Example {
    pub fn has_scores(&self) -> bool {
        self.scores_a.is_some() || self.scores_b.is_some()
    }
}
