//! A Gumbel value from a random draw, with the same bits in every language.
//!
//! `scripts/players.mjs` takes the same steps. They use only the four basic operations, which
//! IEEE 754 rounds in one way, and no library's logarithm.

use std::f64::consts::LN_2;

const DRAW_RANGE: f64 = (1u64 << u32::BITS) as f64;
/// Enough for nine digits.
const SERIES_TERMS: u32 = 7;

pub fn gumbel(draw: u32) -> f64 {
    let fraction = (f64::from(draw) + 0.5) / DRAW_RANGE;
    -logarithm(-logarithm(fraction))
}

/// By the series of 2 artanh((x - 1)/(x + 1)), once x is within a factor of 1.5 of 1.
fn logarithm(mut x: f64) -> f64 {
    let mut doublings = 0.0;
    while x < 0.75 {
        x *= 2.0;
        doublings -= 1.0;
    }
    while x >= 1.5 {
        x /= 2.0;
        doublings += 1.0;
    }
    let ratio = (x - 1.0) / (x + 1.0);
    let mut power = ratio;
    let mut sum = 0.0;
    for term in 0..SERIES_TERMS {
        sum += power / f64::from(2 * term + 1);
        power *= ratio * ratio;
    }
    2.0 * sum + doublings * LN_2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_the_gumbel_value_from_the_lowest_draw_to_the_highest() {
        for draw in (0..u32::MAX).step_by(1_000_003).chain([1, u32::MAX]) {
            let fraction = (f64::from(draw) + 0.5) / DRAW_RANGE;
            let exact = -libm::log(-libm::log(fraction));
            assert!((gumbel(draw) - exact).abs() < 1e-9, "{draw}");
        }
    }
}
