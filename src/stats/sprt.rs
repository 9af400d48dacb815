//! Wald's sequential probability ratio test on pairs of games.

use serde::Serialize;

use super::Estimate;
use super::elo::Pentanomial;

/// ln 19, which makes both error rates 0.05.
pub const LLR_BOUND: f64 = 2.944_438_979_166_440_3;

/// Some 700 moves: too many for two different players to agree on by chance.
const MIN_IDENTICAL_PAIRS: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    NotWeaker,
    Same,
    Stronger,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    #[default]
    Undecided,
}

/// One test. The claim passes when the ratio of every test has reached the upper bound.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Hypotheses {
    pub failing_elo: f64,
    pub passing_elo: f64,
    pub llr: f64,
}

impl Hypotheses {
    fn new(failing_elo: f64, passing_elo: f64) -> Self {
        Self {
            failing_elo,
            passing_elo,
            llr: 0.0,
        }
    }

    fn update(&mut self, pairs: Pentanomial) {
        self.llr = pairs.log_likelihood_ratio(self.failing_elo, self.passing_elo);
    }

    /// The verdict on which all of these Elo intervals agree.
    fn judge(&self, intervals: &[Estimate]) -> Verdict {
        // Mirrored if need be, so that higher is better.
        let sign = (self.passing_elo - self.failing_elo).signum();
        let mirrored = |interval: &Estimate| interval.map(|elo| elo * sign);
        let passes = |interval| mirrored(interval).low > self.failing_elo * sign;
        let fails = |interval| mirrored(interval).high < self.passing_elo * sign;
        if intervals.iter().all(passes) {
            Verdict::Pass
        } else if intervals.iter().all(fails) {
            Verdict::Fail
        } else {
            Verdict::Undecided
        }
    }
}

pub struct Sprt {
    pub tests: Vec<Hypotheses>,
}

impl Sprt {
    pub fn new(claim: Claim, margin: f64) -> Self {
        let tests = match claim {
            Claim::NotWeaker => vec![Hypotheses::new(-margin, 0.0)],
            Claim::Stronger => vec![Hypotheses::new(0.0, margin)],
            Claim::Same => vec![Hypotheses::new(-margin, 0.0), Hypotheses::new(margin, 0.0)],
        };
        Self { tests }
    }

    /// To be called after each pair. A test that has passed stays passed (Sobel and Wald, 1949).
    pub fn update(&mut self, pairs: Pentanomial) -> Verdict {
        for test in &mut self.tests {
            if test.llr < LLR_BOUND {
                test.update(pairs);
            }
        }
        let llr = self.llr();
        if llr >= LLR_BOUND {
            Verdict::Pass
        } else if llr <= -LLR_BOUND {
            Verdict::Fail
        } else {
            Verdict::Undecided
        }
    }

    /// For a fixed number of games. A test passes if the Elo interval lies wholly on the good
    /// side of its failing value, and else fails if it lies wholly on the bad side of its passing
    /// one.
    ///
    /// A few pairs can agree by chance, and their interval then has no width. So each verdict must
    /// also hold with one more pair that goes wholly against it, unless the players agreed on
    /// every single move of enough pairs.
    pub fn judge_by_interval(&mut self, pairs: Pentanomial, identical: bool) -> Verdict {
        let mut intervals = vec![pairs.elo().range()];
        let could_be_chance = !identical || pairs.pairs() < MIN_IDENTICAL_PAIRS;
        if could_be_chance {
            for outcome in [Pentanomial::BOTH_LOST, Pentanomial::BOTH_WON] {
                let mut with_one_more = pairs;
                with_one_more.0[outcome] += 1;
                intervals.push(with_one_more.elo().range());
            }
        }

        let mut verdicts = Vec::new();
        for test in &mut self.tests {
            test.update(pairs);
            verdicts.push(test.judge(&intervals));
        }
        if verdicts.contains(&Verdict::Fail) {
            Verdict::Fail
        } else if verdicts.contains(&Verdict::Undecided) {
            Verdict::Undecided
        } else {
            Verdict::Pass
        }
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
    use super::Claim::{NotWeaker, Same, Stronger};
    use super::Verdict::{Fail, Pass, Undecided};
    use super::*;
    use crate::stats::elo::score_of;
    use crate::testing::Dice;

    const MATCHES: u32 = 1000;
    const MARGIN: f64 = 40.0;

    fn simulate_match(dice: &mut Dice, claim: Claim, score: f64) -> Verdict {
        let mut sprt = Sprt::new(claim, MARGIN);
        let mut pairs = Pentanomial::default();
        loop {
            // The opening favours one seat, so the two games of a pair are correlated.
            let tilt = 0.6 * (dice.unit() - 0.5);
            let half_points = dice.half_points(score + tilt) + dice.half_points(score - tilt);
            pairs.0[usize::from(half_points)] += 1;
            let verdict = sprt.update(pairs);
            if verdict != Undecided {
                return verdict;
            }
        }
    }

    /// The share of simulated matches that pass, at a true strength of `elo`.
    fn pass_rate(claim: Claim, elo: f64) -> f64 {
        let mut dice = Dice::new(1);
        let mut passes = 0;
        for _ in 0..MATCHES {
            if simulate_match(&mut dice, claim, score_of(elo)) == Pass {
                passes += 1;
            }
        }
        f64::from(passes) / f64::from(MATCHES)
    }

    #[test]
    fn errors_are_near_the_stated_rates() {
        let check = |error: &str, rate: f64, stated: f64| {
            println!("{error}: {rate:.3}");
            let near_stated = 0.55 * stated..1.35 * stated;
            assert!(near_stated.contains(&rate), "{error}: {rate}");
        };
        let fail_rate = |claim, elo| 1.0 - pass_rate(claim, elo);
        check(
            "false pass of not-weaker",
            pass_rate(NotWeaker, -MARGIN),
            0.05,
        );
        check(
            "false failure of not-weaker",
            fail_rate(NotWeaker, 0.0),
            0.05,
        );
        check("false pass of stronger", pass_rate(Stronger, 0.0), 0.05);
        check(
            "false failure of stronger",
            fail_rate(Stronger, MARGIN),
            0.05,
        );
        check("false pass of same", pass_rate(Same, MARGIN), 0.05);
        check("false failure of same", fail_rate(Same, 0.0), 0.1);
    }

    /// The hardest case for an interval: a weaker player that draws all but a few pairs.
    #[test]
    fn a_short_fixed_match_seldom_passes_a_weaker_player() {
        let mut dice = Dice::new(1);
        let lost_share = 1.0 - 2.0 * score_of(-20.0);
        for length in [10, 25, 50, 100, 400] {
            let mut passes = 0;
            for _ in 0..2000 {
                let mut pairs = Pentanomial::default();
                for _ in 0..length {
                    let half_points = if dice.unit() < lost_share { 0 } else { 2 };
                    pairs.0[half_points] += 1;
                }
                if Sprt::new(NotWeaker, 20.0).judge_by_interval(pairs, false) == Pass {
                    passes += 1;
                }
            }
            assert!(passes < 100, "{length} pairs");
        }
    }

    #[test]
    fn a_fixed_match_is_judged_by_its_interval() {
        let judge =
            |claim, pairs| Sprt::new(claim, 20.0).judge_by_interval(Pentanomial(pairs), false);
        let even = [500, 0, 1000, 0, 500];
        let few = [5, 0, 10, 0, 5];
        let strong = [100, 0, 1000, 0, 900];
        let weak = [900, 0, 1000, 0, 100];
        let verdicts = |claim| [even, few, strong, weak].map(|pairs| judge(claim, pairs));
        assert_eq!(judge(Same, [0, 0, 2, 0, 0]), Undecided);
        assert_eq!(verdicts(NotWeaker), [Pass, Undecided, Pass, Fail]);
        assert_eq!(verdicts(Stronger), [Fail, Undecided, Pass, Fail]);
        assert_eq!(verdicts(Same), [Pass, Undecided, Fail, Fail]);
    }
}
