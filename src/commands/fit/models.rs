//! Fitting a casual player, and for comparison a noisy search, to all games and to all but a fold.

use super::history::FOLDS;
use super::sample::{DEPTHS, FEATURES, Observation, Sample};
use crate::arena::Arena;
use crate::error::Result;
use crate::player::Casual;
use crate::stats::logit::{self, Fitted, MAX_OPTIONS};

/// In log-likelihood, for each step in [`DEPTHS`]. A deeper model is slower, and must not win by
/// chance where the search hardly matters.
const PRICE_OF_DEPTH: f64 = 3.0;
/// In stones.
const NOISES: [f64; 14] = [
    0.1, 0.25, 0.5, 0.9, 1.5, 2.0, 2.5, 3.0, 4.0, 6.0, 8.0, 12.0, 20.0, 50.0,
];
/// The values of a move's own noise over which its chance is averaged.
const NOISE_STEPS: u32 = 16;
/// A noisy search never plays some moves. Each prediction leaves this much to any move at all, so
/// that one of them does not decide the comparison.
const SHARE_OF_SLIPS: f64 = 0.001;

/// A model's chance for each option.
pub type Chances = [f64; MAX_OPTIONS];

pub struct Models<M> {
    pub of_all: M,
    /// Each has not seen that fold.
    pub without_fold: [M; FOLDS],
}

#[derive(Clone, Copy)]
pub struct CasualModel {
    /// An index into [`DEPTHS`].
    depth: usize,
    fitted: Fitted<FEATURES>,
}

#[derive(Clone, Copy)]
pub struct NoisySearch {
    depth: usize,
    noise: f64,
}

impl<M: Copy> Models<M> {
    /// `likelihood` takes a candidate and the fold to leave out.
    fn best_of<C>(candidates: &[C], likelihood: impl Fn(&C, Option<usize>) -> (M, f64)) -> Self {
        let best = |fold| {
            let rated = candidates
                .iter()
                .map(|candidate| likelihood(candidate, fold));
            // Reversed, so that the first wins a tie.
            let (model, _) = rated
                .rev()
                .max_by(|a, b| a.1.total_cmp(&b.1))
                .expect("there are some");
            model
        };
        Self {
            of_all: best(None),
            without_fold: std::array::from_fn(|fold| best(Some(fold))),
        }
    }
}

impl CasualModel {
    pub fn fit(sample: &Sample, arena: &Arena) -> Result<Models<Self>> {
        let fit_at = |_: &mut _, depth: u64| {
            let depth = depth as usize;
            let fit = |fold, start| {
                let choices = sample.without(fold).map(|it| it.choice(depth));
                let fitted = logit::fit(choices, start);
                Self { depth, fitted }
            };
            let of_all = fit(None, [0.0; FEATURES]);
            let without_fold = std::array::from_fn(|fold| fit(Some(fold), of_all.fitted.weights));
            Ok(Models {
                of_all,
                without_fold,
            })
        };
        let mut by_depth = Vec::new();
        arena.progress.status("fitting");
        arena.for_each("depths", DEPTHS.len() as u64, fit_at, |it| {
            by_depth.push(it)
        })?;
        Ok(Models::best_of(&by_depth, |models, fold| {
            let model = fold.map_or(models.of_all, |fold| models.without_fold[fold]);
            let price = PRICE_OF_DEPTH * model.depth as f64;
            (model, model.fitted.log_likelihood - price)
        }))
    }

    pub fn player(&self) -> Casual {
        Casual::fitted(DEPTHS[self.depth], self.fitted.weights)
    }

    pub fn chances(&self, observation: &Observation) -> Chances {
        observation.choice(self.depth).chances(&self.fitted.weights)
    }
}

impl NoisySearch {
    pub fn fit(sample: &Sample, arena: &Arena) -> Result<Models<Self>> {
        let rate = |_: &mut _, index: u64| {
            let search = Self {
                depth: index as usize / NOISES.len(),
                noise: NOISES[index as usize % NOISES.len()],
            };
            let mut by_fold = [0.0; FOLDS];
            for (fold, game) in sample.games() {
                for observation in game {
                    let chance = search.chance(observation, observation.chosen);
                    by_fold[fold] += log_chance(chance, observation);
                }
            }
            Ok((search, by_fold))
        };
        let mut rated = Vec::new();
        let count = (DEPTHS.len() * NOISES.len()) as u64;
        arena.for_each("searches", count, rate, |it| rated.push(it))?;
        Ok(Models::best_of(&rated, |(search, by_fold), fold| {
            let left_out = fold.map_or(0.0, |fold| by_fold[fold]);
            (*search, by_fold.iter().sum::<f64>() - left_out)
        }))
    }

    pub fn spec(&self) -> String {
        format!("medium:depth={},noise={}", DEPTHS[self.depth], self.noise)
    }

    /// That the move's score and noise beat every other's.
    fn chance(&self, observation: &Observation, option: usize) -> f64 {
        let scores = observation.scores(self.depth);
        let mut chances = [1.0; NOISE_STEPS as usize];
        for other in (0..observation.count).filter(|&other| other != option) {
            let lead = (scores[option] - scores[other]) / (2.0 * self.noise);
            for (chance, step) in chances.iter_mut().zip(0..NOISE_STEPS) {
                let own_noise = (f64::from(step) + 0.5) / f64::from(NOISE_STEPS);
                *chance *= (own_noise + lead).clamp(0.0, 1.0);
            }
        }
        chances.iter().sum::<f64>() / f64::from(NOISE_STEPS)
    }

    pub fn chances(&self, observation: &Observation) -> Chances {
        let mut chances = [0.0; MAX_OPTIONS];
        for (option, chance) in chances[..observation.count].iter_mut().enumerate() {
            *chance = self.chance(observation, option);
        }
        chances
    }
}

pub fn log_chance(chance: f64, observation: &Observation) -> f64 {
    libm::log((1.0 - SHARE_OF_SLIPS) * chance + SHARE_OF_SLIPS / observation.count as f64)
}
