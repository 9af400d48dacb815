//! How much of a set of games is new evidence.
//!
//! Leaving the repeats out would bias every figure, so they only widen the intervals.

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::game::{Game, Position, Seat};
use crate::stats::Worth;

#[derive(Default)]
pub struct Repeats {
    /// Hashes of the positions of the games that were new.
    known: FxHashSet<u64>,
    new_games: u64,
    repeats: u64,
}

impl Repeats {
    /// A game is a repeat if earlier ones had more than half of its positions with a choice.
    /// Players without noise replay one game, in which only their ties vary.
    pub fn add(&mut self, game: &Game) {
        let choices = game.choices_of(&Seat::BOTH);
        let hashes: Vec<u64> = choices.map(|(position, _)| hash(position)).collect();
        let known = hashes.iter().filter(|it| self.known.contains(it)).count();
        if 2 * known > hashes.len() {
            self.repeats += 1;
        } else {
            self.new_games += 1;
            self.known.extend(hashes);
        }
    }

    pub fn count(&self) -> u64 {
        self.repeats
    }

    pub fn worth(&self) -> Worth {
        let games = self.new_games + self.repeats;
        Worth(self.new_games.max(1) as f64 / games.max(1) as f64)
    }
}

fn hash(position: Position) -> u64 {
    xxh3_64_with_seed(&position.cells(), position.turn() as u64)
}
