//! The conditions that games are played under.

use super::{Generator, Opening, Stream};
use crate::game::{Game, Position, Rules};
use crate::search::Draws;

/// Everything but the players that decides a game.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub rules: Rules,
    pub generator: Generator,
    pub seed: u64,
    /// Used in turn.
    pub openings: Vec<Opening>,
    /// Random moves, made after any given opening.
    pub opening_plies: usize,
}

impl Setup {
    pub const DEFAULT_SEED: u64 = 1;
    pub const MAX_OPENING_PLIES: u64 = 100;

    pub fn has_openings(&self) -> bool {
        self.opening_plies > 0 || !self.openings.is_empty()
    }

    /// The most stones that can be in play when a player first moves.
    pub fn most_stones(&self) -> u8 {
        self.openings
            .iter()
            .map(|opening| opening.0.position().rows().stones())
            .max()
            .unwrap_or(Position::start(self.rules).rows().stones())
    }

    pub fn without_openings(&self) -> Self {
        Self {
            openings: Vec::new(),
            opening_plies: 0,
            ..*self
        }
    }

    /// The given opening of a stream, counted from 1.
    pub fn opening(&self, stream: u64) -> Option<&Game> {
        // Without openings there is no remainder.
        let index = (stream - 1).checked_rem(self.openings.len() as u64)?;
        Some(&self.openings[index as usize].0)
    }

    /// The draws that each move of a game on this stream was given.
    pub fn draws_of<'a>(
        &self,
        game: &'a Game,
        stream: u64,
    ) -> impl Iterator<Item = Draws> + use<'a> {
        let mut stream = Stream::new(self.generator, self.seed, stream);
        let mut draws = Vec::with_capacity(game.moves().len());
        for index in 0..game.moves().len() {
            let legal = game.before(index).legal_moves();
            draws.push(stream.take(legal.len()));
        }
        draws.into_iter()
    }
}
