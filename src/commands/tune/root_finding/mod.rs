//! Finding where a noisy response, not always monotonic, meets a target.

use std::collections::BTreeMap;
use std::ops::Range;

use super::settings::Goal;
use crate::error::Result;
use crate::stats::{Estimate, Merge, Ratio, Worth};

/// The streams of the first look at a value. Each further look doubles them.
const FIRST_STREAMS: u64 = 256;
const SCAN_STEPS: i64 = 8;
/// How many extra points may look for a peak between the scanned ones.
const ZOOM_POINTS: usize = 6;
const MAX_MEASUREMENTS: usize = 400;
/// Confirmations start here, beyond any stream of a search and within both generators' ranges.
pub const FRESH_STREAMS: u64 = 1 << 31;
/// Where the second confirmation starts, if the first disagrees with the search.
const SECOND_FRESH_STREAMS: u64 = FRESH_STREAMS + (1 << 30);
/// A value that is out of reach is only reported, so its confirmation may be this much rougher.
const OUT_OF_REACH_ROUGHNESS: f64 = 4.0;
/// An end of a crossing lags if the other has this many times its streams.
const LAG: u64 = 4;

// In standard errors.
/// A true score is taken to be this near to its measurement.
const SURE_ERRORS: f64 = 2.0;
/// A score this near to the target may really be on its other side.
const DOUBTFUL_ERRORS: f64 = 1.5;
/// The same for an end that lags. Near values share the luck of their streams, so the search would
/// else close in on a step that is only between two sample sizes.
const LAGGING_ERRORS: f64 = 5.0;
/// The benefit of the doubt that a value gets before it is given up.
const HOPEFUL_ERRORS: f64 = 2.5;

// In shares of the tolerance.
/// The search ends this near to the target, which leaves room for the confirmation's interval.
const ARRIVAL_SHARE: f64 = 0.55;
/// A value is worth more games while it could be this near to the target.
const HOPEFUL_SHARE: f64 = 0.75;
/// A value that looks right is believed if it cannot be this far from the target.
const PLAUSIBLE_SHARE: f64 = 2.0;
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

/// Whether the whole interval is within the tolerance.
pub fn is_on_target(score: Estimate, goal: Goal) -> bool {
    let is_near = |score: f64| (score - goal.target).abs() <= goal.tolerance;
    is_near(score.low) && is_near(score.high)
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

    /// Plays the best value on fresh streams, and gives it with those. If they disagree with the
    /// search, they join it, and the value that is then best gets one more confirmation.
    pub fn confirm(&mut self, measure: &mut Measure) -> Result<(i64, Range<u64>)> {
        let value = self.best().value;
        let streams = FRESH_STREAMS..FRESH_STREAMS + self.streams_to_confirm();
        let score = measure(value, streams.clone())?;
        let interval = score.discounted(Worth::FULL).score();
        if is_on_target(interval, self.goal) || !self.is_within_reach() {
            return Ok((value, streams));
        }
        self.points.entry(value).or_default().merge(&score);
        self.refine(measure)?;
        let value = self.best().value;
        let streams = SECOND_FRESH_STREAMS..SECOND_FRESH_STREAMS + self.streams_to_confirm();
        measure(value, streams.clone())?;
        Ok((value, streams))
    }

    /// Whether the search arrived, or at least ended on a value that looks right.
    pub fn is_within_reach(&self) -> bool {
        let best = self.best();
        let looks_right = self.miss(best.value).abs() < self.goal.tolerance
            && best.worst_miss < PLAUSIBLE_SHARE * self.goal.tolerance;
        self.has_arrived() || looks_right
    }

    fn streams_to_confirm(&self) -> u64 {
        let mut wanted_error = finest_error(self.goal);
        if !self.is_within_reach() {
            wanted_error *= OUT_OF_REACH_ROUGHNESS;
        }
        let found = self.points[&self.best().value];
        let by_spread = (found.standard_error() / wanted_error).powi(2) * found.units as f64;
        // Games that all had the same result show no spread.
        let at_least = 1.0 / wanted_error;
        by_spread.max(at_least).ceil() as u64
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
        // Where the response crosses twice, the later and usually flatter crossing is the safer.
        let neighbours = values.array_windows().copied().rev();
        let mut crossings =
            neighbours.filter(|&[low, high]| self.miss(low) * self.miss(high) <= 0.0);
        if let Some(value) = crossings.find_map(|ends| self.narrow_crossing(ends)) {
            return Some(value);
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

    /// An end whose side of the target is in doubt, or else a value between the ends.
    fn narrow_crossing(&self, [low, high]: [i64; 2]) -> Option<i64> {
        let streams = |end: &i64| self.points[end].units;
        let most_streams = streams(&low).max(streams(&high));
        let is_doubtful = |end: &i64| {
            let lags = LAG * streams(end) <= most_streams;
            let errors = if lags {
                LAGGING_ERRORS
            } else {
                DOUBTFUL_ERRORS
            };
            self.miss(*end).abs() < errors * self.error(*end) && self.can_sharpen(*end)
        };
        let least_played = [low, high]
            .into_iter()
            .filter(is_doubtful)
            .min_by_key(streams);
        least_played.or_else(|| (high - low > 1).then(|| self.interpolate(low, high)))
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
fn gaps_between(values: &[i64]) -> impl Iterator<Item = [i64; 2]> {
    let neighbours = values.array_windows().copied();
    neighbours.filter(|[low, high]| high - low > 1)
}

#[cfg(test)]
mod tests;
