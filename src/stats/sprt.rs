//! Wald's sequential probability ratio test on pairs of games.

use serde::{Deserialize, Serialize};

use super::Estimate;
use super::distribution::normal_limit;
use super::elo::{Elo, Pentanomial};

/// How often a test may err at its two hypotheses. Fishtest calls them alpha and beta.
#[derive(Clone, Copy, Debug)]
pub struct ErrorRates {
    pub false_pass: f64,
    pub false_failure: f64,
}

impl ErrorRates {
    pub const USUAL: Self = Self {
        false_pass: 0.05,
        false_failure: 0.05,
    };

    /// The ratios at which a test fails and passes.
    pub fn llr_bounds(self) -> [f64; 2] {
        // As 1 - other over own, in the order that gives exactly 19 for the usual rates.
        let odds = |other: f64, own: f64| 1.0 / own - other / own;
        let failing = -libm::log(odds(self.false_pass, self.false_failure));
        let passing = libm::log(odds(self.false_failure, self.false_pass));
        [failing, passing]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    NotWeaker,
    Same,
    Stronger,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    #[default]
    Undecided,
}

impl Verdict {
    /// Of parts that must all pass.
    pub fn of_all(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts: Vec<Self> = parts.into_iter().collect();
        let mut worst_first = [Self::Fail, Self::Undecided].into_iter();
        let worst = worst_first.find(|verdict| parts.contains(verdict));
        worst.unwrap_or(Self::Pass)
    }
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

    /// Passes if all of the first Elo intervals do, and else fails if all of the second do.
    fn judge(&self, to_pass: &[Estimate], to_fail: &[Estimate]) -> Verdict {
        // Mirrored if need be, so that higher is better.
        let sign = (self.passing_elo - self.failing_elo).signum();
        let mirrored = |interval: &Estimate| interval.map(|elo| elo * sign);
        let passes = |interval| mirrored(interval).low > self.failing_elo * sign;
        let fails = |interval| mirrored(interval).high < self.passing_elo * sign;
        if to_pass.iter().all(passes) {
            Verdict::Pass
        } else if to_fail.iter().all(fails) {
            Verdict::Fail
        } else {
            Verdict::Undecided
        }
    }
}

#[derive(Clone)]
pub struct Sprt {
    pub tests: Vec<Hypotheses>,
    rates: ErrorRates,
    /// For failing and for passing.
    pub bounds: [f64; 2],
}

impl Sprt {
    pub fn new(claim: Claim, margin: f64, rates: ErrorRates) -> Self {
        let tests = match claim {
            Claim::NotWeaker => vec![Hypotheses::new(-margin, 0.0)],
            Claim::Stronger => vec![Hypotheses::new(0.0, margin)],
            Claim::Same => vec![Hypotheses::new(-margin, 0.0), Hypotheses::new(margin, 0.0)],
        };
        Self {
            tests,
            rates,
            bounds: rates.llr_bounds(),
        }
    }

    /// To be called after each pair. A test that has passed stays passed (Sobel and Wald, 1949).
    pub fn update(&mut self, pairs: Pentanomial) -> Verdict {
        let [failing, passing] = self.bounds;
        for test in &mut self.tests {
            if test.llr < passing {
                test.update(pairs);
            }
        }
        let llr = self.llr();
        if llr >= passing {
            Verdict::Pass
        } else if llr <= failing {
            Verdict::Fail
        } else {
            Verdict::Undecided
        }
    }

    /// For a fixed number of games. A test passes if the Elo interval lies wholly on the good
    /// side of its failing value, and else fails if it lies wholly on the bad side of its passing
    /// one.
    ///
    /// A few pairs can agree by chance. So each verdict must also hold with one more pair that
    /// goes wholly against it, unless the players are known to be `identical`.
    pub fn judge_by_interval(&mut self, pairs: Pentanomial, identical: bool) -> Verdict {
        let to_pass = elo_intervals(pairs, identical, self.rates.false_pass);
        let to_fail = elo_intervals(pairs, identical, self.rates.false_failure);
        let mut verdicts = Vec::new();
        for test in &mut self.tests {
            test.update(pairs);
            verdicts.push(test.judge(&to_pass, &to_fail));
        }
        Verdict::of_all(verdicts)
    }

    /// The ratio of the test that is nearest to failing.
    pub fn llr(&self) -> f64 {
        self.tests
            .iter()
            .map(|test| test.llr)
            .fold(f64::INFINITY, f64::min)
    }
}

/// Those that a verdict must hold for. Each misses the truth with this `chance`.
fn elo_intervals(pairs: Pentanomial, identical: bool, chance: f64) -> Vec<Estimate> {
    if identical {
        return vec![Estimate::exact(0.0)];
    }
    let z = normal_limit(chance);
    let interval = |pairs: Pentanomial| Elo::of_score(pairs.score_within(z)).range();
    let mut intervals = vec![interval(pairs)];
    for outcome in [Pentanomial::BOTH_LOST, Pentanomial::BOTH_WON] {
        let mut with_one_more = pairs;
        with_one_more.counts[outcome] += 1;
        intervals.push(interval(with_one_more));
    }
    intervals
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

    fn simulate_match(dice: &mut Dice, mut sprt: Sprt, score: f64) -> Verdict {
        let mut pairs = Pentanomial::default();
        loop {
            // The opening favours one seat, so the two games of a pair are correlated.
            let tilt = 0.6 * (dice.unit() - 0.5);
            let half_points = dice.half_points(score + tilt) + dice.half_points(score - tilt);
            pairs.counts[usize::from(half_points)] += 1;
            let verdict = sprt.update(pairs);
            if verdict != Undecided {
                return verdict;
            }
        }
    }

    /// The share of simulated matches that pass, at a true strength of `elo`.
    fn pass_rate(claim: Claim, elo: f64) -> f64 {
        pass_rate_of(&Sprt::new(claim, MARGIN, ErrorRates::USUAL), elo)
    }

    fn pass_rate_of(sprt: &Sprt, elo: f64) -> f64 {
        let mut dice = Dice::new(1);
        let mut passes = 0;
        for _ in 0..MATCHES {
            if simulate_match(&mut dice, sprt.clone(), score_of(elo)) == Pass {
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

    #[test]
    fn each_error_follows_its_own_rate() {
        let rates = ErrorRates {
            false_pass: 0.01,
            false_failure: 0.2,
        };
        let sprt = Sprt::new(NotWeaker, MARGIN, rates);
        assert!(pass_rate_of(&sprt, -MARGIN) <= 0.016);
        assert!((0.77..0.85).contains(&pass_rate_of(&sprt, 0.0)));
        let ln_19 = 2.944_438_979_166_440_3;
        assert_eq!(ErrorRates::USUAL.llr_bounds(), [-ln_19, ln_19]);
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
                    pairs.counts[half_points] += 1;
                }
                if Sprt::new(NotWeaker, 20.0, ErrorRates::USUAL).judge_by_interval(pairs, false)
                    == Pass
                {
                    passes += 1;
                }
            }
            assert!(passes < 100, "{length} pairs");
        }
    }

    #[test]
    fn a_fixed_match_is_judged_by_its_interval() {
        let judge = |claim, pairs| {
            let mut sprt = Sprt::new(claim, 20.0, ErrorRates::USUAL);
            sprt.judge_by_interval(Pentanomial::new(pairs), false)
        };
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
