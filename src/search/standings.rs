//! A position's bounds in the form that the cache keeps, and that decides a move at a glance.

use pulp::bytemuck::cast;
use wide::{i16x8, i32x8};

use super::choice::Bounds;
use super::draws::Draws;
use super::score::INFINITY;
use crate::game::{Pit, Pits};

/// A lane for each rank, and two spare.
const LANES: usize = 8;
/// Up to this noise, no move catches up with the leader from the end of a lane's range.
const MOST_NOISE: i32 = i16::MAX as i32 / 2 - ROUNDING as i32;
/// A noise term is rounded down by less than this.
const ROUNDING: i16 = 2;

pub type StandingsWords = [u64; 5];

/// Bounds as distances from the highest lower bound. One that does not fit its lane is loosened:
/// the lowest lower bound and the highest upper bound stand for none.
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

    /// The move to play, if it wins by more than rounding could explain.
    #[inline(always)]
    pub fn decide(&self, legal: Pits, draws: &Draws, noise: i32) -> Option<Pit> {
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
        (contenders.is_power_of_two()).then(|| legal.member(rank))
    }

    #[inline(always)]
    pub fn from_words([lead, a, b, c, d]: StandingsWords) -> Self {
        Self {
            lead: lead as i32,
            lower: cast([a, b]),
            upper: cast([c, d]),
        }
    }

    pub fn to_words(self) -> StandingsWords {
        let [a, b] = cast(self.lower);
        let [c, d] = cast(self.upper);
        [self.lead as u64, a, b, c, d]
    }
}
