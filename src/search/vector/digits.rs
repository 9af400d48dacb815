//! The weights of [`Terms`] in the form that the vector kernel multiplies by.

use pulp::bytemuck::cast;

use super::lanes::MOST_GROUPS;
use crate::search::{STONE, Terms};

/// A weight is its high digit times this, plus its low digit.
pub const BASE: i16 = 64;
/// Added to each count, which the multiplication takes as unsigned.
pub const BIAS: u8 = 100;
/// In thousandths of a stone. In this unit, every weight fits a byte.
pub const ROUGH_UNIT: i16 = 32;

/// The counts are weighted in pairs: three of pits, then mobility and ready pits, then the tempo
/// and the stores.
pub const PAIRS: usize = 5;

type Groups = [u64; MOST_GROUPS];

#[derive(Clone, Copy)]
pub struct Digits {
    pub terms: Terms,
    /// Each word has the digits of a pair's two weights.
    pub low: [Groups; PAIRS],
    pub high: [Groups; PAIRS],
    /// Where the sums of the low and of the high digits begin, which cancels the bias.
    pub origins: [i16; 2],
    /// For a guess, in rough units: each pit's weight in its lane, and the two bonuses.
    pub rough_weights: u64,
    pub rough_bonuses: i16,
}

impl Digits {
    pub fn new(terms: Terms) -> Self {
        let [w1, w2, w3, w4, w5, w6] = terms.weights;
        let bonuses = [terms.mobility, terms.ready_pits];
        let pairs = [
            [w1, w2],
            [w3, w4],
            [w5, w6],
            bonuses,
            [terms.tempo, STONE as i16],
        ];
        let as_word = |bytes: [i16; 2]| i16::from_le_bytes(bytes.map(|byte| byte as u8));
        let low = pairs.map(|pair| pair.map(|weight| weight.rem_euclid(BASE)));
        let high = pairs.map(|pair| pair.map(|weight| weight.div_euclid(BASE)));
        let origin = |digits: [[i16; 2]; PAIRS]| {
            let sum: i16 = digits.as_flattened().iter().sum();
            sum.wrapping_mul(-i16::from(BIAS))
        };
        let rough = |weight: i16| weight / ROUGH_UNIT;
        let rough_pits = [w1, w2, w3, w4, w5, w6, 0, 0].map(|weight| rough(weight) as u8);
        Self {
            terms,
            low: low.map(|pair| cast([as_word(pair); 4 * MOST_GROUPS])),
            high: high.map(|pair| cast([as_word(pair); 4 * MOST_GROUPS])),
            origins: [low, high].map(origin),
            rough_weights: u64::from_le_bytes(rough_pits),
            rough_bonuses: as_word(bonuses.map(rough)),
        }
    }
}
