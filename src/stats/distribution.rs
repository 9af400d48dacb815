//! The normal distribution and Student's. Both rest on `libm`, so every processor gets the same
//! digits.

use std::f64::consts::SQRT_2;

use special::{Beta, Error};

/// The 97.5 % quantile of the normal distribution.
pub const Z_95: f64 = 1.959_963_984_540_054;
/// A p-value below this is beyond chance.
pub const SIGNIFICANCE: f64 = 0.05;
/// From here on, the exact inverse of Student's distribution loses accuracy.
const MANY_DEGREES: u64 = 500;

pub fn normal_cdf(z: f64) -> f64 {
    libm::erfc(-z / SQRT_2) / 2.0
}

/// The distance from zero that a normal value exceeds with this chance, either way.
pub fn normal_limit(chance: f64) -> f64 {
    SQRT_2 * (1.0 - chance).inv_error()
}

/// The chance that Student's t is further from zero than `t`.
pub fn student_tails(t: f64, degrees: u64) -> f64 {
    let degrees = degrees as f64;
    let half = degrees / 2.0;
    let place = degrees / (degrees + t * t);
    place.inc_beta(half, 0.5, half.ln_beta(0.5))
}

/// The inverse of [`student_tails`].
pub fn student_limit(chance: f64, degrees: u64) -> f64 {
    let degrees = degrees as f64;
    let half = degrees / 2.0;
    let place = chance.inv_inc_beta(half, 0.5, half.ln_beta(0.5));
    (degrees * (1.0 - place) / place).sqrt()
}

/// The 97.5 % quantile of Student's distribution.
pub fn t_95(degrees: u64) -> f64 {
    if degrees < MANY_DEGREES {
        return student_limit(SIGNIFICANCE, degrees);
    }
    // Fisher's expansion (Abramowitz and Stegun 26.7.5).
    let degrees = degrees as f64;
    let z = Z_95;
    let first_term = z * (z * z + 1.0) / (4.0 * degrees);
    let second_term = z * ((5.0 * z * z + 16.0) * z * z + 3.0) / (96.0 * degrees * degrees);
    z + first_term + second_term
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_match_scipy() {
        for (degrees, quantile) in [
            (1, 12.706_205),
            (9, 2.262_157),
            (119, 1.980_100),
            (500, 1.964_720),
            (1_000_000, 1.959_966),
        ] {
            assert!((t_95(degrees) - quantile).abs() < 1e-6, "{degrees}");
        }
    }

    #[test]
    fn limits_and_tails_are_inverses() {
        assert!((normal_limit(SIGNIFICANCE) - Z_95).abs() < 1e-12);
        for chance in [0.5, 0.05, 0.001] {
            assert!((2.0 * normal_cdf(-normal_limit(chance)) - chance).abs() < 1e-12);
            for degrees in 1..MANY_DEGREES {
                let tails = student_tails(student_limit(chance, degrees), degrees);
                assert!((tails - chance).abs() < 1e-10, "{degrees}: {tails}");
            }
        }
        assert!((student_tails(Z_95, 100_000) - SIGNIFICANCE).abs() < 1e-5);
    }
}
