//! Ratings for a round robin, fitted jointly.
//!
//! The fit maximises the logistic (Bradley-Terry) likelihood of the pair scores. Its intervals are
//! sandwich estimates (White, 1982) with the *round* as the unit: all pairs on one opening.

use serde::{Deserialize, Serialize};

use super::elo::{Elo, perfect_score_bound, score_of};
use super::{Contest, Estimate, Ratio, merge_fields, normal_cdf};

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// A pairing is flagged only if it is off by this much of a score, as well as beyond chance.
const NOTABLE_MISFIT: f64 = 0.02;

/// Each pairing once, as `(player, opponent)` with the player later in the list.
pub fn pairings(players: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (1..players).flat_map(|player| (0..player).map(move |opponent| (player, opponent)))
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Rounds {
    /// In the order of [`pairings`].
    pub contests: Vec<Contest>,
    /// Sums over rounds of each player's half points, and of their products.
    totals: Vec<u64>,
    products: Vec<u64>,
}

merge_fields!(Rounds: contests, totals, products);

impl Rounds {
    /// Adds a round. `enter` adds one pairing's pair to its contest and gives the player's half points.
    pub fn add(&mut self, players: usize, mut enter: impl FnMut(usize, &mut Contest) -> u8) {
        self.contests
            .resize_with(pairings(players).count(), Contest::default);
        self.totals.resize(players, 0);
        self.products.resize(players * players, 0);
        let mut totals = vec![0; players];
        for (pairing, (player, opponent)) in pairings(players).enumerate() {
            let half_points = u64::from(enter(pairing, &mut self.contests[pairing]));
            totals[player] += half_points;
            totals[opponent] += 4 - half_points;
        }
        for (player, total) in totals.iter().enumerate() {
            self.totals[player] += total;
            (0..players)
                .for_each(|other| self.products[player * players + other] += total * totals[other]);
        }
    }
}

pub struct Ratings {
    /// In Elo, with the first player at zero.
    values: Vec<f64>,
    covariance: Matrix,
    rounds: u64,
    /// Whether a chain of points won leads from one player to another.
    reaches: Vec<Vec<bool>>,
    scores: Vec<Ratio>,
}

type Matrix = Vec<Vec<f64>>;

impl Ratings {
    pub fn fit(rounds: &Rounds) -> Self {
        let (players, scores) = (
            rounds.totals.len(),
            rounds
                .contests
                .iter()
                .map(|contest| contest.score)
                .collect::<Vec<_>>(),
        );
        let (count, reaches) = (scores[0].units, reachability(players, &scores));
        let observed = fitted_scores(&rounds.totals, &scores, &reaches);

        let mut logits = vec![0.0; players];
        let mut inverse = Matrix::new();
        for _ in 0..500 {
            let (mut gradient, mut information) =
                (vec![0.0; players], vec![vec![0.0; players]; players]);
            for ((player, opponent), score) in pairings(players)
                .zip(&observed)
                .filter_map(|(pairing, score)| Some((pairing, (*score)?)))
            {
                let expected = score_of(ELO_PER_LOGIT * (logits[player] - logits[opponent]));
                for (one, other, sign) in [(player, opponent, 1.0), (opponent, player, -1.0)] {
                    gradient[one] += sign * (score - expected);
                    information[one][one] += expected * (1.0 - expected);
                    information[one][other] -= expected * (1.0 - expected);
                }
            }
            inverse = anchored_inverse(information);
            let steps: Vec<f64> = inverse.iter().map(|row| dot(row, &gradient)).collect();
            // Newton's method, with long steps shortened so that it cannot overshoot.
            let longest = steps
                .iter()
                .fold(0f64, |longest, step| longest.max(step.abs()));
            logits
                .iter_mut()
                .zip(&steps)
                .for_each(|(logit, step)| *logit += step / longest.max(1.0));
            if longest < 1e-10 {
                break;
            }
        }

        let units = count as f64;
        let spread = |one: usize, other: usize| {
            let centred = rounds.products[one * players + other] as f64
                - rounds.totals[one] as f64 * rounds.totals[other] as f64 / units;
            centred / 16.0 / (units * (units - 1.0).max(1.0)) * ELO_PER_LOGIT * ELO_PER_LOGIT
        };
        let spread: Matrix = (0..players)
            .map(|one| (0..players).map(|other| spread(one, other)).collect())
            .collect();
        let times = |left: &Matrix, right: &Matrix| -> Matrix {
            left.iter()
                .map(|row| right.iter().map(|column| dot(row, column)).collect())
                .collect()
        };
        let covariance = times(&times(&inverse, &spread), &inverse);
        Self {
            values: logits.iter().map(|logit| logit * ELO_PER_LOGIT).collect(),
            covariance,
            rounds: count,
            reaches,
            scores,
        }
    }

    pub fn weakest_first(&self) -> Vec<usize> {
        order(&self.reaches, |player| self.values[player])
    }

    /// How far `player` is above `base`.
    pub fn gap(&self, player: usize, base: usize) -> Elo {
        let (gap, covariance) = (self.values[player] - self.values[base], &self.covariance);
        let variance =
            covariance[player][player] + covariance[base][base] - 2.0 * covariance[player][base];
        match (self.reaches[player][base], self.reaches[base][player]) {
            _ if player == base => Elo::Estimate(Estimate::exact(0.0)),
            (true, false) => Elo::AtLeast(gap),
            (false, true) => Elo::AtMost(gap),
            _ => Elo::Estimate(Estimate::student(
                gap,
                variance.max(0.0).sqrt(),
                self.rounds,
                gap - 4000.0..=gap + 4000.0,
            )),
        }
    }

    /// For each pairing, the score that the ratings predict, and whether the result contradicts it.
    pub fn predictions(&self) -> Vec<(f64, bool)> {
        let predict = |((player, opponent), score): ((usize, usize), &Ratio)| {
            let expected = score_of(self.values[player] - self.values[opponent]);
            let error = score
                .standard_error()
                .max((expected * (1.0 - expected) / (2 * self.rounds) as f64).sqrt());
            let misfit = (score.value() - expected).abs();
            // Bonferroni's correction for the number of pairings.
            let beyond_chance =
                2.0 * normal_cdf(-misfit / error) * (self.scores.len() as f64) < 0.05;
            // A bound predicts no particular score.
            let is_estimate = self.reaches[player][opponent] && self.reaches[opponent][player];
            (
                expected,
                is_estimate && beyond_chance && misfit > NOTABLE_MISFIT,
            )
        };
        pairings(self.values.len())
            .zip(&self.scores)
            .map(predict)
            .collect()
    }
}

/// Ratings are finite exactly when every player reaches every other (Ford, 1957).
fn reachability(players: usize, scores: &[Ratio]) -> Vec<Vec<bool>> {
    let mut reaches = vec![vec![false; players]; players];
    for ((player, opponent), score) in pairings(players).zip(scores) {
        (reaches[player][opponent], reaches[opponent][player]) = (score.x > 0, score.x < score.y);
    }
    for via in 0..players {
        let onward = reaches[via].clone();
        for row in reaches.iter_mut().filter(|row| row[via]) {
            row.iter_mut()
                .zip(&onward)
                .for_each(|(reached, onward)| *reached |= onward);
        }
    }
    reaches
}

/// The weakest first. Groups that a perfect score separates are in order whatever their ratings.
fn order<K: PartialOrd>(reaches: &[Vec<bool>], strength: impl Fn(usize) -> K) -> Vec<usize> {
    let key = |player: usize| {
        (
            (0..reaches.len())
                .filter(|&other| other != player && reaches[player][other])
                .count(),
            strength(player),
        )
    };
    let mut order: Vec<usize> = (0..reaches.len()).collect();
    order.sort_by(|&a, &b| {
        key(a)
            .partial_cmp(&key(b))
            .unwrap_or(std::cmp::Ordering::Equal)
    });
    order
}

/// Where one group never took a point from another, a single pairing ties them together, so that
/// the gaps within each stay unbiased. It counts as the most that the loser could be worth.
fn fitted_scores(totals: &[u64], scores: &[Ratio], reaches: &[Vec<bool>]) -> Vec<Option<f64>> {
    let (bound, order) = (
        perfect_score_bound(scores[0].units),
        order(reaches, |player| totals[player]),
    );
    let is_next_above = |upper: usize, lower: usize| {
        order
            .array_windows()
            .any(|neighbours| *neighbours == [lower, upper])
    };
    let score = |((player, opponent), score): ((usize, usize), &Ratio)| match (
        reaches[player][opponent],
        reaches[opponent][player],
    ) {
        (true, false) => is_next_above(player, opponent).then_some(bound),
        (false, true) => is_next_above(opponent, player).then_some(1.0 - bound),
        _ => Some(score.value()),
    };
    pairings(totals.len()).zip(scores).map(score).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The inverse with the first row and column held at zero, by Gauss-Jordan elimination. The rest
/// is positive definite, so it needs no pivoting.
fn anchored_inverse(mut matrix: Matrix) -> Matrix {
    matrix[0].fill(0.0);
    matrix.iter_mut().for_each(|row| row[0] = 0.0);
    for pivot in 1..matrix.len() {
        let scale = 1.0 / std::mem::replace(&mut matrix[pivot][pivot], 1.0).max(1e-30);
        matrix[pivot].iter_mut().for_each(|entry| *entry *= scale);
        let pivot_row = matrix[pivot].clone();
        for (_, row) in matrix
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| *index != pivot)
        {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut()
                .zip(&pivot_row)
                .for_each(|(entry, above)| *entry -= factor * above);
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Dice;

    /// Synthetic players. Each round's opening suits some of them, in all their games.
    fn round_robin(
        dice: &mut Dice,
        players: usize,
        count: u64,
        expected: impl Fn(usize, usize) -> f64,
    ) -> Ratings {
        let (mut rounds, pairings) = (Rounds::default(), pairings(players).collect::<Vec<_>>());
        for _ in 0..count {
            let form: Vec<f64> = (0..players).map(|_| dice.unit() - 0.5).collect();
            rounds.add(players, |pairing, contest| {
                let (player, opponent) = pairings[pairing];
                let score = expected(player, opponent);
                let score = score + (form[player] - form[opponent]) * score.min(1.0 - score);
                let half_points = dice.half_points(score) + dice.half_points(score);
                contest.score.add(half_points.into(), 4);
                half_points
            });
        }
        Ratings::fit(&rounds)
    }

    #[test]
    fn intervals_cover_the_true_ratings() {
        let (mut dice, truth) = (Dice::new(3), [0.0, -120.0, 90.0, 300.0]);
        let (mut covered, mut flagged) = (0, 0);
        for _ in 0..500 {
            let ratings = round_robin(&mut dice, 4, 200, |player, opponent| {
                score_of(truth[player] - truth[opponent])
            });
            covered += [(1, 0), (2, 0), (3, 0), (3, 2)]
                .iter()
                .filter(|&&(player, base)| {
                    ratings
                        .gap(player, base)
                        .range()
                        .contains(truth[player] - truth[base])
                })
                .count();
            flagged += usize::from(ratings.predictions().iter().any(|&(_, misfit)| misfit));
        }
        assert!((1860..=1940).contains(&covered), "{covered} of 2,000");
        assert!(flagged <= 25, "{flagged} of 500");
    }

    #[test]
    fn a_cycle_is_flagged() {
        let ratings = round_robin(&mut Dice::new(4), 3, 500, |player, opponent| {
            if player - opponent == 1 { 0.7 } else { 0.3 }
        });
        assert!(ratings.predictions().iter().all(|&(_, misfit)| misfit));
    }

    #[test]
    fn perfect_scores_give_finite_bounds() {
        let ratings = round_robin(&mut Dice::new(5), 3, 100, |player, _| {
            if player == 2 { 1.0 } else { 0.6 }
        });
        assert!(matches!(ratings.gap(1, 0), Elo::Estimate(gap) if gap.contains(70.4)));
        assert!(
            matches!(ratings.gap(2, 0), Elo::AtLeast(bound) if (600.0..720.0).contains(&bound))
        );
        assert!(
            matches!(ratings.gap(1, 2), Elo::AtMost(bound) if (-650.0..-500.0).contains(&bound))
        );
    }
}
