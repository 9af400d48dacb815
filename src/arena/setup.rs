//! The conditions that games are played under.

use super::{Generator, Opening, Stream};
use crate::game::{Game, Pit, Position, Rules};
use crate::player::Question;
use crate::search::Draws;
use crate::stats::position_hash;

/// Everything but the players that decides a game.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub rules: Rules,
    pub generator: Generator,
    pub seed: u64,
    /// Used in turn.
    pub openings: Vec<Opening>,
    pub is_shuffled: bool,
    /// Random moves, made after any given opening.
    pub opening_plies: usize,
}

impl Setup {
    pub const DEFAULT_SEED: u64 = 1;
    pub const MAX_OPENING_PLIES: u64 = 100;

    /// With the default seed, and no openings.
    pub fn plain(rules: Rules) -> Self {
        Self {
            rules,
            seed: Self::DEFAULT_SEED,
            ..Self::default()
        }
    }

    pub fn has_openings(&self) -> bool {
        self.opening_plies > 0 || !self.openings.is_empty()
    }

    /// Puts the given openings in an order that the seed decides (Fisher and Yates).
    pub fn shuffle_openings(&mut self) {
        // No game has stream 0.
        let mut stream = Stream::new(Generator::ChaCha8, self.seed, 0);
        for last in (1..self.openings.len()).rev() {
            let word = u64::from(stream.take(1).0[0]);
            let picked = (word * (last as u64 + 1)) >> u32::BITS;
            self.openings.swap(last, picked as usize);
        }
        self.is_shuffled = true;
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

    /// What the players of such a game were asked, each with the pit that they chose.
    pub fn questions_of(&self, game: &Game, stream: u64, number: u64) -> Vec<(Question, Pit)> {
        let all_draws = self.draws_of(game, stream).enumerate();
        let asked = |(ply, draws)| {
            (
                Question::in_game(game, number, ply, draws),
                game.moves()[ply].pit,
            )
        };
        all_draws.skip(game.opening_plies()).map(asked).collect()
    }

    /// The `index`th set of draws that belongs to a position, whatever game it is in. Each odd set
    /// mirrors the one before it, so that a few sets already reach both ends.
    pub fn draws_in(&self, position: Position, index: u64) -> Draws {
        let seed = self.seed ^ position_hash(position);
        let draws = Stream::new(Generator::ChaCha8, seed, index / 2).take(Pit::ALL.len());
        Draws(
            draws
                .0
                .map(|word| if index % 2 == 1 { !word } else { word }),
        )
    }

    /// The draws for the move after these, on the first stream.
    pub fn next_draws(&self, game: &Game) -> Draws {
        let mut stream = Stream::new(self.generator, self.seed, 1);
        let mut draws = Draws::default();
        for index in 0..=game.moves().len() {
            draws = stream.take(game.before(index).legal_moves().len());
        }
        draws
    }
}
