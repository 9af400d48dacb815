//! How well a model predicts games that it was not fitted on.

use serde::Serialize;

use super::models::{Chances, log_chance};
use super::sample::{Observation, Sample};
use crate::stats::{Estimate, Ratio};

/// Up to six moves may share the first place, and each then gets its part of a hit.
const PARTS_OF_A_HIT: u64 = 60;
/// Tallies hold whole numbers.
const PARTS_OF_A_NAT: f64 = 1000.0;
/// Chances that are closer than this differ only by rounding.
const SAME_CHANCE: f64 = 1e-9;

#[derive(Default, Serialize)]
pub struct Prediction {
    pub player: String,
    /// How often its likeliest move was the one played.
    pub hit_rate: Estimate,
    /// The mean of minus the natural logarithm of its chance for the move played.
    pub log_loss: Estimate,
}

impl Prediction {
    /// `predict` takes a choice and the fold of its game.
    pub fn new(
        player: String,
        sample: &Sample,
        predict: impl Fn(&Observation, usize) -> Chances,
    ) -> Self {
        let mut hits = Ratio::default();
        let mut loss = Ratio::default();
        for (fold, game) in sample.games() {
            let mut game_hits = 0;
            let mut game_loss = 0.0;
            for observation in game {
                let chances = predict(observation, fold);
                game_hits += parts_of_hit(&chances[..observation.count], observation.chosen);
                game_loss -= log_chance(chances[observation.chosen], observation);
            }
            let choices = game.len() as u64;
            hits.add(game_hits, choices * PARTS_OF_A_HIT);
            loss.add((game_loss * PARTS_OF_A_NAT).round() as u64, choices);
        }
        Self {
            player,
            hit_rate: hits.discounted(sample.worth).rate(),
            log_loss: loss
                .discounted(sample.worth)
                .estimate(0.0..=f64::MAX)
                .map(|it| it / PARTS_OF_A_NAT),
        }
    }
}

fn parts_of_hit(chances: &[f64], chosen: usize) -> u64 {
    let highest = chances.iter().copied().fold(0.0, f64::max);
    let is_first = |chance: &&f64| highest - **chance < SAME_CHANCE;
    if !is_first(&&chances[chosen]) {
        return 0;
    }
    PARTS_OF_A_HIT / chances.iter().filter(is_first).count() as u64
}
