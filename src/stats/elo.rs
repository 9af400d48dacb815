//! Logistic Elo from the five outcomes of a pair of games.

use serde::Serialize;

use super::{Estimate, Z_95, normal_cdf};

pub fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

pub fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The lowest score that `pairs` perfect pairs leave possible, at 95 %, one-sided.
pub fn perfect_score_bound(pairs: u64) -> f64 {
    0.05f64.powf(1.0 / pairs.max(1) as f64)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum EloKind {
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

impl Elo {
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
pub struct Pentanomial(pub [u64; 5]);

impl Pentanomial {
    /// Each score with its count. An empty cell counts as 0.001, so that no score is impossible.
    fn cells(self) -> [(f64, f64); 5] {
        std::array::from_fn(|cell| (cell as f64 / 4.0, (self.0[cell] as f64).max(0.001)))
    }

    pub fn pairs(self) -> u64 {
        self.0.iter().sum()
    }

    fn mean_and_standard_error(self) -> (f64, f64) {
        let sum = |term: &dyn Fn(f64) -> f64| {
            self.cells()
                .iter()
                .map(|&(score, count)| count * term(score))
                .sum::<f64>()
        };
        let total = sum(&|_| 1.0);
        // Summed around ½, so that a symmetric result is exactly even.
        let [lost, _, _, _, won] = self.cells().map(|(_, count)| count);
        let mean =
            0.5 + ((won - lost) / 2.0 + (self.cells()[3].1 - self.cells()[1].1) / 4.0) / total;
        (mean, sum(&|score| (score - mean).powi(2)).sqrt() / total)
    }

    pub fn score(self) -> Estimate {
        let (pairs, (mean, error)) = (self.pairs(), self.mean_and_standard_error());
        let won_all = Estimate {
            low: perfect_score_bound(pairs),
            ..Estimate::exact(1.0)
        };
        if self.0[4] == pairs {
            return won_all;
        }
        if self.0[0] == pairs {
            return won_all.map(|score| 1.0 - score);
        }
        // Near a perfect score the interval would pass 1. One dropped half point rules that out.
        let least_dropped = (1.0 - 0.975f64.powf(1.0 / pairs as f64)) / 4.0;
        Estimate {
            value: mean,
            low: (mean - Z_95 * error).max(least_dropped),
            high: (mean + Z_95 * error).min(1.0 - least_dropped),
        }
    }

    pub fn elo(self) -> Elo {
        match self.score() {
            Estimate {
                value: 1.0, low, ..
            } => Elo::AtLeast(elo_of(low)),
            Estimate {
                value: 0.0, high, ..
            } => Elo::AtMost(elo_of(high)),
            score => Elo::Estimate(score.map(elo_of)),
        }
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
        let cells = self.cells().map(|(score, count)| (score - mean, count));
        let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
        for _ in 0..50 {
            let lambda = f64::midpoint(low, high);
            let slope: f64 = cells
                .iter()
                .map(|(offset, count)| count * offset / (1.0 + lambda * offset))
                .sum();
            *(if slope > 0.0 { &mut low } else { &mut high }) = lambda;
        }
        cells
            .iter()
            .map(|(offset, count)| count * (f64::midpoint(low, high) * offset).ln_1p())
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_match_fishtest() {
        for row in crate::testing::vectors("sprt.csv") {
            let number = |column: &str| row[column].parse::<f64>().unwrap();
            let pairs = Pentanomial(
                [
                    "pairs_0",
                    "pairs_half",
                    "pairs_1",
                    "pairs_1_half",
                    "pairs_2",
                ]
                .map(|column| number(column) as u64),
            );
            let elo = pairs.elo().range();
            for (column, ours) in [
                ("score", pairs.score().value),
                ("elo", elo.value),
                ("elo_half_width_95", (elo.high - elo.low) / 2.0),
                (
                    "likelihood_of_superiority",
                    pairs.likelihood_of_superiority(),
                ),
                (
                    "llr",
                    pairs.log_likelihood_ratio(number("elo0"), number("elo1")),
                ),
            ] {
                assert!(
                    (ours - number(column)).abs() < 1e-6,
                    "{column} is {ours} in {row:?}"
                );
            }
        }
    }

    #[test]
    fn lopsided_results_stay_finite() {
        assert!(
            matches!(Pentanomial([0, 0, 0, 0, 50]).elo(), Elo::AtLeast(bound) if (483.0..484.0).contains(&bound))
        );
        assert!(
            matches!(Pentanomial([50, 0, 0, 0, 0]).elo(), Elo::AtMost(bound) if (-484.0..-483.0).contains(&bound))
        );
        let nearly = Pentanomial([0, 0, 0, 1, 49]).elo().range();
        assert!(
            nearly.low < nearly.value && nearly.value < nearly.high && nearly.high.is_finite(),
            "{nearly:?}"
        );
    }
}
