//! How likely each move is, over all draws.

use super::choice::Scorer;
use super::score::INFINITY;
use crate::error::Result;
use crate::game::layout::PITS;
use crate::game::{Pit, Pits};

/// Gauss and Legendre's places in -1..1 and their weights, which add up to 1. Three integrate a
/// product of five straight lines exactly.
const QUADRATURE: [(f64, f64); 3] = [
    (-0.774_596_669_241_483_4, 5.0 / 18.0),
    (0.0, 8.0 / 18.0),
    (0.774_596_669_241_483_4, 5.0 / 18.0),
];

/// The probability of each pit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Odds(pub [f64; PITS]);

impl Odds {
    pub fn in_proportion_to(weights: [f64; PITS]) -> Self {
        let sum: f64 = weights.iter().sum();
        Self(weights.map(|weight| weight / sum))
    }

    pub fn even(pits: Pits) -> Self {
        Self::in_proportion_to(Pit::ALL.map(|pit| u8::from(pits.contains(pit)).into()))
    }

    /// Of the player that adds this noise to its scores. It asks only for the scores of moves that
    /// the noise can lift to the top.
    pub fn of_scorer(scorer: &mut dyn Scorer, legal: Pits, noise: i32) -> Result<Self> {
        Ok(Self::of_scores(
            contenders(scorer, legal, 2 * noise)?,
            noise,
        ))
    }

    /// `scores` are by pit.
    pub fn of_scores(scores: [Option<i32>; PITS], noise: i32) -> Self {
        if noise > 0 {
            let chance = |pit: Pit| chance_to_lead(pit, scores, noise);
            return Self::in_proportion_to(Pit::ALL.map(chance));
        }
        let best = scores.into_iter().max().flatten();
        let is_best = |pit: &Pit| scores[pit.index()] == best;
        Self::even(Pits::of(Pit::ALL.into_iter().filter(is_best)))
    }

    /// The pits that can come up.
    pub fn moves(self) -> impl Iterator<Item = (Pit, f64)> {
        let all = Pit::ALL.into_iter().zip(self.0);
        all.filter(|&(_, chance)| chance > 0.0)
    }
}

/// The exact scores, by pit, of at least those moves that are within `margin` of the best.
pub(super) fn contenders(
    scorer: &mut dyn Scorer,
    legal: Pits,
    margin: i32,
) -> Result<[Option<i32>; PITS]> {
    let guesses = scorer.guesses();
    let mut ranks: [usize; PITS] = std::array::from_fn(|rank| rank);
    let ranks = &mut ranks[..legal.len()];
    ranks.sort_by_key(|&rank| -guesses[rank]);

    let mut scores = [None; PITS];
    let mut too_low = -INFINITY;
    for pit in ranks.iter().map(|&rank| legal.member(rank)) {
        // Most moves fall short, which a null window shows most cheaply.
        if too_low > -INFINITY && scorer.score(pit, too_low, too_low + 1)? <= too_low {
            continue;
        }
        let score = scorer.score(pit, too_low, INFINITY)?;
        scores[pit.index()] = Some(score);
        too_low = too_low.max(score - margin - 1);
    }
    Ok(scores)
}

/// The mean, over this pit's noisy score, of the chance that all others stay below it.
fn chance_to_lead(pit: Pit, scores: [Option<i32>; PITS], noise: i32) -> f64 {
    let Some(own_score) = scores[pit.index()] else {
        return 0.0;
    };
    let mut rivals = scores;
    rivals[pit.index()] = None;
    let width = f64::from(2 * noise);
    let all_stay_below = |value: f64| -> f64 {
        let stays_below = |score: &i32| ((value - f64::from(score - noise)) / width).min(1.0);
        rivals.iter().flatten().map(stays_below).product()
    };

    // That chance is a polynomial between any two rivals' highest noisy scores.
    let best_score = scores.into_iter().flatten().fold(own_score, i32::max);
    let mut ends = scores.map(|score| score.unwrap_or(own_score).min(own_score) + noise);
    ends.sort_unstable();
    let mut from = best_score - noise;
    let mut integral = 0.0;
    for to in ends {
        if to <= from {
            continue;
        }
        let (middle, length) = (f64::from(from + to) / 2.0, f64::from(to - from));
        for (place, weight) in QUADRATURE {
            integral += weight * length * all_stay_below(middle + place * length / 2.0);
        }
        from = to;
    }
    integral / width
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_odds_are_those_worked_out_by_hand() {
        let odds = |scores, noise| Odds::of_scores(scores, noise).0;
        // The weaker move wins in a triangle with an eighth of the square's area.
        let two = odds([Some(0), None, Some(-900), None, None, Some(-1800)], 900);
        assert!((two[2] - 0.125).abs() < 1e-12, "{two:?}");
        assert_eq!([two[1], two[5]], [0.0; 2]);
        for share in odds([Some(7); PITS], 2500) {
            assert!((share - 1.0 / 6.0).abs() < 1e-12);
        }
        let ties = odds([Some(1), Some(0), Some(1), None, None, None], 0);
        assert_eq!(ties, [0.5, 0.0, 0.5, 0.0, 0.0, 0.0]);
    }
}
