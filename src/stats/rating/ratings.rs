//! What the fitted ratings say about the players and their pairings.

use super::fit::RatingFit;
use super::reach::Reachability;
use super::rounds::{Rounds, pairings};
use crate::stats::distribution::{SIGNIFICANCE, normal_cdf};
use crate::stats::elo::{Elo, score_of};
use crate::stats::matrix::Matrix;
use crate::stats::ratio::RatioSample;
use crate::stats::{Estimate, Ratio, Worth};

/// A pairing is flagged only if it is off by this much of a score, as well as beyond chance.
const NOTABLE_MISFIT: f64 = 0.02;
/// In Elo. It keeps a gap's interval finite when there are too few rounds to say more.
const MAX_HALF_WIDTH: f64 = 4000.0;

pub struct Ratings {
    /// With the first player at zero.
    elo: Vec<f64>,
    covariance: Matrix,
    rounds: u64,
    reach: Reachability,
    /// In the order of [`pairings`].
    scores: Vec<RatioSample>,
}

impl Ratings {
    /// `worths` are in the order of [`pairings`].
    pub fn fit(rounds: &Rounds, worths: &[Worth]) -> Self {
        let scores: Vec<Ratio> = rounds
            .contests
            .iter()
            .map(|contest| contest.score)
            .collect();
        let reach = Reachability::new(rounds.players(), &scores);
        let RatingFit { elo, covariance } = RatingFit::new(rounds, worths, &reach);
        let discount = |(score, &worth): (&Ratio, &Worth)| score.discounted(worth);
        Self {
            elo,
            covariance,
            rounds: rounds.count(),
            reach,
            scores: scores.iter().zip(worths).map(discount).collect(),
        }
    }

    pub fn weakest_first(&self) -> Vec<usize> {
        self.reach.weakest_first(|player| self.elo[player])
    }

    /// How far `player` is above `base`.
    pub fn gap(&self, player: usize, base: usize) -> Elo {
        if player == base {
            return Elo::Estimate(Estimate::exact(0.0));
        }
        let gap = self.elo[player] - self.elo[base];
        if self.reach.is_wholly_above(player, base) {
            return Elo::AtLeast(gap);
        }
        if self.reach.is_wholly_above(base, player) {
            return Elo::AtMost(gap);
        }
        let covariance = &self.covariance;
        let variance =
            covariance[player][player] + covariance[base][base] - 2.0 * covariance[player][base];
        let standard_error = variance.max(0.0).sqrt();
        let possible = gap - MAX_HALF_WIDTH..=gap + MAX_HALF_WIDTH;
        Elo::Estimate(Estimate::student(
            gap,
            standard_error,
            self.rounds,
            possible,
        ))
    }

    /// For each pairing, the score that the ratings predict, and whether the result contradicts it.
    pub fn predictions(&self) -> Vec<(f64, bool)> {
        let mut predictions = Vec::new();
        for ((player, opponent), score) in pairings(self.elo.len()).zip(&self.scores) {
            let expected = score_of(self.elo[player] - self.elo[opponent]);
            // A bound predicts no particular score.
            let is_estimate = self.reach.is_mutual(player, opponent);
            predictions.push((expected, is_estimate && self.contradicts(score, expected)));
        }
        predictions
    }

    fn contradicts(&self, score: &RatioSample, expected: f64) -> bool {
        let games = (2 * score.samples) as f64;
        let binomial_error = (expected * (1.0 - expected) / games).sqrt();
        let error = score.standard_error.max(binomial_error);
        let misfit = (score.value - expected).abs();
        let p_value = 2.0 * normal_cdf(-misfit / error);
        // Bonferroni's correction for the number of pairings.
        let corrected = p_value * self.scores.len() as f64;
        corrected < SIGNIFICANCE && misfit > NOTABLE_MISFIT
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::elo::HALF_POINTS_PER_PAIR;
    use crate::testing::Dice;

    /// Synthetic players. Each round's opening suits some of them, in all their games.
    fn round_robin(
        dice: &mut Dice,
        players: usize,
        round_count: u64,
        expected: impl Fn(usize, usize) -> f64,
    ) -> Ratings {
        let pairings: Vec<_> = pairings(players).collect();
        let mut rounds = Rounds::default();
        for _ in 0..round_count {
            let form: Vec<f64> = (0..players).map(|_| dice.unit() - 0.5).collect();
            rounds.add(players, |pairing, contest| {
                let (player, opponent) = pairings[pairing];
                let usual = expected(player, opponent);
                let score = usual + (form[player] - form[opponent]) * usual.min(1.0 - usual);
                let half_points = dice.half_points(score) + dice.half_points(score);
                contest.score.add(half_points.into(), HALF_POINTS_PER_PAIR);
                half_points
            });
        }
        Ratings::fit(&rounds, &vec![Worth::FULL; pairings.len()])
    }

    #[test]
    fn intervals_cover_the_true_ratings() {
        let truth = [0.0, -120.0, 90.0, 300.0];
        let expected = |player: usize, opponent: usize| score_of(truth[player] - truth[opponent]);
        let mut dice = Dice::new(3);
        let mut covered = 0;
        let mut flagged = 0;
        for _ in 0..500 {
            let ratings = round_robin(&mut dice, truth.len(), 200, expected);
            for (player, base) in [(1, 0), (2, 0), (3, 0), (3, 2)] {
                let interval = ratings.gap(player, base).range();
                if interval.contains(truth[player] - truth[base]) {
                    covered += 1;
                }
            }
            if ratings.predictions().iter().any(|&(_, misfit)| misfit) {
                flagged += 1;
            }
        }
        assert!((1860..=1940).contains(&covered), "{covered} of 2,000");
        assert!(flagged <= 25, "{flagged} of 500");
    }

    #[test]
    fn a_small_ladder_of_similar_players_covers_their_gap() {
        let mut dice = Dice::new(6);
        for lost_share in [0.02, 0.05, 0.15] {
            let truth = crate::stats::elo::elo_of(0.5 - lost_share / 2.0);
            for round_count in [10, 20, 50] {
                let mut covered = 0;
                for _ in 0..1000 {
                    let mut rounds = Rounds::default();
                    for _ in 0..round_count {
                        let half_points = if dice.unit() < lost_share { 0 } else { 2 };
                        rounds.add(2, |_, contest| {
                            contest.score.add(half_points.into(), HALF_POINTS_PER_PAIR);
                            half_points
                        });
                    }
                    let gap = Ratings::fit(&rounds, &[Worth::FULL]).gap(1, 0);
                    covered += usize::from(gap.range().contains(truth));
                }
                assert!(covered >= 935, "{lost_share}, {round_count}: {covered}");
            }
        }
    }

    #[test]
    fn a_cycle_is_flagged() {
        let expected = |player, opponent| if player - opponent == 1 { 0.7 } else { 0.3 };
        let ratings = round_robin(&mut Dice::new(4), 3, 500, expected);
        assert!(ratings.predictions().iter().all(|&(_, misfit)| misfit));
    }

    #[test]
    fn perfect_scores_give_finite_bounds() {
        let expected = |player, _| if player == 2 { 1.0 } else { 0.6 };
        let ratings = round_robin(&mut Dice::new(5), 3, 100, expected);
        assert!(matches!(ratings.gap(1, 0), Elo::Estimate(gap) if gap.contains(70.4)));
        assert!(matches!(ratings.gap(2, 0), Elo::AtLeast(gap) if (600.0..720.0).contains(&gap)));
        assert!(matches!(ratings.gap(1, 2), Elo::AtMost(gap) if (-650.0..-500.0).contains(&gap)));
    }
}
