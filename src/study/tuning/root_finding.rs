//! Finding where a noisy response, not always monotonic, meets a target.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::error::Result;
use crate::settings::commands::tune::Goal;
use crate::stats::{Merge, Ratio};

const FIRST_STREAMS: u64 = 256;
const SCAN_STEPS: i64 = 8;
/// How many extra points may look for a peak between the scanned ones.
const ZOOM_POINTS: usize = 6;
const MAX_MEASUREMENTS: usize = 400;

/// Measures the score at a value on some streams, counted from 0.
pub type Measure<'a> = dyn FnMut(i64, Range<u64>) -> Result<Ratio> + 'a;

impl Goal {
    /// No point is measured more precisely. It is also the confirmation's standard error.
    pub fn finest_error(self) -> f64 {
        self.tolerance / 8.0
    }
}

/// Every value that was tried, with its score so far.
pub struct Seeker {
    goal: Goal,
    pub points: BTreeMap<i64, Ratio>,
    zoomed: usize,
}

/// Values from one end to the other, denser near the first, where noise changes the most.
pub fn scan(from: i64, to: i64) -> Vec<i64> {
    (0..=SCAN_STEPS)
        .map(|step| from + (to - from) * step * step / (SCAN_STEPS * SCAN_STEPS))
        .collect()
}

impl Seeker {
    pub fn new(goal: Goal) -> Self {
        Self {
            goal,
            points: BTreeMap::new(),
            zoomed: 0,
        }
    }

    /// Takes a first look at those `values` that are new.
    pub fn survey(
        &mut self,
        values: impl IntoIterator<Item = i64>,
        measure: &mut Measure,
    ) -> Result<()> {
        values.into_iter().try_for_each(|value| {
            if self.points.contains_key(&value) {
                Ok(())
            } else {
                self.look(value, measure)
            }
        })
    }

    /// Spends games until a value is surely near the target, or none can be.
    pub fn refine(&mut self, measure: &mut Measure) -> Result<()> {
        for _ in 0..MAX_MEASUREMENTS {
            let Some(value) = (!self.has_arrived()).then(|| self.next_value()).flatten() else {
                break;
            };
            self.look(value, measure)?;
        }
        Ok(())
    }

    /// Doubles the games at a value. All values share the same streams.
    fn look(&mut self, value: i64, measure: &mut Measure) -> Result<()> {
        let score = self.points.entry(value).or_default();
        score.merge(&measure(
            value,
            score.units..(2 * score.units).max(FIRST_STREAMS),
        )?);
        Ok(())
    }

    fn miss(&self, value: i64) -> f64 {
        self.points[&value].value() - self.goal.target
    }

    fn error(&self, value: i64) -> f64 {
        let score = &self.points[&value];
        score.standard_error().max(1.0 / score.units as f64)
    }

    /// How far from the target the true score could be.
    fn worst_miss(&self, value: i64) -> f64 {
        self.miss(value).abs() + 2.0 * self.error(value)
    }

    /// The value that is most surely near the target, and how far from it it could be.
    pub fn best(&self) -> (i64, f64) {
        let candidates = self
            .points
            .keys()
            .map(|&value| (value, self.worst_miss(value)));
        candidates
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .expect("a survey comes first")
    }

    pub fn has_arrived(&self) -> bool {
        self.best().1 <= 0.55 * self.goal.tolerance
    }

    /// Whether scores were seen clearly on both sides of the target.
    pub fn surrounds_target(&self) -> bool {
        [-1.0, 1.0].iter().all(|side| {
            self.points
                .keys()
                .any(|&value| side * self.miss(value) > 2.0 * self.error(value))
        })
    }

    fn next_value(&mut self) -> Option<i64> {
        let values: Vec<i64> = self.points.keys().copied().collect();
        let can_sharpen = |value: i64| self.error(value) > self.goal.finest_error();
        let nearer = |a: &i64, b: &i64| self.miss(*a).abs().total_cmp(&self.miss(*b).abs());

        // Where the response crosses twice, the later and usually flatter crossing is the safer one.
        let crossing = values
            .array_windows()
            .rfind(|&&[low, high]| high - low > 1 && self.miss(low) * self.miss(high) <= 0.0);
        if let Some(&[low, high]) = crossing {
            let doubtful = [low, high]
                .into_iter()
                .filter(|&end| self.miss(end).abs() < 1.5 * self.error(end) && can_sharpen(end));
            let share = self.miss(low).abs() / (self.miss(low) - self.miss(high)).abs().max(1e-12);
            let between = low + ((high - low) as f64 * share.clamp(0.15, 0.85)).round() as i64;
            return doubtful
                .min_by_key(|end| self.points[end].units)
                .or(Some(between.clamp(low + 1, high - 1)));
        }
        let could_hit = |&value: &i64| {
            self.miss(value).abs() - 2.5 * self.error(value) < 0.75 * self.goal.tolerance
                && can_sharpen(value)
        };
        if let Some(value) = values.iter().copied().filter(could_hit).min_by(nearer) {
            return Some(value);
        }
        let nearest = values.iter().copied().min_by(nearer)?;
        let gaps = values
            .array_windows()
            .filter(|ends: &&[i64; 2]| ends.contains(&nearest) && ends[1] - ends[0] > 1);
        let &[low, high] = gaps
            .max_by_key(|[low, high]| high - low)
            .filter(|_| self.zoomed < ZOOM_POINTS)?;
        self.zoomed += 1;
        Some(low.midpoint(high))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Dice;

    const GOAL: Goal = Goal {
        target: 0.35,
        tolerance: 0.02,
    };

    /// Tunes a synthetic player whose true score is `response`.
    fn seek(seed: u64, goal: Goal, response: impl Fn(f64) -> f64) -> Seeker {
        let (mut dice, mut seeker) = (Dice::new(seed), Seeker::new(goal));
        let mut measure = |value: i64, streams: Range<u64>| {
            let (mut score, truth) = (Ratio::default(), response(value as f64 / 1000.0));
            streams.for_each(|_| score.add(dice.half_points(truth).into(), 2));
            Ok(score)
        };
        seeker.survey(scan(0, 10_000), &mut measure).unwrap();
        seeker.refine(&mut measure).unwrap();
        seeker
    }

    fn humped(noise: f64) -> f64 {
        0.6 / (1.0 + (noise / 5.0).powi(2)) + 0.08 * (-(noise - 0.5).powi(2) * 8.0).exp()
    }

    #[test]
    fn it_finds_the_target_and_spends_its_games_near_it() {
        for seed in 0..60 {
            let seeker = seek(seed, GOAL, humped);
            let found = humped(seeker.best().0 as f64 / 1000.0);
            assert!(
                seeker.has_arrived() && (found - GOAL.target).abs() < 0.8 * GOAL.tolerance,
                "seed {seed}: {found}"
            );
            let games = |near: bool| {
                seeker
                    .points
                    .iter()
                    .filter(|(value, _)| {
                        ((humped(**value as f64 / 1000.0) - GOAL.target).abs() < 0.05) == near
                    })
                    .map(|(_, score)| score.units)
                    .sum::<u64>()
            };
            assert!(games(true) > games(false), "seed {seed}");
        }
    }

    #[test]
    fn it_finds_a_target_that_only_a_hump_reaches() {
        let hits = (0..20)
            .map(|seed| {
                seek(
                    seed,
                    Goal {
                        target: 0.66,
                        ..GOAL
                    },
                    humped,
                )
            })
            .filter(|seeker| {
                (humped(seeker.best().0 as f64 / 1000.0) - 0.66).abs() < GOAL.tolerance
            });
        assert!(hits.count() >= 19);
    }

    #[test]
    fn it_gives_up_cheaply_on_a_target_out_of_reach_or_within_a_jump() {
        for seeker in [
            seek(
                1,
                Goal {
                    target: 0.9,
                    ..GOAL
                },
                humped,
            ),
            seek(1, GOAL, |noise| if noise < 3.0 { 0.6 } else { 0.1 }),
        ] {
            assert!(!seeker.has_arrived() && seeker.best().1 > 0.1);
            assert!(seeker.points.values().map(|score| score.units).sum::<u64>() < 20_000);
        }
    }
}
