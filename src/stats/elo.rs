//! Logistic Elo from the five outcomes of a pair of games.

use serde::Serialize;

use super::estimate::{SIGNIFICANCE, UPPER_QUANTILE};
use super::{Estimate, Z_95, normal_cdf};

pub const ELO_PER_TENFOLD_ODDS: f64 = 400.0;
pub const HALF_POINTS_PER_PAIR: u64 = 4;
/// What an outcome that never occurred counts as, so that no score is impossible.
const EMPTY_CELL_COUNT: f64 = 0.001;
const BISECTION_STEPS: usize = 50;

pub fn elo_of(score: f64) -> f64 {
    ELO_PER_TENFOLD_ODDS * (score / (1.0 - score)).log10()
}

pub fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / ELO_PER_TENFOLD_ODDS))
}

/// The lowest score that `pairs` perfect pairs leave possible, at 95 %, one-sided.
pub fn perfect_score_bound(pairs: u64) -> f64 {
    SIGNIFICANCE.powf(1.0 / pairs.max(1) as f64)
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

/// The pairs that had one score.
#[derive(Clone, Copy)]
struct ScoreCell {
    score: f64,
    count: f64,
}

impl Pentanomial {
    pub(super) const BOTH_LOST: usize = 0;
    pub(super) const BOTH_WON: usize = 4;

    fn cells(self) -> [ScoreCell; 5] {
        std::array::from_fn(|half_points| ScoreCell {
            score: half_points as f64 / HALF_POINTS_PER_PAIR as f64,
            count: (self.0[half_points] as f64).max(EMPTY_CELL_COUNT),
        })
    }

    pub fn pairs(self) -> u64 {
        self.0.iter().sum()
    }

    fn mean_and_standard_error(self) -> (f64, f64) {
        let cells = self.cells();
        let total: f64 = cells.iter().map(|cell| cell.count).sum();
        // Summed around ½, so that a symmetric result is exactly even.
        let [both_lost, behind, _, ahead, both_won] = cells.map(|cell| cell.count);
        let surplus = (both_won - both_lost) / 2.0 + (ahead - behind) / 4.0;
        let mean = 0.5 + surplus / total;
        let squares: f64 = cells
            .iter()
            .map(|cell| cell.count * (cell.score - mean).powi(2))
            .sum();
        (mean, squares.sqrt() / total)
    }

    pub fn score(self) -> Estimate {
        let pairs = self.pairs();
        let won_all = Estimate {
            low: perfect_score_bound(pairs),
            ..Estimate::exact(1.0)
        };
        if self.0[Self::BOTH_WON] == pairs {
            return won_all;
        }
        if self.0[Self::BOTH_LOST] == pairs {
            return won_all.map(|score| 1.0 - score);
        }
        // Near a perfect score the interval would pass 1. One dropped half point rules that out.
        let least_imperfect_share = 1.0 - UPPER_QUANTILE.powf(1.0 / pairs as f64);
        let least_dropped = least_imperfect_share / HALF_POINTS_PER_PAIR as f64;
        let (mean, error) = self.mean_and_standard_error();
        Estimate {
            value: mean,
            low: (mean - Z_95 * error).max(least_dropped),
            high: (mean + Z_95 * error).min(1.0 - least_dropped),
        }
    }

    pub fn elo(self) -> Elo {
        let score = self.score();
        if score.value == 1.0 {
            Elo::AtLeast(elo_of(score.low))
        } else if score.value == 0.0 {
            Elo::AtMost(elo_of(score.high))
        } else {
            Elo::Estimate(score.map(elo_of))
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
            .map(|cell| cell.count * (lambda * (cell.score - mean)).ln_1p())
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
            let pairs = Pentanomial(PAIR_COLUMNS.map(|column| number(column) as u64));
            let elo = pairs.elo().range();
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

    #[test]
    fn lopsided_results_stay_finite() {
        let won_all = Pentanomial([0, 0, 0, 0, 50]).elo();
        assert!(matches!(won_all, Elo::AtLeast(bound) if (483.0..484.0).contains(&bound)));

        let lost_all = Pentanomial([50, 0, 0, 0, 0]).elo();
        assert!(matches!(lost_all, Elo::AtMost(bound) if (-484.0..-483.0).contains(&bound)));

        let nearly = Pentanomial([0, 0, 0, 1, 49]).elo().range();
        assert!(nearly.low < nearly.value, "{nearly:?}");
        assert!(nearly.value < nearly.high, "{nearly:?}");
        assert!(nearly.high.is_finite(), "{nearly:?}");
    }
}
