//! What a diff of runs and a diff of players both report.

use serde::Serialize;

use crate::game::{Game, Pit, Position, Seat};
use crate::job::Status;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Identical,
    Different,
    /// A player that does not repeat itself could have made the differences, or there are none in
    /// too few choices.
    #[default]
    Undecided,
}

impl Change {
    pub fn status(self) -> Status {
        match self {
            Self::Identical => Status::Passed,
            Self::Different => Status::Failed,
            Self::Undecided => Status::Undecided,
        }
    }
}

#[derive(Default, Serialize)]
pub struct Sides {
    pub a: SideSummary,
    pub b: SideSummary,
}

/// One of the two runs or players.
#[derive(Default, Serialize)]
pub struct SideSummary {
    pub name: String,
    pub games: u64,
    pub reproducible: bool,
}

/// Where two games part.
#[derive(Clone, Serialize)]
pub struct Fork {
    pub game: u64,
    pub ply: usize,
    pub seat: Seat,
    pub position: Position,
    /// Set if the games did not even reach the same position.
    pub position_b: Option<Position>,
    pub a: Pit,
    pub b: Pit,
    #[serde(skip)]
    pub games: [Game; 2],
}
