//! Finding where a noisy response, not always monotonic, meets a target.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::error::Result;
use crate::settings::commands::tune::Goal;
use crate::stats::{Merge, Ratio};

/// The streams of the first look at a value. Each further look doubles them.
const FIRST_STREAMS: u64 = 256;
const SCAN_STEPS: i64 = 8;
/// How many extra points may look for a peak between the scanned ones.
const ZOOM_POINTS: usize = 6;
const MAX_MEASUREMENTS: usize = 400;

// In standard errors.
/// A true score is taken to be this near to its measurement.
const SURE_ERRORS: f64 = 2.0;
/// A score this near to the target may really be on its other side.
const DOUBTFUL_ERRORS: f64 = 1.5;
/// The benefit of the doubt that a value gets before it is given up.
const HOPEFUL_ERRORS: f64 = 2.5;

// In shares of the tolerance.
/// The search ends this near to the target, which leaves room for the confirmation's interval.
const ARRIVAL_SHARE: f64 = 0.55;
/// A value is worth more games while it could be this near to the target.
const HOPEFUL_SHARE: f64 = 0.75;
/// A 95 % interval with this standard error reaches about a quarter of the tolerance each way.
const FINEST_ERROR_SHARE: f64 = 0.125;

/// Where in a gap a new value may lie. Keeping off the ends makes the gap shrink by enough.
const LOWEST_SPLIT: f64 = 0.15;
const HIGHEST_SPLIT: f64 = 0.85;
/// Avoids a division by zero between two equal scores.
const SMALLEST_RISE: f64 = 1e-12;

/// Measures the score at a value on some streams, counted from 0.
pub type Measure<'a> = dyn FnMut(i64, Range<u64>) -> Result<Ratio> + 'a;

/// No point is measured more precisely. It is also the confirmation's standard error.
pub fn finest_error(goal: Goal) -> f64 {
    FINEST_ERROR_SHARE * goal.tolerance
}

/// Values from one end to the other, denser near the first, where noise changes the most.
pub fn scan(from: i64, to: i64) -> Vec<i64> {
    (0..=SCAN_STEPS)
        .map(|step| from + (to - from) * step * step / (SCAN_STEPS * SCAN_STEPS))
        .collect()
}

pub struct RootFinder {
    goal: Goal,
    /// Every value that was tried, with its score so far.
    pub points: BTreeMap<i64, Ratio>,
    zoom_points_used: usize,
}

/// The value that is most surely near the target.
#[derive(Clone, Copy)]
pub struct BestValue {
    pub value: i64,
    /// How far from the target its true score could be.
    pub worst_miss: f64,
}

impl RootFinder {
    pub fn new(goal: Goal) -> Self {
        Self {
            goal,
            points: BTreeMap::new(),
            zoom_points_used: 0,
        }
    }

    /// Takes a first look at those `values` that are new.
    pub fn survey(&mut self, values: &[i64], measure: &mut Measure) -> Result<()> {
        for &value in values {
            if !self.points.contains_key(&value) {
                self.look(value, measure)?;
            }
        }
        Ok(())
    }

    /// Spends games until a value is surely near the target, or none can be.
    pub fn refine(&mut self, measure: &mut Measure) -> Result<()> {
        for _ in 0..MAX_MEASUREMENTS {
            if self.has_arrived() {
                break;
            }
            let Some(value) = self.next_value() else {
                break;
            };
            self.look(value, measure)?;
        }
        Ok(())
    }

    /// Doubles the games at a value. All values share the same streams.
    fn look(&mut self, value: i64, measure: &mut Measure) -> Result<()> {
        let score = self.points.entry(value).or_default();
        let streams = score.units..(2 * score.units).max(FIRST_STREAMS);
        score.merge(&measure(value, streams)?);
        Ok(())
    }

    /// Negative if the score is below the target.
    fn miss(&self, value: i64) -> f64 {
        self.points[&value].value() - self.goal.target
    }

    /// Never 0, even if all games had the same result.
    fn error(&self, value: i64) -> f64 {
        let score = &self.points[&value];
        score.standard_error().max(1.0 / score.units as f64)
    }

    fn can_sharpen(&self, value: i64) -> bool {
        self.error(value) > finest_error(self.goal)
    }

    pub fn best(&self) -> BestValue {
        let candidates = self.points.keys().map(|&value| BestValue {
            value,
            worst_miss: self.miss(value).abs() + SURE_ERRORS * self.error(value),
        });
        candidates
            .min_by(|a, b| a.worst_miss.total_cmp(&b.worst_miss))
            .expect("a survey comes first")
    }

    pub fn has_arrived(&self) -> bool {
        self.best().worst_miss <= ARRIVAL_SHARE * self.goal.tolerance
    }

    /// Whether scores were seen clearly on both sides of the target.
    pub fn surrounds_target(&self) -> bool {
        let is_below = |&value: &i64| -self.miss(value) > SURE_ERRORS * self.error(value);
        let is_above = |&value: &i64| self.miss(value) > SURE_ERRORS * self.error(value);
        self.points.keys().any(is_below) && self.points.keys().any(is_above)
    }

    fn next_value(&mut self) -> Option<i64> {
        let values: Vec<i64> = self.points.keys().copied().collect();
        if let Some([low, high]) = self.last_crossing(&values) {
            return Some(self.narrow_crossing(low, high));
        }
        let hopeful = values
            .iter()
            .copied()
            .filter(|&value| self.could_hit(value));
        if let Some(value) = self.nearest(hopeful) {
            return Some(value);
        }
        self.zoom(&values)
    }

    /// Where the response crosses twice, the later and usually flatter crossing is the safer one.
    fn last_crossing(&self, values: &[i64]) -> Option<[i64; 2]> {
        let mut gaps = gaps_between(values);
        gaps.rfind(|&[low, high]| self.miss(low) * self.miss(high) <= 0.0)
    }

    /// An end whose side of the target is in doubt, or else a value between the ends.
    fn narrow_crossing(&self, low: i64, high: i64) -> i64 {
        let doubtful = [low, high].into_iter().filter(|&end| self.is_doubtful(end));
        let least_played = doubtful.min_by_key(|end| self.points[end].units);
        least_played.unwrap_or_else(|| self.interpolate(low, high))
    }

    fn is_doubtful(&self, value: i64) -> bool {
        self.miss(value).abs() < DOUBTFUL_ERRORS * self.error(value) && self.can_sharpen(value)
    }

    fn interpolate(&self, low: i64, high: i64) -> i64 {
        let rise = (self.miss(low) - self.miss(high)).abs().max(SMALLEST_RISE);
        let share = (self.miss(low).abs() / rise).clamp(LOWEST_SPLIT, HIGHEST_SPLIT);
        let between = low + ((high - low) as f64 * share).round() as i64;
        between.clamp(low + 1, high - 1)
    }

    fn could_hit(&self, value: i64) -> bool {
        let least_miss = self.miss(value).abs() - HOPEFUL_ERRORS * self.error(value);
        least_miss < HOPEFUL_SHARE * self.goal.tolerance && self.can_sharpen(value)
    }

    fn nearest(&self, values: impl Iterator<Item = i64>) -> Option<i64> {
        values.min_by(|&a, &b| self.miss(a).abs().total_cmp(&self.miss(b).abs()))
    }

    /// Halves the wider gap beside the nearest value, in case a peak hides there.
    fn zoom(&mut self, values: &[i64]) -> Option<i64> {
        if self.zoom_points_used >= ZOOM_POINTS {
            return None;
        }
        let nearest = self.nearest(values.iter().copied())?;
        let beside_nearest = gaps_between(values).filter(|ends| ends.contains(&nearest));
        let [low, high] = beside_nearest.max_by_key(|[low, high]| high - low)?;
        self.zoom_points_used += 1;
        Some(low.midpoint(high))
    }
}

/// The neighbours that have room for another value between them.
fn gaps_between(values: &[i64]) -> impl DoubleEndedIterator<Item = [i64; 2]> {
    let neighbours = values.array_windows().copied();
    neighbours.filter(|[low, high]| high - low > 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Dice;

    const GOAL: Goal = Goal {
        target: 0.35,
        tolerance: 0.02,
    };

    /// Values are in thousandths.
    fn noise_at(value: i64) -> f64 {
        value as f64 / 1000.0
    }

    /// Tunes a synthetic player whose true score is `response`.
    fn tune(seed: u64, goal: Goal, response: impl Fn(f64) -> f64) -> RootFinder {
        let mut dice = Dice::new(seed);
        let mut measure = |value: i64, streams: Range<u64>| {
            let true_score = response(noise_at(value));
            let mut score = Ratio::default();
            for _ in streams {
                score.add(dice.half_points(true_score).into(), 2);
            }
            Ok(score)
        };
        let mut finder = RootFinder::new(goal);
        finder.survey(&scan(0, 10_000), &mut measure).unwrap();
        finder.refine(&mut measure).unwrap();
        finder
    }

    fn humped(noise: f64) -> f64 {
        let decline = 0.6 / (1.0 + (noise / 5.0).powi(2));
        let hump = 0.08 * libm::exp(-(noise - 0.5).powi(2) * 8.0);
        decline + hump
    }

    fn true_miss(value: i64, goal: Goal) -> f64 {
        (humped(noise_at(value)) - goal.target).abs()
    }

    #[test]
    fn it_finds_the_target_and_spends_its_games_near_it() {
        for seed in 0..60 {
            let finder = tune(seed, GOAL, humped);
            let miss = true_miss(finder.best().value, GOAL);
            assert!(finder.has_arrived(), "seed {seed}");
            assert!(miss < 0.8 * GOAL.tolerance, "seed {seed}: {miss}");

            let mut games_near = 0;
            let mut games_far = 0;
            for (&value, score) in &finder.points {
                if true_miss(value, GOAL) < 0.05 {
                    games_near += score.units;
                } else {
                    games_far += score.units;
                }
            }
            assert!(games_near > games_far, "seed {seed}");
        }
    }

    #[test]
    fn it_finds_a_target_that_only_a_hump_reaches() {
        let goal = Goal {
            target: 0.66,
            ..GOAL
        };
        let mut hits = 0;
        for seed in 0..20 {
            let finder = tune(seed, goal, humped);
            if true_miss(finder.best().value, goal) < goal.tolerance {
                hits += 1;
            }
        }
        assert!(hits >= 19);
    }

    #[test]
    fn it_gives_up_cheaply_on_a_target_out_of_reach_or_within_a_jump() {
        let too_high = Goal {
            target: 0.9,
            ..GOAL
        };
        let jumping = |noise| if noise < 3.0 { 0.6 } else { 0.1 };
        for finder in [tune(1, too_high, humped), tune(1, GOAL, jumping)] {
            let games: u64 = finder.points.values().map(|score| score.units).sum();
            assert!(!finder.has_arrived());
            assert!(finder.best().worst_miss > 0.1);
            assert!(games < 20_000);
        }
    }
}
