//! Wald's sequential probability ratio test on pairs of games.

use serde::Serialize;

use super::elo::Pentanomial;
use crate::error::Result;

/// ln 19, which makes both error rates 0.05.
pub const LLR_BOUND: f64 = 2.944_438_979_166_440_3;

/// Some 700 moves.
const MIN_IDENTICAL_PAIRS: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    NotWeaker,
    Same,
    Stronger,
}

impl Claim {
    pub fn parse(text: &str) -> Result<Self> {
        crate::text::choice(
            "expectation",
            text,
            &[Self::NotWeaker, Self::Same, Self::Stronger],
            Self::name,
        )
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::NotWeaker => "not-weaker",
            Self::Same => "same",
            Self::Stronger => "stronger",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    Undecided,
}

/// One test. The claim passes when the ratio of every test has reached the upper bound.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Hypotheses {
    pub failing_elo: f64,
    pub passing_elo: f64,
    pub llr: f64,
}

pub struct Sprt {
    pub tests: Vec<Hypotheses>,
}

impl Sprt {
    pub fn new(claim: Claim, margin: f64) -> Self {
        let pairs = match claim {
            Claim::NotWeaker => vec![(-margin, 0.0)],
            Claim::Stronger => vec![(0.0, margin)],
            Claim::Same => vec![(-margin, 0.0), (margin, 0.0)],
        };
        Self {
            tests: pairs
                .into_iter()
                .map(|(failing_elo, passing_elo)| Hypotheses {
                    failing_elo,
                    passing_elo,
                    llr: 0.0,
                })
                .collect(),
        }
    }

    /// To be called after each pair. A test that has passed stays passed (Sobel and Wald, 1949).
    pub fn update(&mut self, pairs: Pentanomial) -> Verdict {
        for test in self.tests.iter_mut().filter(|test| test.llr < LLR_BOUND) {
            test.llr = pairs.log_likelihood_ratio(test.failing_elo, test.passing_elo);
        }
        match self.llr() {
            LLR_BOUND.. => Verdict::Pass,
            llr if llr <= -LLR_BOUND => Verdict::Fail,
            _ => Verdict::Undecided,
        }
    }

    /// For a fixed number of games. A test passes if the Elo interval lies wholly on the good
    /// side of its failing value, and else fails if it lies wholly on the bad side of its passing one.
    ///
    /// A few pairs can agree by chance, and their interval then has no width. So each verdict must
    /// also hold with one more pair that goes wholly against it, unless the players agreed on
    /// every single move of enough pairs.
    pub fn judge_by_interval(&mut self, pairs: Pentanomial, identical: bool) -> Verdict {
        let could_be_chance = !identical || pairs.pairs() < MIN_IDENTICAL_PAIRS;
        let ranges = [None, Some(0), Some(4)].map(|extra_pair| {
            let mut pairs = pairs;
            if let Some(half_points) = extra_pair.filter(|_| could_be_chance) {
                pairs.0[half_points] += 1;
            }
            pairs.elo().range()
        });
        let judge = |test: &mut Hypotheses| {
            test.llr = pairs.log_likelihood_ratio(test.failing_elo, test.passing_elo);
            let towards_good = (test.passing_elo - test.failing_elo).signum();
            let ranges = ranges.map(|range| range.map(|elo| elo * towards_good));
            if ranges
                .iter()
                .all(|elo| elo.low > test.failing_elo * towards_good)
            {
                Verdict::Pass
            } else if ranges
                .iter()
                .all(|elo| elo.high < test.passing_elo * towards_good)
            {
                Verdict::Fail
            } else {
                Verdict::Undecided
            }
        };
        let verdicts: Vec<Verdict> = self.tests.iter_mut().map(judge).collect();
        [Verdict::Fail, Verdict::Undecided]
            .into_iter()
            .find(|verdict| verdicts.contains(verdict))
            .unwrap_or(Verdict::Pass)
    }

    /// The ratio of the test that is nearest to failing.
    pub fn llr(&self) -> f64 {
        self.tests
            .iter()
            .map(|test| test.llr)
            .fold(f64::INFINITY, f64::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::elo::score_of;
    use crate::testing::Dice;

    /// The share of 1,000 simulated matches that pass, at a true strength of `elo`.
    fn pass_rate(claim: Claim, elo: f64) -> f64 {
        let (mut dice, score) = (Dice::new(1), score_of(elo));
        let passes = (0..1000).filter(|_| {
            let (mut sprt, mut pairs) = (Sprt::new(claim, 40.0), Pentanomial::default());
            loop {
                // The opening favours one seat, so the two games of a pair are correlated.
                let tilt = 0.6 * (dice.unit() - 0.5);
                pairs.0[usize::from(
                    dice.half_points(score + tilt) + dice.half_points(score - tilt),
                )] += 1;
                match sprt.update(pairs) {
                    Verdict::Undecided => {}
                    verdict => break verdict == Verdict::Pass,
                }
            }
        });
        passes.count() as f64 / 1000.0
    }

    #[test]
    fn errors_are_near_the_stated_rates() {
        for (error, rate, stated) in [
            (
                "false pass of not-weaker",
                pass_rate(Claim::NotWeaker, -40.0),
                0.05,
            ),
            (
                "false failure of not-weaker",
                1.0 - pass_rate(Claim::NotWeaker, 0.0),
                0.05,
            ),
            (
                "false pass of stronger",
                pass_rate(Claim::Stronger, 0.0),
                0.05,
            ),
            (
                "false failure of stronger",
                1.0 - pass_rate(Claim::Stronger, 40.0),
                0.05,
            ),
            ("false pass of same", pass_rate(Claim::Same, 40.0), 0.05),
            (
                "false failure of same",
                1.0 - pass_rate(Claim::Same, 0.0),
                0.1,
            ),
        ] {
            println!("{error}: {rate:.3}");
            assert!(
                (0.55 * stated..1.35 * stated).contains(&rate),
                "{error}: {rate}"
            );
        }
    }

    /// The hardest case for an interval: a weaker player that draws all but a few pairs.
    #[test]
    fn a_short_fixed_match_seldom_passes_a_weaker_player() {
        let (mut dice, lost) = (Dice::new(1), 1.0 - 2.0 * score_of(-20.0));
        for length in [10, 25, 50, 100, 400] {
            let passes = (0..2000).filter(|_| {
                let mut pairs = Pentanomial::default();
                (0..length).for_each(|_| pairs.0[if dice.unit() < lost { 0 } else { 2 }] += 1);
                Sprt::new(Claim::NotWeaker, 20.0).judge_by_interval(pairs, false) == Verdict::Pass
            });
            assert!(passes.count() < 100, "{length} pairs");
        }
    }

    #[test]
    fn a_fixed_match_is_judged_by_its_interval() {
        let judge =
            |claim, pairs| Sprt::new(claim, 20.0).judge_by_interval(Pentanomial(pairs), false);
        let (even, few, strong, weak) = (
            [500, 0, 1000, 0, 500],
            [5, 0, 10, 0, 5],
            [100, 0, 1000, 0, 900],
            [900, 0, 1000, 0, 100],
        );
        let verdicts = |claim| [even, few, strong, weak].map(|pairs| judge(claim, pairs));
        use Verdict::{Fail, Pass, Undecided};
        assert_eq!(judge(Claim::Same, [0, 0, 2, 0, 0]), Undecided);
        assert_eq!(verdicts(Claim::NotWeaker), [Pass, Undecided, Pass, Fail]);
        assert_eq!(verdicts(Claim::Stronger), [Fail, Undecided, Pass, Fail]);
        assert_eq!(verdicts(Claim::Same), [Pass, Undecided, Fail, Fail]);
    }
}
