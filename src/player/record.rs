//! What is kept of a played game.

use crate::game::{BySeat, Game, Position, Rules};

/// A game, and what its moves cannot tell.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub game: Game,
    /// For each move of a timed player, in order: the depth it reached.
    pub depths: BySeat<Vec<u8>>,
    /// Whether the seat's external player answered a repeated request differently.
    pub unrepeatable: BySeat<bool>,
}

impl Record {
    pub fn new(rules: Rules) -> Self {
        Self {
            game: Game::new(Position::start(rules), rules),
            depths: BySeat::default(),
            unrepeatable: BySeat::default(),
        }
    }

    pub fn restart(&mut self, start: Position, rules: Rules) {
        self.game.restart(start, rules);
        for depths in &mut self.depths.0 {
            depths.clear();
        }
        self.unrepeatable = BySeat::default();
    }
}
