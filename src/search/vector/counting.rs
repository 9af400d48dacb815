//! How many of a child's replies the plain search tries.

use pulp::bytemuck::cast;
use wide::i16x8;

use super::lanes::{Cpu, Lanes, MOST_GROUPS};
use super::weighing::HUNDREDTH;

#[inline(always)]
pub fn unpacked<C: Cpu>(lanes: Lanes<C>) -> [u64; MOST_GROUPS] {
    let mut groups = [0; MOST_GROUPS];
    lanes.store(&mut groups);
    groups
}

pub struct ReplyScores {
    /// For the even and the odd groups, a block each: a word for each pit, in hundredths.
    scores: [[i16x8; MOST_GROUPS / 2]; 2],
    /// The bits of each group's replies.
    legal: [u64; MOST_GROUPS],
}

impl ReplyScores {
    #[inline(always)]
    pub fn new<C: Cpu>([even, odd]: [Lanes<C>; 2], legal: Lanes<C>) -> Self {
        Self {
            scores: [cast(unpacked(even)), cast(unpacked(odd))],
            legal: unpacked(legal),
        }
    }

    /// From pit 6 down to the first reply that scores `cut_off` or more.
    #[inline(always)]
    pub fn tried_until(&self, cut_off: i32, group: usize) -> u32 {
        let too_low = (cut_off - 1).div_euclid(HUNDREDTH);
        let too_low = i16x8::splat(too_low.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
        let reaching = self.scores[group % 2][group / 2].simd_gt(too_low);
        let legal = self.legal[group] as u32;
        let last_tried = (reaching.to_bitmask() & legal | 1).ilog2();
        (legal >> last_tried).count_ones()
    }
}
