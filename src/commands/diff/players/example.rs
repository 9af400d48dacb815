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

#[derive(Clone, Serialize)]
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
    /// `None` if the first side does not say.
    #[serde(skip)]
    pub is_tie_for_a: Option<bool>,
    #[serde(skip)]
    pub rules: Rules,
}

impl Example {
    pub fn has_scores(&self) -> bool {
        self.is_tie_for_a.is_some() || self.scores_b.is_some()
    }

    /// By the first side if it says, since a broken candidate may score all moves alike.
    pub fn is_tie(&self) -> bool {
        self.is_tie_for_a.unwrap_or(self.equal)
    }

    pub fn is_worse_than(&self, other: &Self) -> bool {
        (!self.is_tie(), self.gap()) > (!other.is_tie(), other.gap())
    }

    /// Between the two moves, by the first side that has scores.
    fn gap(&self) -> f64 {
        let scores = self.scores_a.or(self.scores_b).unwrap_or_default();
        let [a, b] = [self.a, self.b].map(|pit| scores[pit.index()].unwrap_or_default());
        (a - b).abs()
    }
}
