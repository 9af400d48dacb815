//! Whether statistics moved between two samples by more than chance.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::{Estimate, GameCounts, Ratio};
use crate::game::{Game, MAX_STONES, Seat};

/// The key of each statistic, its name, and whether it is a fraction.
pub const STATISTICS: [(&str, &str, bool); 9] = [
    ("outcomes.south_win_rate", "South wins", true),
    ("outcomes.draw_rate", "Draws", true),
    ("margins.mean", "South's margin, stones", false),
    ("length.mean", "Moves per game", false),
    ("extra_turns.rate", "Extra-turn rate", true),
    ("captures.rate", "Capture rate", true),
    ("captures.mean", "Mean capture, stones", false),
    ("sweep.mean", "Stones swept", false),
    (
        "sweep.changed_leader_rate",
        "Sweep changes the leader",
        true,
    ),
];
const MARGIN: usize = 2;

/// A game's numerator and denominator for each statistic.
pub type Observation = [[u64; 2]; STATISTICS.len()];

pub fn observe(game: &Game, facts: &GameCounts) -> Observation {
    let (conduct, points) = (facts.both_seats(), facts.half_points[Seat::South]);
    [
        [(points == 2).into(), 1],
        [(points == 1).into(), 1],
        [
            (game.position().lead(Seat::South) + i32::from(MAX_STONES)) as u64,
            1,
        ],
        [facts.length, 1],
        [conduct.extra_turns.into(), conduct.moves.into()],
        [conduct.captures.into(), conduct.moves.into()],
        [conduct.captured.into(), conduct.captures.into()],
        [game.swept().0.map(u64::from).iter().sum(), 1],
        [game.sweep_changed_leader().into(), 1],
    ]
}

#[derive(Clone, Default)]
struct Sums {
    sides: [Ratio; 2],
    /// Over the units that share a stream: the products of one side's terms with the other's.
    products: [[u64; 2]; 2],
}

/// Two samples that may share some or all of their streams.
#[derive(Default)]
pub struct Shifts([Sums; STATISTICS.len()]);

#[derive(Serialize)]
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
        for (statistic, sums) in self.0.iter_mut().enumerate() {
            let units = units.map(|unit| unit.map(|unit| unit[statistic]));
            for (side, unit) in sums.sides.iter_mut().zip(units) {
                unit.inspect(|&[x, y]| side.add(x, y));
            }
            if let [Some(a), Some(b)] = units {
                for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                    sums.products[row][column] += a[row] * b[column];
                }
            }
        }
    }

    pub fn test(&self) -> Vec<Shift> {
        let mut shifts: Vec<Shift> = self
            .0
            .iter()
            .enumerate()
            .map(|(statistic, sums)| sums.test(statistic))
            .collect();
        let mut by_evidence: Vec<&mut Shift> = shifts.iter_mut().collect();
        by_evidence.sort_by(|a, b| a.p_value.total_cmp(&b.p_value));
        let mut corrected = 0f64;
        for (rank, shift) in by_evidence.into_iter().enumerate() {
            corrected = corrected
                .max(shift.p_value * (STATISTICS.len() - rank) as f64)
                .min(1.0);
            (shift.p_value, shift.beyond_chance) = (corrected, corrected < 0.05);
        }
        shifts
    }
}

impl Sums {
    fn test(&self, statistic: usize) -> Shift {
        let ([a, b], (key, _, is_fraction)) = (&self.sides, STATISTICS[statistic]);
        let units = a.units.min(b.units);
        let [[xx, xy], [yx, yy]] = self.products.map(|row| row.map(|sum| sum as f64));
        let residual_products = xx - b.value() * xy - a.value() * yx + a.value() * b.value() * yy;
        let covariance = residual_products / (a.y.max(1) as f64 * b.y.max(1) as f64)
            * (units.max(2) as f64 / (units.max(2) - 1) as f64);
        let apart = a.standard_error().powi(2) + b.standard_error().powi(2);
        // Identical samples cancel, but for rounding.
        let error = Some(apart - 2.0 * covariance)
            .filter(|variance| *variance > 1e-12 * apart)
            .unwrap_or(0.0)
            .sqrt();
        let change = b.value() - a.value();
        let p_value = match StudentsT::new(0.0, 1.0, units.saturating_sub(1).min(100_000) as f64) {
            // A few units may all move alike by chance, so no p is below the sign test's least.
            Ok(student) if change != 0.0 => (2.0 * student.sf((change.abs() / error).min(1e6)))
                .max(2f64.powf(1.0 - units as f64)),
            _ => 1.0,
        };
        let (reach, offset) = (
            if is_fraction {
                1.0
            } else {
                super::summary::LENGTH_CAP
            },
            if statistic == MARGIN {
                MAX_STONES.into()
            } else {
                0.0
            },
        );
        let [a, b] = [a, b].map(|side| {
            if is_fraction {
                side.rate()
            } else {
                side.estimate(0.0..=reach).map(|value| value - offset)
            }
        });
        Shift {
            statistic: key,
            a,
            b,
            change: Estimate::student(change, error, units, -reach..=reach),
            p_value,
            beyond_chance: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Dice;

    /// In how many of 400 trials anything is flagged. Both samples share most of their noise.
    fn alarms(true_shift: f64, paired: bool) -> usize {
        let mut dice = Dice::new(2);
        let trials = (0..400).filter(|_| {
            let mut shifts = Shifts::default();
            for _ in 0..150 {
                let common = [(); 9].map(|()| 40.0 * dice.unit());
                let [a, b] = [0.0, true_shift].map(|shift| {
                    common.map(|common| [(common + 8.0 * dice.unit() + shift) as u64, 60])
                });
                if paired {
                    shifts.add([Some(&a), Some(&b)]);
                } else {
                    shifts.add([Some(&a), None]);
                    shifts.add([None, Some(&b)]);
                }
            }
            shifts.test().iter().any(|shift| shift.beyond_chance)
        });
        trials.count()
    }

    #[test]
    fn false_alarms_stay_near_one_in_twenty_over_all_statistics() {
        assert!((10..=32).contains(&alarms(0.0, true)));
    }

    #[test]
    fn pairing_finds_a_shift_that_separate_samples_hide() {
        assert!(alarms(1.0, true) > 380 && alarms(1.0, false) < 20);
    }
}
