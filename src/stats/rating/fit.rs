//! The most likely ratings, and their covariance.

use std::f64::consts::LN_10;

use super::reach::Reachability;
use super::rounds::{Rounds, pairings};
use crate::stats::distribution::Z_95;
use crate::stats::elo::{ELO_PER_TENFOLD_ODDS, perfect_score_bound, score_of};
use crate::stats::matrix::{Matrix, anchored_inverse, times_symmetric, times_vector};
use crate::stats::{Estimate, Ratio, Worth};

const ELO_PER_LOGIT: f64 = ELO_PER_TENFOLD_ODDS / LN_10;
const MAX_NEWTON_STEPS: usize = 500;
/// A step of fewer logits than this ends the fit.
const CONVERGED: f64 = 1e-10;

pub struct RatingFit {
    /// With the first player at zero.
    pub elo: Vec<f64>,
    pub covariance: Matrix,
}

impl RatingFit {
    pub fn new(rounds: &Rounds, worths: &[Worth], reach: &Reachability) -> Self {
        let scores = scores_to_fit(rounds, worths, reach);
        let mut logits = vec![0.0; rounds.players()];
        let mut inverse_information = Matrix::new();
        for _ in 0..MAX_NEWTON_STEPS {
            let (gradient, information) = gradient_and_information(&logits, &scores);
            inverse_information = anchored_inverse(information);
            let steps = times_vector(&inverse_information, &gradient);
            // Long steps are shortened, so that Newton's method cannot overshoot.
            let longest = steps.iter().map(|step| step.abs()).fold(0.0, f64::max);
            for (logit, step) in logits.iter_mut().zip(&steps) {
                *logit += step / longest.max(1.0);
            }
            if longest < CONVERGED {
                break;
            }
        }
        Self {
            elo: logits.iter().map(|logit| logit * ELO_PER_LOGIT).collect(),
            covariance: sandwich_covariance(rounds, &scores, &inverse_information),
        }
    }
}

struct PairingScore {
    player: usize,
    opponent: usize,
    score: f64,
    /// What a thin or a discounted sample adds to the variance that its rounds show.
    unseen_variance: f64,
}

/// Where one group never took a point from another, a single pairing ties them together, so that
/// the gaps within each stay unbiased. It counts as the most that the loser could be worth.
fn scores_to_fit(rounds: &Rounds, worths: &[Worth], reach: &Reachability) -> Vec<PairingScore> {
    let order = reach.weakest_first(|player| rounds.totals[player]);
    let is_next_above = |upper: usize, lower: usize| {
        order
            .array_windows()
            .any(|neighbours| *neighbours == [lower, upper])
    };

    let mut scores = Vec::new();
    for (index, (player, opponent)) in pairings(rounds.players()).enumerate() {
        let contest = &rounds.contests[index];
        let bound = perfect_score_bound(worths[index].of(rounds.count()));
        let score = if reach.is_wholly_above(player, opponent) {
            is_next_above(player, opponent).then_some(bound)
        } else if reach.is_wholly_above(opponent, player) {
            is_next_above(opponent, player).then_some(1.0 - bound)
        } else {
            Some(contest.score.value())
        };
        if let Some(score) = score {
            scores.push(PairingScore {
                player,
                opponent,
                score,
                unseen_variance: unseen_variance(&contest.score, worths[index]),
            });
        }
    }
    scores
}

/// The variance that would widen a score's plain interval to its honest one.
fn unseen_variance(score: &Ratio, worth: Worth) -> f64 {
    let variance = |interval: Estimate| ((interval.high - interval.low) / (2.0 * Z_95)).powi(2);
    let honest = variance(score.discounted(worth).score());
    let plain = variance(score.estimate(0.0..=1.0));
    (honest - plain).max(0.0)
}

/// The log-likelihood's first derivatives, and its second ones negated.
fn gradient_and_information(logits: &[f64], scores: &[PairingScore]) -> (Vec<f64>, Matrix) {
    let players = logits.len();
    let mut gradient = vec![0.0; players];
    let mut information = vec![vec![0.0; players]; players];
    for pairing in scores {
        let gap = logits[pairing.player] - logits[pairing.opponent];
        let expected = score_of(ELO_PER_LOGIT * gap);
        let surplus = pairing.score - expected;
        gradient[pairing.player] += surplus;
        gradient[pairing.opponent] -= surplus;
        add_pairing(&mut information, pairing, expected * (1.0 - expected));
    }
    (gradient, information)
}

/// What one player scores, the other does not, so they share its variance with opposite signs.
fn add_pairing(matrix: &mut Matrix, pairing: &PairingScore, variance: f64) {
    let PairingScore {
        player, opponent, ..
    } = *pairing;
    matrix[player][player] += variance;
    matrix[opponent][opponent] += variance;
    matrix[player][opponent] -= variance;
    matrix[opponent][player] -= variance;
}

/// In Elo squared.
fn sandwich_covariance(
    rounds: &Rounds,
    scores: &[PairingScore],
    inverse_information: &Matrix,
) -> Matrix {
    let players = rounds.players();
    let mut observed = vec![vec![0.0; players]; players];
    for (one, row) in observed.iter_mut().enumerate() {
        for (other, entry) in row.iter_mut().enumerate() {
            *entry = rounds.score_covariance(one, other) * ELO_PER_LOGIT * ELO_PER_LOGIT;
        }
    }
    for pairing in scores {
        let variance = pairing.unseen_variance * ELO_PER_LOGIT * ELO_PER_LOGIT;
        add_pairing(&mut observed, pairing, variance);
    }
    let left_half = times_symmetric(inverse_information, &observed);
    times_symmetric(&left_half, inverse_information)
}
