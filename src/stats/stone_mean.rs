//! A mean number of stones that may be negative, with the game as the sampling unit.

use std::cmp::Ordering;

use super::distribution::SIGNIFICANCE;
use super::two_sample::p_value;
use super::{Estimate, Ratio, Worth};
use crate::game::MAX_STONES;

/// No two margins are further apart. With this added to each case, no sum is negative.
const OFFSET: i64 = 2 * MAX_STONES as i64;

#[derive(Clone, Copy, Default)]
pub struct StoneMean(Ratio);

impl StoneMean {
    /// One game's `stones` in all its `cases`.
    pub fn add(&mut self, stones: i64, cases: u64) {
        self.0.add((stones + OFFSET * cases as i64) as u64, cases);
    }

    pub fn estimate(&self, worth: Worth) -> Estimate {
        let offset = OFFSET as f64;
        let raised = self.0.discounted(worth).estimate(0.0..=2.0 * offset);
        raised.map(|stones| stones - offset)
    }

    /// On which side of `bar` the mean is beyond chance, if this is one of so many `tests`.
    pub fn side_of(&self, bar: f64, tests: usize, worth: Worth) -> Option<Ordering> {
        let sample = self.0.discounted(worth);
        let excess = self.estimate(worth).value - bar;
        let chance = p_value(excess, sample.standard_error, sample.samples);
        (chance * (tests as f64) < SIGNIFICANCE).then(|| excess.total_cmp(&0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Dice;

    /// The cases of a game share most of their noise.
    fn sample(dice: &mut Dice, truth: i64) -> StoneMean {
        let mut mean = StoneMean::default();
        for _ in 0..60 {
            let cases = 1 + (dice.unit() * 20.0) as u64;
            let noise = (dice.unit() * 11.0) as i64 - 5;
            mean.add((truth + noise) * cases as i64, cases);
        }
        mean
    }

    #[test]
    fn its_interval_goes_by_games_and_covers_a_negative_mean() {
        let mut dice = Dice::new(1);
        let covers = |_: &u32| sample(&mut dice, -3).estimate(Worth::FULL).contains(-3.0);
        let covering = (0..1000).filter(covers).count();
        assert!((925..=970).contains(&covering), "{covering}");

        let mean = sample(&mut dice, -3);
        assert_eq!(mean.side_of(0.0, 10, Worth::FULL), Some(Ordering::Less));
        assert_eq!(mean.side_of(0.0, 10, Worth(0.05)), None);
        assert_eq!(mean.side_of(-3.0, 10, Worth::FULL), None);
    }
}
