//! A position's bounds in the form that the cache keeps, and that decides a move at a glance.

use pulp::bytemuck::cast;
use wide::{i16x8, i32x8};

use super::choice::Bounds;
use super::draws::Draws;
use super::score::INFINITY;
use crate::game::Pits;

/// A lane for each rank, and two spare.
const LANES: usize = 8;
/// Up to this noise, no move catches up with the leader from the end of a lane's range.
const MOST_NOISE: i32 = i16::MAX as i32 / 2 - ROUNDING as i32;
/// A noise term is rounded down by less than this.
const ROUNDING: i16 = 2;

/// The first four lower bounds, the first four upper bounds, and the last two of each.
type DistanceWords = [u64; 3];

/// Bounds as distances from the highest lower bound. One that does not fit its lane is loosened:
/// `i16::MIN` as a lower bound and `i16::MAX` as an upper bound mean no bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standings {
    lead: i32,
    lower: [i16; LANES],
    upper: [i16; LANES],
}

impl Standings {
    pub fn new(bounds: &Bounds, legal: Pits) -> Self {
        let lead = bounds.lower.into_iter().fold(-INFINITY, i32::max);
        let distances = |scores: &[i32; 6]| {
            let mut lanes = [i16::MIN; LANES];
            for (rank, score) in scores.iter().enumerate() {
                let distance = (score - lead).clamp(i16::MIN.into(), i16::MAX.into());
                lanes[rank] = if rank < legal.len() {
                    distance as i16
                } else {
                    i16::MIN
                };
            }
            lanes
        };
        Self {
            lead,
            lower: distances(&bounds.lower),
            upper: distances(&bounds.upper),
        }
    }

    pub fn bounds(&self) -> Bounds {
        let scores = |lanes: &[i16; LANES], unbounded: i16, infinity: i32| {
            std::array::from_fn(|rank| match lanes[rank] {
                distance if distance == unbounded => infinity,
                distance => self.lead + i32::from(distance),
            })
        };
        Bounds {
            lower: scores(&self.lower, i16::MIN, -INFINITY),
            upper: scores(&self.upper, i16::MAX, INFINITY),
        }
    }

    /// The rank of the move to play, if it wins by more than rounding could explain.
    #[inline(always)]
    pub fn decide(&self, draws: &Draws, noise: i32) -> Option<usize> {
        if noise > MOST_NOISE {
            return None;
        }
        let [a, b, c, d, e, f] = draws.0;
        let draws: i32x8 = cast([a, b, c, d, e, f, 0, 0]);
        let centred = i16x8::from_i32x8_saturate(draws >> 16) ^ i16x8::splat(i16::MIN);
        let terms = centred.mul_keep_high(i16x8::splat(2 * noise as i16));
        let floor = terms.saturating_add(self.lower.into()).reduce_max();
        let ceilings = terms.saturating_add(self.upper.into());
        let contenders = ceilings
            .simd_gt(i16x8::splat(floor - ROUNDING))
            .to_bitmask();
        let rank = contenders.trailing_zeros() as usize;
        contenders.is_power_of_two().then_some(rank)
    }

    #[inline(always)]
    pub fn from_words(lead: i32, [lower, upper, last_two]: DistanceWords) -> Self {
        let [last_lower, last_upper]: [u32; 2] = cast(last_two);
        let lanes = |first_four: u64, last_two: u32| {
            let spare = cast([i16::MIN; 2]);
            cast([first_four, cast([last_two, spare])])
        };
        Self {
            lead,
            lower: lanes(lower, last_lower),
            upper: lanes(upper, last_upper),
        }
    }

    pub fn to_words(self) -> (i32, DistanceWords) {
        let [lower, last_lower]: [u64; 2] = cast(self.lower);
        let [upper, last_upper]: [u64; 2] = cast(self.upper);
        let last_two = [last_lower, last_upper].map(|word| cast::<u64, [u32; 2]>(word)[0]);
        (self.lead, [lower, upper, cast(last_two)])
    }
}
