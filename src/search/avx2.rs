//! Two plies at once with AVX2: a group of lanes for each move, and a lane for each reply.
//!
//! A comparison gives -1 where it holds, so subtracting one adds a stone. Everything is inlined,
//! since AVX2 is enabled only within [`Kernel::enter`].

use pulp::x86::V3;

use super::batches::{BATCHES, Batch, GROUPS, LAP, PITS};
use super::evaluation::{Evaluation, PitWeight};
use super::kernel::{Children, EXTRA_TURN_PROMISE, Kernel, MIN_CAREFUL_DEPTH, Portable, SLOTS};
use super::lanes::Lanes;
use crate::game::Rows;

/// The arithmetic below covers two laps, and a move adds at most two stones to a pit.
const MAX_PIT: u8 = 24;
/// Scores must fit 16-bit lanes, which any pit weight with two decimals does.
const MAX_UNITS_PER_STONE: i32 = 100;
/// The depth that [`Avx2::two_plies`] settles.
pub const SETTLED_DEPTH: u8 = 2;

/// A group with each pit's index in its lane.
const PIT_INDICES: u64 = u64::from_le_bytes([0, 1, 2, 3, 4, 5, 0, 0]);
/// The indices that reverse a group's pits and leave its spare lanes.
const REVERSED_PIT_INDICES: u64 = u64::from_le_bytes([5, 4, 3, 2, 1, 0, 6, 7]);

/// Four children. Numbers of stones are in each group's first word, and masks fill the group.
#[derive(Clone, Copy)]
pub struct Quartet {
    /// The next mover's row.
    pub own: Lanes,
    /// The other row, reversed so that facing pits share a lane.
    pub facing: Lanes,
    pub own_stones: Lanes,
    pub other_stones: Lanes,
    /// By the move that led here.
    pub stored: Lanes,
    pub same_mover: Lanes,
}

/// What each move in four children does, in the lane of its pit.
pub struct Replies {
    /// Counted from pit 1, within a lap.
    pub landing: Lanes,
    pub captures: Lanes,
    pub over: Lanes,
    /// Where there is no move.
    pub empty: Lanes,
    /// What it gains in the stores, with any final sweep.
    pub stores: Lanes,
    /// The mover's stones in the pits afterwards, less the other side's.
    balance: Lanes,
}

#[derive(Clone, Copy)]
pub struct Avx2(V3);

impl Avx2 {
    /// `None` if the processor lacks the instructions.
    pub fn new() -> Option<Self> {
        V3::try_new().map(Self)
    }

    /// Whether an evaluation without further terms fits this kernel.
    pub fn can_score(evaluation: &Evaluation) -> bool {
        evaluation.stone <= MAX_UNITS_PER_STONE
    }

    #[inline(always)]
    pub fn vector(self, words: [i16; 16]) -> Lanes {
        Lanes::new(self.0, words)
    }

    #[inline(always)]
    pub fn halves(self, half: i32) -> Lanes {
        Lanes::new(self.0, [half; 8])
    }

    #[inline(always)]
    pub fn bytes(self, byte: u8) -> Lanes {
        Lanes::new(self.0, [byte; 32])
    }

    #[inline(always)]
    pub fn words(self, word: i32) -> Lanes {
        Lanes::new(self.0, [word as i16; 16])
    }

    #[inline(always)]
    pub fn groups(self, group: u64) -> Lanes {
        Lanes::new(self.0, [group; 4])
    }

    /// Indices for [`Lanes::pick`] that stay within each group.
    #[inline(always)]
    pub fn within_group(self, indices: Lanes) -> Lanes {
        indices + Lanes::new(self.0, [[0u8; 8], [8; 8], [0; 8], [8; 8]])
    }

    #[inline(always)]
    pub fn reversed(self, rows: Lanes) -> Lanes {
        rows.pick(self.within_group(self.groups(REVERSED_PIT_INDICES)))
    }

    /// Set where a stone that lands opposite `facing` stones captures.
    #[inline(always)]
    fn capturable(self, facing: Lanes, evaluation: &Evaluation) -> Lanes {
        // Above -1 with empty capture, which every pit is, and above 0 without.
        let threshold = u8::from(evaluation.rules.empty_capture).wrapping_neg();
        facing.above(self.bytes(threshold))
    }

    /// Plays a batch's four moves.
    #[inline(always)]
    pub fn sow(self, rows: Rows, batch: &Batch, evaluation: &Evaluation) -> Quartet {
        let to_own = Lanes::new(self.0, batch.to_own);
        let to_facing = Lanes::new(self.0, batch.to_facing);
        let to_store = Lanes::new(self.0, batch.to_store);
        let own = self.groups(rows.own.0);
        let facing = self.reversed(self.groups(rows.other.0));

        // Each is above the distance of every pit that gets a stone on that lap.
        let hand = own.pick(Lanes::new(self.0, batch.pit));
        let first_lap = hand + self.bytes(1);
        let second_lap = hand - self.bytes(LAP - 1);
        let is_sown_pit = to_own.equals(self.bytes(LAP));
        let own = own.unless(is_sown_pit) - first_lap.above(to_own) - second_lap.above(to_own);
        let facing = facing - first_lap.above(to_facing) - second_lap.above(to_facing);

        let ends_alone = hand.equals(to_own) & own.equals(self.bytes(1));
        let captures = ends_alone & self.capturable(facing, evaluation);
        let own = own.unless(captures);
        let facing = facing.unless(captures);

        let same_mover = hand.equals(to_store) | (hand - self.bytes(LAP)).equals(to_store);
        let next_own = same_mover.select(own, self.reversed(facing));
        let next_facing = same_mover.select(facing, self.reversed(own));
        let own_stones = next_own.group_sums();
        let other_stones = next_facing.group_sums();
        // Whatever has left the pits is in the mover's store.
        let stones_before = self.groups(rows.own.0 + rows.other.0).group_sums();
        Quartet {
            own: next_own,
            facing: next_facing,
            own_stones,
            other_stones,
            stored: stones_before - own_stones - other_stones,
            same_mover,
        }
    }

    /// It keeps only the sums of the rows, so a lane is enough for a move.
    #[inline(always)]
    pub fn replies(self, quartet: &Quartet, evaluation: &Evaluation) -> Replies {
        let hand = quartet.own;
        let zero = self.bytes(0);
        let six = self.bytes(PITS);
        let lap = self.bytes(LAP);

        // Where the last stone falls, counted from pit 1 and on through the second lap.
        let reach = hand + self.groups(PIT_INDICES);
        let minus_stored =
            reach.above(self.bytes(PITS - 1)) + reach.above(self.bytes(LAP + PITS - 1));
        let across_first_lap = reach.saturating_sub(six).min_unsigned(six);
        let across_second_lap = reach
            .saturating_sub(self.bytes(LAP + PITS))
            .min_unsigned(six);
        let across = across_first_lap + across_second_lap;

        // Within the first lap the difference wraps round, and so is not the minimum.
        let landing = reach.min_unsigned(reach - lap);
        let landing_lane = self.within_group(landing);
        // A hand of exactly one lap ends in the pit that it emptied.
        let was_empty = (hand.pick(landing_lane).equals(zero) & lap.above(hand)) | hand.equals(lap);
        // A sowing that comes round has dropped a stone in the facing pit.
        let facing = quartet.facing.pick(landing_lane) - reach.above(self.bytes(LAP - 1));
        let captures = six.above(landing) & was_empty & self.capturable(facing, evaluation);
        let taken = facing & captures;

        let first_lane = self.within_group(zero);
        let minus_own_stored = minus_stored + captures;
        let own = quartet.own_stones.pick(first_lane) + minus_own_stored - across;
        let other = quartet.other_stones.pick(first_lane) + across - taken;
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

    /// The score of the best move in each child, for whoever moves there.
    #[inline(always)]
    fn best_replies(self, quartet: &Quartet, evaluation: &Evaluation) -> Lanes {
        let replies = self.replies(quartet, evaluation);
        // An empty pit gets the lowest byte in both terms, which no legal move can match.
        let empty = replies.empty;
        let lowest = self.bytes(i8::MIN as u8);
        let stores = empty.select(lowest, replies.stores);
        let pits = replies.balance.unless(replies.over | empty) | (empty & lowest);

        // Interleaved, both terms are weighted and added by one instruction.
        let weights = self.words(evaluation.stone | evaluation.pit_weight << u8::BITS);
        let even = weights.dot_pairs(stores.interleave_low(pits));
        let odd = weights.dot_pairs(stores.interleave_high(pits));
        let first_four_pits = even.even_groups(odd);
        let last_pits = even.odd_groups(odd);
        first_four_pits.max_words(last_pits).group_max_words()
    }

    /// The next mover's stones less the other side's, times `weight`.
    #[inline(always)]
    fn weighted_balance(self, quartet: &Quartet, weight: i32) -> Lanes {
        let balance = quartet.own_stones.sub_words(quartet.other_stones);
        balance.multiply_words(self.words(weight))
    }

    /// Each move's score, given what its child is worth to the next mover if the game goes on.
    #[inline(always)]
    fn back_up(self, quartet: &Quartet, child_scores: Lanes, evaluation: &Evaluation) -> Lanes {
        let swept = self.weighted_balance(quartet, evaluation.stone);
        let scores = self.is_over(quartet).select(swept, child_scores);
        let gain = self.gain(quartet, evaluation);
        (quartet.same_mover).select(gain.add_words(scores), gain.sub_words(scores))
    }

    #[inline(always)]
    pub fn is_over(self, quartet: &Quartet) -> Lanes {
        let fewer_stones = quartet.own_stones.min_unsigned(quartet.other_stones);
        fewer_stones.groups_equal(self.bytes(0))
    }

    #[inline(always)]
    fn gain(self, quartet: &Quartet, evaluation: &Evaluation) -> Lanes {
        quartet.stored.multiply_words(self.words(evaluation.stone))
    }

    #[inline(always)]
    fn two_plies(self, rows: Rows, batch: &Batch, evaluation: &Evaluation) -> Lanes {
        let quartet = self.sow(rows, batch, evaluation);
        let child_scores = self.best_replies(&quartet, evaluation);
        self.back_up(&quartet, child_scores, evaluation)
    }

    /// Writes four children, whose promises still lack their slots.
    #[inline(always)]
    fn fill(
        self,
        children: &mut Children,
        first_slot: usize,
        quartet: &Quartet,
        depth: u8,
        evaluation: &Evaluation,
    ) {
        let child_scores = if depth >= MIN_CAREFUL_DEPTH {
            self.best_replies(quartet, evaluation)
        } else {
            self.weighted_balance(quartet, evaluation.pit_weight)
        };
        let bonus = quartet.same_mover & self.words(EXTRA_TURN_PROMISE * evaluation.stone);
        let guesses = self
            .back_up(quartet, child_scores, evaluation)
            .add_words(bonus);
        const { assert!(SLOTS == 8) };
        let promises = guesses.first_words_times_eight();
        let gain = self.gain(quartet, evaluation);
        self.write(children, first_slot, quartet, gain, promises);
    }

    /// `promises` are in the first half of each group.
    #[inline(always)]
    pub fn write(
        self,
        children: &mut Children,
        first_slot: usize,
        quartet: &Quartet,
        gain: Lanes,
        promises: Lanes,
    ) {
        let first_half_of_each_group = Lanes::new(self.0, [0i32, 2, 4, 6, 0, 2, 4, 6]);
        let promises: [i32; 2 * GROUPS] = promises.permute(first_half_of_each_group).cast();
        let other = self.reversed(quartet.facing);

        let slots = first_slot..first_slot + GROUPS;
        children.promise[slots.clone()].copy_from_slice(&promises[..GROUPS]);
        children.own[slots.clone()].copy_from_slice(&quartet.own.cast::<[u64; GROUPS]>());
        children.other[slots.clone()].copy_from_slice(&other.cast::<[u64; GROUPS]>());
        children.gain[slots.clone()].copy_from_slice(&gain.cast::<[i64; GROUPS]>());
        children.same_mover[slots].copy_from_slice(&quartet.same_mover.cast::<[u64; GROUPS]>());
    }
}

#[inline(always)]
pub fn fits_lanes(rows: Rows, max_pit: u8) -> bool {
    !(rows.own.any_above(max_pit) | rows.other.any_above(max_pit))
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.vectorize(work)
    }

    #[inline(always)]
    fn settle(self, rows: Rows, depth: u8, beta: i32, evaluation: &Evaluation) -> Option<i32> {
        if depth > SETTLED_DEPTH {
            return None;
        }
        if depth < SETTLED_DEPTH || evaluation.free_extra_turns || !fits_lanes(rows, MAX_PIT) {
            return Portable(PitWeight).settle(rows, depth, beta, evaluation);
        }
        let legal = rows.own.occupied();
        let [first, second] = &BATCHES[legal.bits()];
        let mut scores = self.two_plies(rows, first, evaluation);
        if legal.len() > GROUPS {
            scores = scores.max_words(self.two_plies(rows, second, evaluation));
        }
        Some(scores.max_first_word().into())
    }

    #[inline(always)]
    fn expand(self, rows: Rows, depth: u8, evaluation: &Evaluation) -> Children {
        if !fits_lanes(rows, MAX_PIT) {
            return Portable(PitWeight).expand(rows, depth, evaluation);
        }
        let legal = rows.own.occupied();
        let [first, second] = &BATCHES[legal.bits()];
        let mut children = Children::default();
        let quartet = self.sow(rows, first, evaluation);
        self.fill(&mut children, 0, &quartet, depth, evaluation);
        if legal.len() > GROUPS {
            let quartet = self.sow(rows, second, evaluation);
            self.fill(&mut children, GROUPS, &quartet, depth, evaluation);
        }
        children.number_slots(legal.len());
        children
    }
}
