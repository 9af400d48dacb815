//! The conditional logit (McFadden, 1974): each option is chosen with a chance in proportion to e
//! to the power of its features' weighted sum.

use super::matrix::{Matrix, inverse, times_vector};

pub const MAX_OPTIONS: usize = 6;
/// Before any choice is seen, each weight is taken to be normal around 0 with this variance. That
/// keeps it finite where somebody always takes an extra turn.
const PRIOR_VARIANCE: f64 = 25.0;
const MAX_STEPS: usize = 100;
/// Newton's method ends once a step promises less than this in the log-likelihood.
const LEAST_GAIN: f64 = 1e-4;

pub struct Choice<const N: usize> {
    /// The features of the first `count` options.
    pub options: [[f64; N]; MAX_OPTIONS],
    pub count: usize,
    pub chosen: usize,
}

impl<const N: usize> Choice<N> {
    /// Those beyond its options are 0.
    pub fn chances(&self, weights: &[f64; N]) -> [f64; MAX_OPTIONS] {
        let mut sums = [f64::NEG_INFINITY; MAX_OPTIONS];
        for (sum, features) in sums.iter_mut().zip(&self.options[..self.count]) {
            *sum = features.iter().zip(weights).map(|(a, b)| a * b).sum();
        }
        let highest = sums.into_iter().fold(f64::NEG_INFINITY, f64::max);
        let odds = sums.map(|sum| libm::exp(sum - highest));
        let total: f64 = odds.iter().sum();
        odds.map(|odds| odds / total)
    }
}

#[derive(Clone, Copy)]
pub struct Fitted<const N: usize> {
    pub weights: [f64; N],
    /// With the prior's.
    pub log_likelihood: f64,
}

/// The log-likelihood at some weights, with its slope and its curvature.
struct Slope<const N: usize> {
    at: Fitted<N>,
    gradient: [f64; N],
    information: [[f64; N]; N],
}

/// The most likely weights, by Newton's method from `start`.
pub fn fit<const N: usize>(
    choices: impl Iterator<Item = Choice<N>> + Clone,
    start: [f64; N],
) -> Fitted<N> {
    let mut slope = Slope::at(start, choices.clone());
    let mut step = slope.newton_step();
    for _ in 0..MAX_STEPS {
        let promised: f64 = step.iter().zip(slope.gradient).map(|(a, b)| a * b).sum();
        if promised < LEAST_GAIN {
            break;
        }
        let weights = std::array::from_fn(|index| slope.at.weights[index] + step[index]);
        let next = Slope::at(weights, choices.clone());
        if next.at.log_likelihood >= slope.at.log_likelihood {
            slope = next;
            step = slope.newton_step();
        } else {
            step.iter_mut().for_each(|part| *part /= 2.0);
        }
    }
    slope.at
}

impl<const N: usize> Slope<N> {
    fn at(weights: [f64; N], choices: impl Iterator<Item = Choice<N>>) -> Self {
        let squares: f64 = weights.iter().map(|weight| weight * weight).sum();
        let mut slope = Self {
            at: Fitted {
                weights,
                log_likelihood: -squares / (2.0 * PRIOR_VARIANCE),
            },
            gradient: weights.map(|weight| -weight / PRIOR_VARIANCE),
            information: [[0.0; N]; N],
        };
        for index in 0..N {
            slope.information[index][index] = 1.0 / PRIOR_VARIANCE;
        }
        choices.for_each(|choice| slope.add(&choice));
        slope
    }

    fn add(&mut self, choice: &Choice<N>) {
        let chances = choice.chances(&self.at.weights);
        self.at.log_likelihood += libm::log(chances[choice.chosen]);
        let options = choice.options[..choice.count].iter().zip(chances);
        let mut expected = [0.0; N];
        for (features, chance) in options.clone() {
            for (sum, feature) in expected.iter_mut().zip(features) {
                *sum += chance * feature;
            }
        }
        let surprise = |features: &[f64; N]| -> [f64; N] {
            std::array::from_fn(|index| features[index] - expected[index])
        };
        let of_chosen = surprise(&choice.options[choice.chosen]);
        for (sum, surprise) in self.gradient.iter_mut().zip(of_chosen) {
            *sum += surprise;
        }
        for (features, chance) in options {
            let surprises = surprise(features);
            for (row, one) in self.information.iter_mut().zip(surprises) {
                for (entry, other) in row.iter_mut().zip(surprises) {
                    *entry += chance * one * other;
                }
            }
        }
    }

    fn newton_step(&self) -> Vec<f64> {
        let information: Matrix = self.information.iter().map(Vec::from).collect();
        times_vector(&inverse(information), &self.gradient)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Dice;

    fn choices(weights: [f64; 3], count: usize) -> Vec<([[f64; 3]; MAX_OPTIONS], usize)> {
        let mut dice = Dice::new(1);
        let mut choose = |_| {
            let options = [(); MAX_OPTIONS].map(|()| [(); 3].map(|()| (3.0 * dice.unit()).floor()));
            let mut left = dice.unit();
            let is_reached = |chance: &f64| {
                left -= chance;
                left <= 0.0
            };
            let chosen = choice(&(options, 0))
                .chances(&weights)
                .iter()
                .position(is_reached);
            (options, chosen.unwrap())
        };
        (0..count).map(&mut choose).collect()
    }

    fn choice(&(options, chosen): &([[f64; 3]; MAX_OPTIONS], usize)) -> Choice<3> {
        Choice {
            options,
            count: 4,
            chosen,
        }
    }

    #[test]
    fn it_finds_the_weights_that_made_the_choices_from_any_start() {
        let truth = [2.0, -0.5, 0.0];
        let made = choices(truth, 20_000);
        for start in [[0.0; 3], [-9.0, 9.0, 9.0]] {
            let fitted = fit(made.iter().map(choice), start);
            for (found, truth) in fitted.weights.into_iter().zip(truth) {
                assert!((found - truth).abs() < 0.06, "{found} for {truth}");
            }
        }
    }

    #[test]
    fn a_rule_that_is_never_broken_gets_a_large_but_finite_weight() {
        let made = choices([100.0, 0.0, 0.0], 500);
        let [weight, ..] = fit(made.iter().map(choice), [0.0; 3]).weights;
        assert!((5.0..12.0).contains(&weight), "{weight}");
    }
}
