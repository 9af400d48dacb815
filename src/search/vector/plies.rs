//! The rules for two plies at once: a group of lanes for each move, and a lane for each reply.
//!
//! A comparison gives -1 where it holds, so subtracting one adds a stone.

use super::lanes::{Cpu, Lanes};
use super::sowings::{LAP, NEVER, PITS, Sowings};
use crate::game::{Rows, Rules};

/// A group with each pit's index in its lane.
const PIT_INDICES: u64 = u64::from_le_bytes([0, 1, 2, 3, 4, 5, 0, 0]);
/// The indices that reverse a group's pits and leave its spare lanes.
const REVERSED_PIT_INDICES: u64 = u64::from_le_bytes([5, 4, 3, 2, 1, 0, 6, 7]);

/// In each pit's lane, the last cell before the pit that faces it.
const BEFORE_FACING: u64 = u64::from_le_bytes([11, 10, 9, 8, 7, 6, NEVER, NEVER]);

/// A move in each group, and the board after it as its mover sees it. Masks fill the group.
pub struct Moves<C: Cpu> {
    pub own: Lanes<C>,
    /// The other row, reversed so that facing pits share a lane.
    pub facing: Lanes<C>,
    pub same_mover: Lanes<C>,
    stones_before: Lanes<C>,
}

impl<C: Cpu> Moves<C> {
    /// What each adds to the store, given the two rows' stones in either order.
    #[inline(always)]
    pub fn stored(&self, stones: [Lanes<C>; 2]) -> Lanes<C> {
        self.stones_before - stones[0] - stones[1]
    }
}

/// The same boards, as whoever moves next sees them.
pub struct Batch<C: Cpu> {
    pub own: Lanes<C>,
    pub facing: Lanes<C>,
    pub own_stones: Lanes<C>,
    pub other_stones: Lanes<C>,
}

/// What each move in a batch's children does, in the lane of its pit.
pub struct Replies<C: Cpu> {
    /// Counted from pit 1, less one lap if it comes round. A sowing that comes round twice is
    /// beyond the row, which is right in that it captures nothing.
    pub landing: Lanes<C>,
    pub captures: Lanes<C>,
    pub over: Lanes<C>,
    /// Where there is no move.
    pub empty: Lanes<C>,
    /// What it gains in the stores, with any final sweep.
    pub stores: Lanes<C>,
    /// The mover's stones in the pits afterwards, less the other side's.
    pub balance: Lanes<C>,
}

#[derive(Clone, Copy)]
pub struct Plies<C: Cpu> {
    pub cpu: C,
    /// A stone captures if it lands opposite more than this: -1 with empty capture, or else 0.
    capture_threshold: Lanes<C>,
}

impl<C: Cpu> Plies<C> {
    #[inline(always)]
    pub fn new(cpu: C, rules: Rules) -> Self {
        Self {
            cpu,
            capture_threshold: cpu.bytes(u8::from(rules.empty_capture).wrapping_neg()),
        }
    }

    #[inline(always)]
    pub fn reversed(self, rows: Lanes<C>) -> Lanes<C> {
        rows.pick(self.cpu.groups(REVERSED_PIT_INDICES).within_group())
    }

    /// Plays the moves from `first_slot` on.
    #[inline(always)]
    pub fn sow(self, rows: Rows, sowings: &Sowings, first_slot: usize) -> Moves<C> {
        let cpu = self.cpu;
        let lap = cpu.bytes(LAP);
        let before_own = cpu.load(&sowings.before_own[first_slot..]);
        let before_facing = cpu.groups(BEFORE_FACING);
        let own = cpu.groups(rows.own.0);
        let facing = self.reversed(cpu.groups(rows.other.0));
        let stones_before = (own + facing).group_sums();

        // Where the last stone falls, counted from pit 1 and on through the second lap.
        let reach = (own + cpu.groups(PIT_INDICES)).pick(cpu.load(&sowings.pit[first_slot..]));
        let own = own.unless(cpu.load(&sowings.is_sown[first_slot..]));
        let ends_alone = (reach - before_own).equals(cpu.bytes(1)) & own.equals(cpu.bytes(0));
        let own = own - reach.above(before_own) - reach.above(before_own + lap);
        let facing = facing - reach.above(before_facing) - reach.above(before_facing + lap);

        let captures = ends_alone & facing.above(self.capture_threshold);
        let own = own.unless(captures);
        let facing = facing.unless(captures);
        Moves {
            own,
            facing,
            same_mover: reach.equals(cpu.bytes(PITS)) | reach.equals(cpu.bytes(LAP + PITS)),
            stones_before,
        }
    }

    #[inline(always)]
    pub fn hand_over(self, moves: &Moves<C>) -> Batch<C> {
        let own = (moves.same_mover).select(moves.own, self.reversed(moves.facing));
        let facing = (moves.same_mover).select(moves.facing, self.reversed(moves.own));
        Batch {
            own,
            facing,
            own_stones: own.group_sums(),
            other_stones: facing.group_sums(),
        }
    }

    /// It keeps only the sums of the rows, so a lane is enough for a move.
    #[inline(always)]
    pub fn replies(self, batch: &Batch<C>) -> Replies<C> {
        let cpu = self.cpu;
        let hand = batch.own;
        let zero = cpu.bytes(0);
        let six = cpu.bytes(PITS);
        let lap = cpu.bytes(LAP);

        // Where the last stone falls, counted from pit 1 and on through the second lap.
        let reach = hand + cpu.groups(PIT_INDICES);
        let minus_stored =
            reach.above(cpu.bytes(PITS - 1)) + reach.above(cpu.bytes(LAP + PITS - 1));
        let across_first_lap = reach.saturating_sub(six).min_unsigned(six);
        let across_second_lap = reach.saturating_sub(six + lap).min_unsigned(six);
        let across = across_first_lap + across_second_lap;

        // Within the first lap the difference wraps round, and so is not the minimum.
        let landing = reach.min_unsigned(reach - lap);
        let landing_lane = landing.within_group();
        // A hand of exactly one lap ends in the pit that it emptied.
        let was_empty = (hand.pick(landing_lane).equals(zero) & lap.above(hand)) | hand.equals(lap);
        // A sowing that comes round has dropped a stone in the facing pit.
        let facing = batch.facing.pick(landing_lane) - reach.above(cpu.bytes(LAP - 1));
        let captures = six.above(landing) & was_empty & facing.above(self.capture_threshold);
        let taken = facing & captures;

        let first_lane = zero.within_group();
        let minus_own_stored = minus_stored + captures;
        let own = batch.own_stones.pick(first_lane) + minus_own_stored - across;
        let other = batch.other_stones.pick(first_lane) + across - taken;
        let balance = own - other;
        let over = own.min_unsigned(other).equals(zero);
        Replies {
            landing,
            captures,
            over,
            empty: hand.equals(zero),
            stores: taken - minus_own_stored + (balance & over),
            balance,
        }
    }
}
