//! How many of a child's replies the plain search tries.

use super::lanes::{Cpu, Lanes};
use super::plies::{Batch, Plies};
use crate::search::STONE;
use crate::search::children::SLOTS;

const LOWEST_BIT_OF_EACH_LANE: u64 = u64::from_le_bytes([1; 8]);

type Groups = [u64; SLOTS];

#[inline(always)]
pub fn unpacked<C: Cpu>(lanes: Lanes<C>) -> Groups {
    let mut groups = [0; SLOTS];
    lanes.store(&mut groups);
    groups
}

/// The two terms of each reply's score, as signed bytes in the lane of its pit.
pub struct ReplyScores {
    stores: Groups,
    pits: Groups,
    /// Set where there is no such reply.
    missing: Groups,
}

impl ReplyScores {
    #[inline(always)]
    pub fn new<C: Cpu>(plies: Plies<C>, batch: &Batch<C>) -> Self {
        let replies = plies.replies(batch);
        let fewer_stones = batch.own_stones.min_unsigned(batch.other_stones);
        let is_over = fewer_stones.groups_equal(plies.cpu.bytes(0));
        Self {
            stores: unpacked(replies.stores),
            pits: unpacked(replies.balance.unless(replies.over)),
            missing: unpacked(replies.empty | is_over),
        }
    }

    /// From pit 6 down to the first reply that scores `cut_off` or more.
    #[inline(always)]
    pub fn tried_until(&self, cut_off: i32, group: usize, pit_weight: i32) -> u32 {
        let signed = |groups: &Groups| groups[group].to_le_bytes().map(|it| i32::from(it as i8));
        let (stores, pits) = (signed(&self.stores), signed(&self.pits));
        let reaches = |lane: usize| STONE * stores[lane] + pit_weight * pits[lane] >= cut_off;
        let reaching = u64::from_le_bytes(std::array::from_fn(|lane| u8::from(reaches(lane))));
        let present = !self.missing[group] & LOWEST_BIT_OF_EACH_LANE;
        let last_tried = (reaching & present | 1).ilog2();
        (present >> last_tried).count_ones()
    }
}
