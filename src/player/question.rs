//! What a player is given for one move.

use crate::game::{Game, Move, Position};
use crate::search::Draws;

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub position: Position,
    pub draws: Draws,
    /// The game's number, counted from 1.
    pub game: u64,
    pub start: Position,
    /// The cells that were played from `start`.
    pub moves: Vec<u8>,
}

impl Question {
    /// For a position that belongs to no game.
    pub fn alone(position: Position, draws: Draws) -> Self {
        Self {
            position,
            draws,
            game: 1,
            start: position,
            moves: Vec::new(),
        }
    }

    /// With equal draws, for a position in which they hardly matter.
    pub fn without_chance(position: Position) -> Self {
        Self::alone(position, Draws([1 << 31; 6]))
    }

    /// After the first `ply` moves of the game with this number.
    pub fn in_game(game: &Game, number: u64, ply: usize, draws: Draws) -> Self {
        let cell = |played: &Move| played.seat.first_cell() + played.pit.index() as u8;
        Self {
            position: game.before(ply),
            draws,
            game: number,
            start: game.start(),
            moves: game.moves()[..ply].iter().map(cell).collect(),
        }
    }

    /// After all its moves so far.
    pub fn next_in(game: &Game, number: u64, draws: Draws) -> Self {
        Self::in_game(game, number, game.moves().len(), draws)
    }

    pub fn is_choice(&self) -> bool {
        self.position.legal_moves().len() > 1
    }

    pub fn with_opposite_draws(&self) -> Self {
        Self {
            draws: Draws(self.draws.0.map(|word| !word)),
            ..self.clone()
        }
    }
}
