//! How the games' final margins and lengths are spread.

use std::ops::RangeInclusive;

use hdrhistogram::Histogram;
use serde::Serialize;

use crate::game::MAX_STONES;
use crate::stats::limits::{ALL_STONES, LENGTH_CAP};
use crate::stats::{Bin, Counts, Estimate, Worth};

/// Enough to hold every length exactly.
const SIGNIFICANT_DIGITS: u8 = 4;

#[derive(Serialize)]
pub struct Margins {
    pub mean: Estimate,
    pub histogram: Vec<Bin>,
}

impl Margins {
    /// The tally holds each margin plus [`MAX_STONES`].
    pub(super) fn new(raised_margins: &Counts, worth: Worth) -> Self {
        let mut histogram: Vec<Bin> = raised_margins.bins().collect();
        for bin in &mut histogram {
            bin.value -= i64::from(MAX_STONES);
        }
        Self {
            mean: Moments::of(&histogram).mean_within(-ALL_STONES..=ALL_STONES, worth),
            histogram,
        }
    }
}

#[derive(Serialize)]
pub struct Length {
    pub mean: Estimate,
    pub deviation: f64,
    pub min: u64,
    pub p5: u64,
    pub p25: u64,
    pub p50: u64,
    pub p75: u64,
    pub p90: u64,
    pub p95: u64,
    pub p99: u64,
    pub max: u64,
    pub histogram: Vec<Bin>,
}

impl Length {
    pub(super) fn new(counts: &Counts, worth: Worth) -> Self {
        let histogram: Vec<Bin> = counts.bins().collect();
        let moments = Moments::of(&histogram);
        let mut lengths = Histogram::<u64>::new(SIGNIFICANT_DIGITS)
            .expect("four digits are within hdrhistogram's range");
        for bin in &histogram {
            lengths
                .record_n(bin.value as u64, bin.count)
                .expect("the histogram resizes itself");
        }
        Self {
            mean: moments.mean_within(0.0..=LENGTH_CAP, worth),
            deviation: moments.deviation,
            min: lengths.min(),
            p5: lengths.value_at_quantile(0.05),
            p25: lengths.value_at_quantile(0.25),
            p50: lengths.value_at_quantile(0.5),
            p75: lengths.value_at_quantile(0.75),
            p90: lengths.value_at_quantile(0.9),
            p95: lengths.value_at_quantile(0.95),
            p99: lengths.value_at_quantile(0.99),
            max: lengths.max(),
            histogram,
        }
    }
}

struct Moments {
    games: u64,
    mean: f64,
    /// The sample's, with n - 1.
    deviation: f64,
}

impl Moments {
    fn of(bins: &[Bin]) -> Self {
        let games: u64 = bins.iter().map(|bin| bin.count).sum();
        let total: i64 = bins.iter().map(|bin| bin.value * bin.count as i64).sum();
        let mean = total as f64 / games.max(1) as f64;
        let mut squares = 0.0;
        for bin in bins {
            squares += (bin.value as f64 - mean).powi(2) * bin.count as f64;
        }
        let variance = squares / (games as f64 - 1.0).max(1.0);
        Self {
            games,
            mean,
            deviation: variance.sqrt(),
        }
    }

    fn mean_within(&self, possible: RangeInclusive<f64>, worth: Worth) -> Estimate {
        let standard_error = self.deviation / (self.games.max(1) as f64).sqrt();
        let standard_error = standard_error * worth.widening(self.games);
        Estimate::student(self.mean, standard_error, worth.of(self.games), possible)
    }
}
