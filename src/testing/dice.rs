//! Seeded chance for simulations.

use crate::arena::{Generator, Stream};

pub struct Dice(Stream);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Stream::new(Generator::ChaCha8, seed, 1))
    }

    /// At least 0 and below 1.
    pub fn unit(&mut self) -> f64 {
        let word = self.0.take(1).0[0];
        f64::from(word) / 2f64.powi(32)
    }

    /// The index of one of these shares, which sum to 1.
    pub fn pick(&mut self, shares: &[f64]) -> usize {
        let mut roll = self.unit();
        let is_hit = |share: &f64| {
            roll -= share;
            roll < 0.0
        };
        shares.iter().position(is_hit).unwrap_or(shares.len() - 1)
    }

    /// The result of a game with this expected score and a few ties.
    pub fn half_points(&mut self, score: f64) -> u8 {
        let roll = self.unit();
        let half_tie_rate = 0.1 * score.min(1.0 - score);
        let wins = roll < score - half_tie_rate;
        let wins_or_ties = roll < score + half_tie_rate;
        u8::from(wins) + u8::from(wins_or_ties)
    }
}
