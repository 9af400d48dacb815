//! How far a game has come.

use serde::Serialize;

use super::position::Position;

/// By thirds of the stones that are still in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    pub fn of(position: Position) -> Self {
        let in_play = usize::from(position.rows().stones());
        let all = usize::from(position.cells().iter().sum::<u8>());
        let thirds_stored = 3 * (all - in_play) / all.max(1);
        match thirds_stored {
            0 => Self::Opening,
            1 => Self::Middlegame,
            _ => Self::Endgame,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Opening => "opening",
            Self::Middlegame => "middlegame",
            Self::Endgame => "endgame",
        }
    }
}
