//! What moves are worth under perfect play.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::mistake::MistakeKind;
use super::{Game, Pit, Pits, Position, Rules, Seat, turns};

/// The mover's final margin under perfect play, before and after a move.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Grade {
    pub best_margin: i32,
    pub margin: i32,
    /// Empty if they are not known.
    #[serde(skip_serializing_if = "Pits::is_empty")]
    pub best_pits: Pits,
}

impl Grade {
    pub fn stones_lost(self) -> u8 {
        self.best_margin.abs_diff(self.margin) as u8
    }

    /// Whether it turns a win into less, or a draw into a loss.
    pub fn is_blunder(self) -> bool {
        self.margin.signum() < self.best_margin.signum()
    }

    /// `None` for an optimal move, and if the best pits are not known.
    pub fn kind(self, before: Position, pit: Pit, rules: Rules) -> Option<MistakeKind> {
        let is_known_mistake = self.stones_lost() > 0 && !self.best_pits.is_empty();
        is_known_mistake.then(|| MistakeKind::of(before.rows(), pit, self.best_pits, rules))
    }
}

/// A game or a line, of which some moves have grades. It is serialised as its moves.
#[derive(Clone)]
pub struct GradedGame {
    pub game: Game,
    /// By the move's index.
    pub grades: BTreeMap<usize, Grade>,
}

impl GradedGame {
    pub fn ungraded(game: Game) -> Self {
        Self {
            game,
            grades: BTreeMap::new(),
        }
    }

    /// South's final margin under perfect play after this many moves, if a grade tells it.
    pub fn value_after(&self, moves: usize) -> Option<i32> {
        let for_south = |index: usize, margin: i32| match self.game.moves()[index].seat {
            Seat::South => margin,
            Seat::North => -margin,
        };
        if let Some(next) = self.grades.get(&moves) {
            return Some(for_south(moves, next.best_margin));
        }
        let last = moves.checked_sub(1)?;
        Some(for_south(last, self.grades.get(&last)?.margin))
    }
}

impl Serialize for GradedGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&turns(self.game.moves()))
    }
}
