//! A given beginning of a game.

use std::fmt;

use crate::error::{Result, require};
use crate::game::{Game, turns};

/// A position, a list of moves from the start, or a position and then moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening(pub Game);

impl Opening {
    pub fn new(game: Game) -> Result<Self> {
        require!(
            !game.position().is_over(),
            "these moves finish the game; drop the last ones"
        );
        Ok(Self(game))
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = self.0.start();
        let moves = turns(self.0.moves());
        if moves.is_empty() {
            start.fmt(f)
        } else if self.0.has_usual_start() {
            moves.fmt(f)
        } else {
            write!(f, "{start} {moves}")
        }
    }
}
