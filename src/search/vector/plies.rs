//! The rules for two plies at once: a group of lanes for each move, and a lane for each reply.
//!
//! A comparison gives -1 where it holds, so subtracting one adds a stone.

use super::lanes::{Cpu, Lanes};
use super::sowings::{LAP, NEVER, PITS, Sowings};
use crate::game::{HouseRule, Rows, Rules};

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
    /// The cells that the sowing passes, a skipped one included.
    pub span: Lanes<C>,
    pub captures: Lanes<C>,
    pub over: Lanes<C>,
    /// Where there is no move.
    pub empty: Lanes<C>,
    /// What it gains in the stores, with any final sweep.
    pub stores: Lanes<C>,
    /// The mover's stones in the pits afterwards, less the other side's.
    pub balance: Lanes<C>,
}

/// Masks that are set where a house rule applies.
#[derive(Clone, Copy)]
struct HouseMasks<C: Cpu> {
    skips_origin: Lanes<C>,
    only_mover_ends: Lanes<C>,
    finisher_gets_leftovers: Lanes<C>,
    nobody_gets_leftovers: Lanes<C>,
}

/// With `HOUSE`, it plays any rules. Without, it leaves out the steps for all but the captures.
#[derive(Clone, Copy)]
pub struct Plies<C: Cpu, const HOUSE: bool> {
    pub cpu: C,
    /// A stone captures if it lands opposite more than this.
    capture_threshold: Lanes<C>,
    house: HouseMasks<C>,
}

impl<C: Cpu, const HOUSE: bool> Plies<C, HOUSE> {
    #[inline(always)]
    pub fn new(cpu: C, rules: Rules) -> Self {
        let least_captured = rules.least_captured().min(NEVER.into()) as u8;
        let mask = |rule: HouseRule| u8::from(rules.has(rule)).wrapping_neg();
        Self {
            cpu,
            capture_threshold: cpu.bytes(least_captured.wrapping_sub(1)),
            house: HouseMasks {
                skips_origin: cpu.bytes(mask(HouseRule::SkipOrigin)),
                only_mover_ends: cpu.bytes(mask(HouseRule::EndingMover)),
                finisher_gets_leftovers: cpu.bytes(mask(HouseRule::LeftoversFinisher)),
                nobody_gets_leftovers: cpu.bytes(mask(HouseRule::LeftoversNobody)),
            },
        }
    }

    /// The cells that each pit's sowing passes. None may come round to its pit twice.
    #[inline(always)]
    fn span(self, hands: Lanes<C>) -> Lanes<C> {
        if !HOUSE {
            return hands;
        }
        hands - (hands.above(self.cpu.bytes(LAP - 1)) & self.house.skips_origin)
    }

    /// Takes back the stone that a lap has dropped into a skipped pit.
    #[inline(always)]
    pub fn without_skipped(self, stones: Lanes<C>, is_sown: Lanes<C>) -> Lanes<C> {
        if !HOUSE {
            return stones;
        }
        stones.unless(is_sown & self.house.skips_origin)
    }

    /// Zero where the game is over, given the stones of the next mover and of the other side.
    #[inline(always)]
    pub fn stones_to_go_on(self, movers: Lanes<C>, others: Lanes<C>) -> Lanes<C> {
        if !HOUSE {
            return movers.min_unsigned(others);
        }
        movers.min_unsigned(others | self.house.only_mover_ends)
    }

    /// What the sweep adds to a side's lead, given its lead in the pits and the opposite of that.
    #[inline(always)]
    pub fn swept(self, balance: Lanes<C>, opposite: Lanes<C>) -> Lanes<C> {
        if !HOUSE {
            return balance;
        }
        let lead = (self.house.finisher_gets_leftovers).select(opposite, balance);
        lead.unless(self.house.nobody_gets_leftovers)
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
        let reach =
            (self.span(own) + cpu.groups(PIT_INDICES)).pick(cpu.load(&sowings.pit[first_slot..]));
        let is_sown = cpu.load(&sowings.is_sown[first_slot..]);
        let own = own.unless(is_sown);
        let ends_alone = (reach - before_own).equals(cpu.bytes(1)) & own.equals(cpu.bytes(0));
        let own = own - reach.above(before_own) - reach.above(before_own + lap);
        let own = self.without_skipped(own, is_sown);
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
        let hand = self.span(batch.own);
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
        let to_go_on = if HOUSE {
            let moves_again = landing.equals(six);
            self.stones_to_go_on(
                moves_again.select(own, other),
                moves_again.select(other, own),
            )
        } else {
            self.stones_to_go_on(own, other)
        };
        let over = to_go_on.equals(zero);
        Replies {
            landing,
            span: hand,
            captures,
            over,
            empty: hand.equals(zero),
            stores: taken - minus_own_stored + (self.swept(balance, other - own) & over),
            balance,
        }
    }
}
