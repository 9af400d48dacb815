//! Logistic Elo from the five outcomes of a pair of games.

use serde::Serialize;

use super::distribution::{SIGNIFICANCE, Z_95, normal_cdf};
use super::thin_sample::ScoreSpread;
use super::{Estimate, Worth};

pub const ELO_PER_TENFOLD_ODDS: f64 = 400.0;
pub const HALF_POINTS_PER_PAIR: u64 = 4;
/// What an outcome that never occurred counts as, so that no score is impossible.
const EMPTY_CELL_COUNT: f64 = 0.001;
/// The quantile at which a two-sided 95 % interval ends.
const UPPER_QUANTILE: f64 = 0.975;
const BISECTION_STEPS: usize = 50;

pub fn elo_of(score: f64) -> f64 {
    ELO_PER_TENFOLD_ODDS * libm::log10(score / (1.0 - score))
}

pub fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + libm::pow(10.0, -elo / ELO_PER_TENFOLD_ODDS))
}

/// The lowest score that `pairs` perfect pairs leave possible, at 95 %, one-sided.
pub fn perfect_score_bound(pairs: u64) -> f64 {
    libm::pow(SIGNIFICANCE, 1.0 / pairs.max(1) as f64)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum EloKind {
    #[default]
    Estimate,
    LowerBound,
    UpperBound,
}

/// An estimate with its interval, or after a perfect score a bound with none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Elo {
    Estimate(Estimate),
    AtLeast(f64),
    AtMost(f64),
}

impl Default for Elo {
    fn default() -> Self {
        Self::Estimate(Estimate::default())
    }
}

impl Elo {
    pub fn of_score(score: Estimate) -> Self {
        if score.value == 1.0 {
            Self::AtLeast(elo_of(score.low))
        } else if score.value == 0.0 {
            Self::AtMost(elo_of(score.high))
        } else {
            Self::Estimate(score.map(elo_of))
        }
    }

    pub fn kind(self) -> EloKind {
        match self {
            Self::Estimate(_) => EloKind::Estimate,
            Self::AtLeast(_) => EloKind::LowerBound,
            Self::AtMost(_) => EloKind::UpperBound,
        }
    }

    /// A bound's open end is infinite.
    pub fn range(self) -> Estimate {
        match self {
            Self::Estimate(estimate) => estimate,
            Self::AtLeast(bound) => Estimate {
                high: f64::INFINITY,
                ..Estimate::exact(bound)
            },
            Self::AtMost(bound) => Estimate {
                low: f64::NEG_INFINITY,
                ..Estimate::exact(bound)
            },
        }
    }
}

/// Pairs by their score: 0, ¼, ½, ¾ and 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pentanomial {
    pub counts: [u64; 5],
    pub worth: Worth,
}

/// The pairs that had one score.
#[derive(Clone, Copy)]
struct ScoreCell {
    score: f64,
    count: f64,
}

impl Pentanomial {
    pub(super) const BOTH_LOST: usize = 0;
    pub(super) const BOTH_WON: usize = 4;

    pub fn new(counts: [u64; 5]) -> Self {
        Self {
            counts,
            worth: Worth::FULL,
        }
    }

    fn cells(self) -> [ScoreCell; 5] {
        std::array::from_fn(|half_points| ScoreCell {
            score: half_points as f64 / HALF_POINTS_PER_PAIR as f64,
            count: (self.counts[half_points] as f64 * self.worth.0).max(EMPTY_CELL_COUNT),
        })
    }

    fn pairs(self) -> u64 {
        self.counts.iter().sum()
    }

    /// The independent pairs that these amount to.
    pub fn samples(self) -> u64 {
        self.worth.of(self.pairs())
    }

    fn spread(self) -> ScoreSpread {
        let cells = self.cells();
        let units: f64 = cells.iter().map(|cell| cell.count).sum();
        // Summed around ½, so that a symmetric result is exactly even.
        let [both_lost, behind, _, ahead, both_won] = cells.map(|cell| cell.count);
        let surplus = (both_won - both_lost) / 2.0 + (ahead - behind) / 4.0;
        let mean = 0.5 + surplus / units;
        let squares = cells
            .iter()
            .map(|cell| cell.count * (cell.score - mean).powi(2))
            .sum();
        ScoreSpread {
            units,
            mean,
            squares,
        }
    }

    fn mean_and_standard_error(self) -> (f64, f64) {
        let spread = self.spread();
        (spread.mean, spread.squares.sqrt() / spread.units)
    }

    pub fn score(self) -> Estimate {
        self.score_within(Z_95)
    }

    /// With the interval that the normal quantile `z` gives.
    pub fn score_within(self, z: f64) -> Estimate {
        if let Some(perfect) = self.perfect_score() {
            return perfect;
        }
        let widened = self.usual_score(z).widened(&self.spread(), z);
        self.short_of_perfect(widened)
    }

    /// With fishtest's interval, which trusts the spread of the pairs however few they are.
    pub fn usual_score(self, z: f64) -> Estimate {
        let (mean, error) = self.mean_and_standard_error();
        self.short_of_perfect(Estimate {
            value: mean,
            low: mean - z * error,
            high: mean + z * error,
        })
    }

    fn perfect_score(self) -> Option<Estimate> {
        let won_all = Estimate {
            low: perfect_score_bound(self.samples()),
            ..Estimate::exact(1.0)
        };
        if self.counts[Self::BOTH_WON] == self.pairs() {
            return Some(won_all);
        }
        let has_lost_all = self.counts[Self::BOTH_LOST] == self.pairs();
        has_lost_all.then(|| won_all.map(|score| 1.0 - score))
    }

    /// Near a perfect score an interval would pass 1. One dropped half point rules that out.
    fn short_of_perfect(self, score: Estimate) -> Estimate {
        let least_imperfect_share = 1.0 - libm::pow(UPPER_QUANTILE, 1.0 / self.pairs() as f64);
        let least_dropped = least_imperfect_share / HALF_POINTS_PER_PAIR as f64;
        Estimate {
            value: score.value,
            low: score.low.max(least_dropped),
            high: score.high.min(1.0 - least_dropped),
        }
    }

    pub fn elo(self) -> Elo {
        Elo::of_score(self.score())
    }

    pub fn likelihood_of_superiority(self) -> f64 {
        let (mean, error) = self.mean_and_standard_error();
        normal_cdf((mean - 0.5) / error)
    }

    /// The generalised log-likelihood ratio of `elo1` against `elo0`: each hypothesis gets the
    /// most likely distribution that has its mean score.
    pub fn log_likelihood_ratio(self, elo0: f64, elo1: f64) -> f64 {
        self.likelihood_lost(score_of(elo0)) - self.likelihood_lost(score_of(elo1))
    }

    /// By Lagrange, the most likely distribution with this mean divides each observed share by
    /// `1 + λ (score - mean)`, for the one λ at which the shares still sum to 1.
    fn likelihood_lost(self, mean: f64) -> f64 {
        let cells = self.cells();
        let mut low = -1.0 / (1.0 - mean);
        let mut high = 1.0 / mean;
        for _ in 0..BISECTION_STEPS {
            let lambda = f64::midpoint(low, high);
            let mut slope = 0.0;
            for cell in cells {
                let offset = cell.score - mean;
                slope += cell.count * offset / (1.0 + lambda * offset);
            }
            if slope > 0.0 {
                low = lambda;
            } else {
                high = lambda;
            }
        }
        let lambda = f64::midpoint(low, high);
        cells
            .iter()
            .map(|cell| cell.count * libm::log1p(lambda * (cell.score - mean)))
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAIR_COLUMNS: [&str; 5] = [
        "pairs_0",
        "pairs_half",
        "pairs_1",
        "pairs_1_half",
        "pairs_2",
    ];

    #[test]
    fn formulas_match_fishtest() {
        for row in crate::testing::vectors("sprt.csv") {
            let number = |column: &str| row[column].parse::<f64>().unwrap();
            let check = |column: &str, ours: f64| {
                let error = (ours - number(column)).abs();
                assert!(error < 1e-6, "{column} is {ours} in {row:?}");
            };
            let pairs = Pentanomial::new(PAIR_COLUMNS.map(|column| number(column) as u64));
            let elo = pairs.usual_score(Z_95).map(elo_of);
            let llr = pairs.log_likelihood_ratio(number("elo0"), number("elo1"));
            check("score", pairs.score().value);
            check("elo", elo.value);
            check("elo_half_width_95", (elo.high - elo.low) / 2.0);
            check(
                "likelihood_of_superiority",
                pairs.likelihood_of_superiority(),
            );
            check("llr", llr);
        }
    }

    /// Shares of pairs by their score. Between similar players, nearly all are level.
    const MATCHES: [[f64; 5]; 8] = [
        [0.02, 0.005, 0.965, 0.005, 0.005],
        [0.05, 0.0, 0.95, 0.0, 0.0],
        [0.0, 0.1, 0.9, 0.0, 0.0],
        [0.06, 0.02, 0.86, 0.02, 0.04],
        [0.15, 0.0, 0.85, 0.0, 0.0],
        [0.12, 0.05, 0.68, 0.05, 0.1],
        [0.2, 0.08, 0.45, 0.09, 0.18],
        [0.3, 0.1, 0.45, 0.05, 0.1],
    ];

    #[test]
    fn intervals_of_small_matches_cover_the_true_score() {
        let mut dice = crate::testing::Dice::new(7);
        for shares in MATCHES {
            let truth: f64 = (0..5).map(|cell| shares[cell] * cell as f64 / 4.0).sum();
            for length in [10, 15, 20, 50, 100, 300] {
                let mut covered = [0; 2];
                for _ in 0..4000 {
                    let mut pairs = Pentanomial::default();
                    let mut ratio = crate::stats::Ratio::default();
                    for _ in 0..length {
                        let half_points = dice.pick(&shares);
                        pairs.counts[half_points] += 1;
                        ratio.add(half_points as u64, HALF_POINTS_PER_PAIR);
                    }
                    let in_a_sweep = ratio.discounted(Worth::FULL).score();
                    covered[0] += usize::from(pairs.score().contains(truth));
                    covered[1] += usize::from(in_a_sweep.contains(truth));
                }
                let least = covered[0].min(covered[1]) as f64 / 4000.0;
                println!("{shares:?}, {length} pairs: {least:.3}");
                assert!(least >= 0.935, "{shares:?}, {length} pairs: {least}");
            }
        }
    }

    #[test]
    fn lopsided_results_stay_finite() {
        let won_all = Pentanomial::new([0, 0, 0, 0, 50]).elo();
        assert!(matches!(won_all, Elo::AtLeast(bound) if (483.0..484.0).contains(&bound)));

        let lost_all = Pentanomial::new([50, 0, 0, 0, 0]).elo();
        assert!(matches!(lost_all, Elo::AtMost(bound) if (-484.0..-483.0).contains(&bound)));

        let nearly = Pentanomial::new([0, 0, 0, 1, 49]).elo().range();
        assert!(nearly.low < nearly.value, "{nearly:?}");
        assert!(nearly.value < nearly.high, "{nearly:?}");
        assert!(nearly.high.is_finite(), "{nearly:?}");
    }
}
