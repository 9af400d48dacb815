//! The one rule for repeated games: a game and its repeats are one sample.
//!
//! Leaving the repeats out would bias every figure, so they only widen the intervals.

use rustc_hash::FxHashMap;

use super::Worth;

/// The same for a game and for all that repeat it. `None` for a game that nothing can repeat.
pub type Original = Option<u64>;

#[derive(Clone, Default)]
pub struct Repeats {
    games: u64,
    repeats: u64,
    times: FxHashMap<u64, u64>,
    /// The sum of the squares of how often each original came up.
    squared_times: u64,
}

impl Repeats {
    pub fn add(&mut self, original: Original) {
        let mut earlier = 0;
        if let Some(original) = original {
            let times = self.times.entry(original).or_default();
            earlier = *times;
            *times += 1;
        }
        self.games += 1;
        self.repeats += u64::from(earlier > 0);
        self.squared_times += 2 * earlier + 1;
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    /// The games that repeat an earlier one.
    pub fn count(&self) -> u64 {
        self.repeats
    }

    /// Kish's effective sample size: the number of originals, if all came up equally often.
    pub fn samples(&self) -> f64 {
        let games = self.games as f64;
        games * games / self.squared_times.max(1) as f64
    }

    pub fn worth(&self) -> Worth {
        Worth::new(self.samples(), self.games)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::elo::{Pentanomial, score_of};
    use crate::stats::rating::{Ratings, Rounds};
    use crate::stats::{Estimate, Outcomes, Ratio, StoneMean};
    use crate::testing::Dice;

    const SCORE: f64 = 0.4;
    const TRIALS: u64 = 1500;

    /// Every kind of interval, over the same made-up games.
    struct Tallies {
        repeats: Repeats,
        wins: u64,
        outcomes: Outcomes,
        per_move: Ratio,
        stones: StoneMean,
        pairs: [u64; 5],
        rounds: Rounds,
    }

    impl Tallies {
        /// `times` says how often each different game is there.
        fn of(times: &[u64], dice: &mut Dice) -> Self {
            let mut tallies = Self {
                repeats: Repeats::default(),
                wins: 0,
                outcomes: Outcomes::default(),
                per_move: Ratio::default(),
                stones: StoneMean::default(),
                pairs: [0; 5],
                rounds: Rounds::default(),
            };
            for (original, &times) in (0..).zip(times) {
                let [first, second] = [(); 2].map(|()| dice.half_points(SCORE));
                let is_won = dice.unit() < SCORE;
                let moves = 20 + u64::from(first);
                let hits = (0..moves).filter(|_| dice.unit() < SCORE).count() as u64;
                for _ in 0..times {
                    tallies.repeats.add(Some(original));
                    tallies.wins += u64::from(is_won);
                    tallies.outcomes.add(first);
                    tallies.per_move.add(hits, moves);
                    tallies.stones.add(hits as i64 - moves as i64, moves);
                    tallies.pairs[usize::from(first + second)] += 1;
                    tallies.rounds.add(2, |_, contest| {
                        contest.score.add((first + second).into(), 4);
                        contest.pairs[usize::from(first + second)] += 1;
                        first + second
                    });
                }
            }
            tallies
        }

        /// Each should hold [`SCORE`].
        fn intervals(&self, worth: Worth) -> [(&'static str, Estimate); 6] {
            let gap = Ratings::fit(&self.rounds, &[worth]).gap(1, 0).range();
            let mut pairs = Pentanomial::new(self.pairs);
            pairs.worth = worth;
            [
                (
                    "a share",
                    Estimate::share_of(self.wins, self.repeats.games(), worth),
                ),
                ("a score", self.outcomes.discounted_score(worth)),
                ("a rate per move", self.per_move.discounted(worth).rate()),
                ("a mean", self.stones.estimate(worth).map(|it| it + 1.0)),
                ("a match", pairs.score()),
                ("a rating", gap.map(score_of)),
            ]
        }
    }

    fn coverage(times: &[u64], worth_of: fn(&Repeats) -> Worth) -> [(&'static str, f64); 6] {
        let mut dice = Dice::new(1);
        let mut covered = [("", 0.0); 6];
        for _ in 0..TRIALS {
            let tallies = Tallies::of(times, &mut dice);
            let intervals = tallies.intervals(worth_of(&tallies.repeats));
            for (sum, (name, interval)) in covered.iter_mut().zip(intervals) {
                *sum = (
                    name,
                    sum.1 + f64::from(interval.contains(SCORE)) / TRIALS as f64,
                );
            }
        }
        covered
    }

    #[test]
    fn every_interval_covers_the_truth_however_games_repeat() {
        let patterns: [(&str, Vec<u64>); 6] = [
            ("200 games once", vec![1; 200]),
            ("20 games 50 times", vec![50; 20]),
            ("5 games 100 times", vec![100; 5]),
            (
                "one game 300 times, 100 once",
                [vec![300], vec![1; 100]].concat(),
            ),
            (
                "the nth of 200 games 200/n times",
                (1..=200).map(|n| 200 / n).collect(),
            ),
            (
                "10 games twice, 190 once",
                [vec![2; 10], vec![1; 190]].concat(),
            ),
        ];
        for (pattern, times) in patterns {
            let covered = coverage(&times, Repeats::worth);
            println!("{pattern}: {covered:.3?}");
            for (interval, share) in covered {
                assert!(share > 0.93, "{interval}, {pattern}: {share}");
            }
        }
    }

    #[test]
    fn counting_every_repeat_would_not() {
        for (interval, share) in coverage(&[50; 20], |_| Worth::FULL) {
            assert!(share < 0.5, "{interval}: {share}");
        }
    }
}
