//! Whether statistics moved between two samples by more than chance.

use serde::Serialize;

use super::distribution::{SIGNIFICANCE, student_tails};
use super::limits::LENGTH_CAP;
use super::move_figures::FigureKind;
use super::ratio::RatioSample;
use super::statistics::Observation;
use super::statistics::{STATISTICS, Statistic};
use super::{Estimate, Ratio, Worth};

/// A variance below this share of the two samples' own is only rounding.
const ROUNDING_ERROR: f64 = 1e-12;
/// Beyond this, Student's distribution is as good as normal.
const MAX_DEGREES_OF_FREEDOM: u64 = 100_000;
/// Keeps t finite when the standard error is zero.
const MAX_T: f64 = 1e6;

/// Two samples that may share some or all of their streams.
#[derive(Default)]
pub struct Shifts([PairedSums; STATISTICS.len()]);

#[derive(Default, Serialize)]
pub struct Shift {
    pub statistic: &'static str,
    pub a: Estimate,
    pub b: Estimate,
    pub change: Estimate,
    /// Corrected for the number of statistics by Holm's method.
    pub p_value: f64,
    pub beyond_chance: bool,
}

impl Shifts {
    /// Adds a unit of either sample, or one of each that were played on the same stream.
    pub fn add(&mut self, units: [Option<&Observation>; 2]) {
        let [a, b] = units;
        for (index, sums) in self.0.iter_mut().enumerate() {
            sums.add(a.map(|unit| unit[index]), b.map(|unit| unit[index]));
        }
    }

    /// With the worth of each sample's units.
    pub fn test(&self, worths: [Worth; 2]) -> Vec<Shift> {
        let mut shifts = Vec::new();
        for (statistic, sums) in STATISTICS.iter().zip(&self.0) {
            shifts.push(sums.test(statistic, worths));
        }
        correct_by_holm(&mut shifts);
        shifts
    }
}

fn correct_by_holm(shifts: &mut [Shift]) {
    let count = shifts.len();
    let mut by_evidence: Vec<&mut Shift> = shifts.iter_mut().collect();
    by_evidence.sort_by(|a, b| a.p_value.total_cmp(&b.p_value));
    let mut corrected = 0f64;
    for (rank, shift) in by_evidence.into_iter().enumerate() {
        let scaled = shift.p_value * (count - rank) as f64;
        corrected = corrected.max(scaled).min(1.0);
        shift.p_value = corrected;
        shift.beyond_chance = corrected < SIGNIFICANCE;
    }
}

/// One statistic in both samples.
#[derive(Clone, Default)]
struct PairedSums {
    a: Ratio,
    b: Ratio,
    // Over the units that share a stream: A's numerator `x` or denominator `y`, times B's.
    xx: u64,
    xy: u64,
    yx: u64,
    yy: u64,
}

impl PairedSums {
    fn add(&mut self, a: Option<[u64; 2]>, b: Option<[u64; 2]>) {
        if let Some([x, y]) = a {
            self.a.add(x, y);
        }
        if let Some([x, y]) = b {
            self.b.add(x, y);
        }
        if let Some([a_x, a_y]) = a
            && let Some([b_x, b_y]) = b
        {
            self.xx += a_x * b_x;
            self.xy += a_x * b_y;
            self.yx += a_y * b_x;
            self.yy += a_y * b_y;
        }
    }

    /// The p-value is not yet corrected.
    fn test(&self, statistic: &Statistic, worths: [Worth; 2]) -> Shift {
        let limit = match statistic.kind {
            FigureKind::Rate => 1.0,
            FigureKind::Mean => LENGTH_CAP,
        };
        let offset = f64::from(statistic.offset());
        let estimate = |sample: RatioSample| match statistic.kind {
            FigureKind::Rate => sample.rate(),
            FigureKind::Mean => sample.estimate(0.0..=limit).map(|value| value - offset),
        };
        let [a, b] = [self.a.discounted(worths[0]), self.b.discounted(worths[1])];
        let change = b.value - a.value;
        let error = self.standard_error_of_change([a, b], worths);
        let samples = worths[0].of(self.a.units).min(worths[1].of(self.b.units));
        Shift {
            statistic: statistic.key,
            a: estimate(a),
            b: estimate(b),
            change: Estimate::student(change, error, samples, -limit..=limit),
            p_value: p_value(change, error, samples),
            beyond_chance: false,
        }
    }

    fn units(&self) -> u64 {
        self.a.units.min(self.b.units)
    }

    fn standard_error_of_change(&self, [a, b]: [RatioSample; 2], worths: [Worth; 2]) -> f64 {
        let if_independent = a.standard_error.powi(2) + b.standard_error.powi(2);
        let widening = worths[0].widening(self.a.units) * worths[1].widening(self.b.units);
        let variance = if_independent - 2.0 * self.covariance() * widening;
        // Identical samples cancel, but for rounding.
        if variance > ROUNDING_ERROR * if_independent {
            variance.sqrt()
        } else {
            0.0
        }
    }

    /// Of the two ratios, by the delta method.
    fn covariance(&self) -> f64 {
        let a = self.a.value();
        let b = self.b.value();
        let residual_products =
            self.xx as f64 - b * self.xy as f64 - a * self.yx as f64 + a * b * self.yy as f64;
        let denominators = self.a.y.max(1) as f64 * self.b.y.max(1) as f64;
        let units = self.units().max(2);
        let bessel_correction = units as f64 / (units - 1) as f64;
        residual_products / denominators * bessel_correction
    }
}

/// Two-sided, by Student's t.
pub(super) fn p_value(change: f64, standard_error: f64, units: u64) -> f64 {
    // A single unit is no evidence.
    if change == 0.0 || units < 2 {
        return 1.0;
    }
    let degrees = (units - 1).min(MAX_DEGREES_OF_FREEDOM);
    let t = (change.abs() / standard_error).min(MAX_T);
    // A few units may all move alike by chance, so no p is below the sign test's least.
    let least = libm::exp2(1.0 - units as f64);
    student_tails(t, degrees).max(least)
}

#[cfg(test)]
mod tests {
    use std::array;

    use super::*;
    use crate::testing::Dice;

    const TRIALS: usize = 400;
    const UNITS: usize = 150;

    /// A unit of each sample. The two share most of their noise.
    fn draw_units(dice: &mut Dice, true_shift: f64) -> [Observation; 2] {
        let shared_noise = array::from_fn(|_| 40.0 * dice.unit());
        let mut draw = |shift: f64| -> Observation {
            shared_noise.map(|shared: f64| [(shared + 8.0 * dice.unit() + shift) as u64, 60])
        };
        let a = draw(0.0);
        let b = draw(true_shift);
        [a, b]
    }

    /// In how many trials anything is flagged.
    fn alarms(true_shift: f64, paired: bool) -> usize {
        let mut dice = Dice::new(2);
        let mut alarms = 0;
        for _ in 0..TRIALS {
            let mut shifts = Shifts::default();
            for _ in 0..UNITS {
                let [a, b] = draw_units(&mut dice, true_shift);
                if paired {
                    shifts.add([Some(&a), Some(&b)]);
                } else {
                    shifts.add([Some(&a), None]);
                    shifts.add([None, Some(&b)]);
                }
            }
            if shifts
                .test([Worth::FULL; 2])
                .iter()
                .any(|shift| shift.beyond_chance)
            {
                alarms += 1;
            }
        }
        alarms
    }

    #[test]
    fn false_alarms_stay_near_one_in_twenty_over_all_statistics() {
        assert!((10..=32).contains(&alarms(0.0, true)));
    }

    #[test]
    fn pairing_finds_a_shift_that_separate_samples_hide() {
        assert!(alarms(1.0, true) > 380);
        assert!(alarms(1.0, false) < 20);
    }
}
