//! Two plies at once with AVX2: a group of lanes for each move, and a lane for each reply.

use pulp::x86::V3;

use super::kernel::{
    Children, EXTRA_TURN_PROMISE, Evaluation, Kernel, MIN_CAREFUL_DEPTH, Portable,
};
use super::lanes::Lanes;
use crate::game::Rows;

/// The arithmetic below covers two laps, and a move adds at most two stones to a pit.
const MAX_PIT: u8 = 24;
/// Farther than any sowing reaches.
const NEVER: u8 = 100;

/// Constants for sowing four of a position's legal pits.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Batch {
    pit: [u8; 32],
    /// How many stones reach each own pit; 13 for the sown pit itself.
    to_own: [u8; 32],
    /// The same for the pit that faces it.
    to_facing: [u8; 32],
    to_store: [u8; 32],
}

/// By set of legal pits. Spare groups repeat the first pit, which changes no maximum.
static BATCHES: [[Batch; 2]; 64] = {
    let blank = Batch {
        pit: [0; 32],
        to_own: [NEVER; 32],
        to_facing: [NEVER; 32],
        to_store: [0; 32],
    };
    let mut table = [[blank; 2]; 64];
    let mut legal = 1usize;
    while legal < 64 {
        let (mut rest, mut lane) = (legal, 0);
        while lane < 64 {
            let pit = if rest == 0 { legal } else { rest }.trailing_zeros() as u8;
            let (batch, place, target) = (&mut table[legal][lane / 32], lane % 32, lane as u8 % 8);
            batch.pit[place] = pit;
            batch.to_store[place] = 6 - pit;
            if target < 6 {
                batch.to_own[place] = (target + 12 - pit) % 13 + 1;
                batch.to_facing[place] = 12 - target - pit;
            } else if target == 7 {
                rest &= rest.wrapping_sub(1);
            }
            lane += 1;
        }
        legal += 1;
    }
    table
};

/// Four children. Sums and the gain are in each group's first word, and masks fill the group.
#[derive(Clone, Copy)]
struct Quartet {
    /// The next mover's row.
    own: Lanes,
    /// The other row, reversed so that facing pits share a lane.
    facing: Lanes,
    own_stones: Lanes,
    other_stones: Lanes,
    gain: Lanes,
    same_mover: Lanes,
}

#[derive(Clone, Copy)]
pub struct Avx2(V3);

impl Avx2 {
    /// Scores must fit 16-bit lanes, which any pit weight with two decimals does.
    pub fn for_evaluation(evaluation: &Evaluation) -> Option<Self> {
        V3::try_new().filter(|_| evaluation.stone <= 100).map(Self)
    }

    #[inline(always)]
    fn bytes(self, byte: u8) -> Lanes {
        Lanes::new(self.0, [byte; 32])
    }

    #[inline(always)]
    fn words(self, word: i32) -> Lanes {
        Lanes::new(self.0, [word as i16; 16])
    }

    #[inline(always)]
    fn groups(self, group: u64) -> Lanes {
        Lanes::new(self.0, [group; 4])
    }

    /// Indices for [`Lanes::pick`] that stay within each group.
    #[inline(always)]
    fn within_group(self, indices: Lanes) -> Lanes {
        indices + Lanes::new(self.0, [[0u8; 8], [8; 8], [0; 8], [8; 8]])
    }

    #[inline(always)]
    fn reversed(self, rows: Lanes) -> Lanes {
        rows.pick(self.within_group(self.groups(0x0706_0001_0203_0405)))
    }

    /// Set where a stone that lands opposite `facing` stones captures.
    #[inline(always)]
    fn capturable(self, facing: Lanes, evaluation: &Evaluation) -> Lanes {
        facing.above(self.bytes(u8::from(evaluation.rules.empty_capture).wrapping_neg()))
    }

    #[inline(always)]
    fn sow(self, rows: Rows, batch: &Batch, evaluation: &Evaluation) -> Quartet {
        let [to_own, to_facing, to_store] = [
            Lanes::new(self.0, batch.to_own),
            Lanes::new(self.0, batch.to_facing),
            Lanes::new(self.0, batch.to_store),
        ];
        let (own, facing) = (
            self.groups(rows.own.0),
            self.reversed(self.groups(rows.other.0)),
        );
        let hand = own.pick(Lanes::new(self.0, batch.pit));
        let (first_lap, second_lap) = (hand + self.bytes(1), hand - self.bytes(12));
        let own = own.unless(to_own.equals(self.bytes(13)))
            - first_lap.above(to_own)
            - second_lap.above(to_own);
        let facing = facing - first_lap.above(to_facing) - second_lap.above(to_facing);
        let captures =
            hand.equals(to_own) & own.equals(self.bytes(1)) & self.capturable(facing, evaluation);
        let (own, facing) = (own.unless(captures), facing.unless(captures));

        let same_mover = hand.equals(to_store) | (hand - self.bytes(13)).equals(to_store);
        let (own, facing) = (
            same_mover.select(own, self.reversed(facing)),
            same_mover.select(facing, self.reversed(own)),
        );
        let (own_stones, other_stones) = (own.group_sums(), facing.group_sums());
        let stored =
            self.groups(rows.own.0 + rows.other.0).group_sums() - own_stones - other_stones;
        Quartet {
            own,
            facing,
            own_stones,
            other_stones,
            gain: stored.multiply_words(self.words(evaluation.stone)),
            same_mover,
        }
    }

    /// The score of the best move in each child, for whoever moves there.
    #[inline(always)]
    fn best_replies(self, quartet: &Quartet, evaluation: &Evaluation) -> Lanes {
        let (hand, zero, six, lap) = (quartet.own, self.bytes(0), self.bytes(6), self.bytes(13));
        let reach = hand + self.groups(0x0000_0504_0302_0100);
        let minus_stored = reach.above(self.bytes(5)) + reach.above(self.bytes(18));
        let across = reach.saturating_sub(six).min_unsigned(six)
            + reach.saturating_sub(self.bytes(19)).min_unsigned(six);

        let landing = reach.min_unsigned(reach - lap);
        let landing_lane = self.within_group(landing);
        let was_empty = (hand.pick(landing_lane).equals(zero) & lap.above(hand)) | hand.equals(lap);
        let facing = quartet.facing.pick(landing_lane) - reach.above(self.bytes(12));
        let captures = six.above(landing) & was_empty & self.capturable(facing, evaluation);
        let taken = facing & captures;

        let first_lane = self.within_group(zero);
        let minus_own_stored = minus_stored + captures;
        let own = quartet.own_stones.pick(first_lane) + minus_own_stored - across;
        let other = quartet.other_stones.pick(first_lane) + across - taken;
        let (balance, over) = (own - other, own.min_unsigned(other).equals(zero));
        let stores = taken - minus_own_stored + (balance & over);
        // An empty pit gets the lowest byte in both terms, which no legal move can match.
        let (empty, lowest) = (hand.equals(zero), self.bytes(0x80));
        let (stores, pits) = (
            empty.select(lowest, stores),
            balance.unless(over | empty) | (empty & lowest),
        );

        let weights = self.words(evaluation.stone | evaluation.pit_weight << 8);
        let (even, odd) = (
            weights.dot_pairs(stores.interleave_low(pits)),
            weights.dot_pairs(stores.interleave_high(pits)),
        );
        even.even_groups(odd)
            .max_words(even.odd_groups(odd))
            .group_max_words()
    }

    /// Each move's score, given what its child is worth to the next mover if the game goes on.
    #[inline(always)]
    fn back_up(self, quartet: &Quartet, child_scores: Lanes, evaluation: &Evaluation) -> Lanes {
        let over = quartet
            .own_stones
            .min_unsigned(quartet.other_stones)
            .groups_equal(self.bytes(0));
        let swept = quartet
            .own_stones
            .sub_words(quartet.other_stones)
            .multiply_words(self.words(evaluation.stone));
        let scores = over.select(swept, child_scores);
        quartet.same_mover.select(
            quartet.gain.add_words(scores),
            quartet.gain.sub_words(scores),
        )
    }

    #[inline(always)]
    fn two_plies(self, rows: Rows, batch: &Batch, evaluation: &Evaluation) -> Lanes {
        let quartet = self.sow(rows, batch, evaluation);
        self.back_up(
            &quartet,
            self.best_replies(&quartet, evaluation),
            evaluation,
        )
    }

    #[inline(always)]
    fn fill(
        self,
        children: &mut Children,
        first: usize,
        quartet: &Quartet,
        depth: u8,
        evaluation: &Evaluation,
    ) {
        let child_scores = if depth >= MIN_CAREFUL_DEPTH {
            self.best_replies(quartet, evaluation)
        } else {
            quartet
                .own_stones
                .sub_words(quartet.other_stones)
                .multiply_words(self.words(evaluation.pit_weight))
        };
        let bonus = quartet.same_mover & self.words(EXTRA_TURN_PROMISE * evaluation.stone);
        let guesses = self
            .back_up(quartet, child_scores, evaluation)
            .add_words(bonus)
            .first_words_times_eight();
        let promise: [i32; 8] = guesses
            .permute(Lanes::new(self.0, [0i32, 2, 4, 6, 0, 2, 4, 6]))
            .cast();
        let slots = first..first + 4;
        children.promise[slots.clone()].copy_from_slice(&promise[..4]);
        children.own[slots.clone()].copy_from_slice(&quartet.own.cast::<[u64; 4]>());
        children.other[slots.clone()]
            .copy_from_slice(&self.reversed(quartet.facing).cast::<[u64; 4]>());
        children.gain[slots.clone()].copy_from_slice(&quartet.gain.cast::<[i64; 4]>());
        children.same_mover[slots].copy_from_slice(&quartet.same_mover.cast::<[u64; 4]>());
    }
}

#[inline(always)]
fn fits(rows: Rows) -> bool {
    !(rows.own.any_above(MAX_PIT) | rows.other.any_above(MAX_PIT))
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.vectorize(work)
    }

    #[inline(always)]
    fn settle(self, rows: Rows, depth: u8, evaluation: &Evaluation) -> Option<i32> {
        if depth > 2 {
            return None;
        }
        if depth < 2 || evaluation.free_extra_turns || !fits(rows) {
            return Portable.settle(rows, depth, evaluation);
        }
        let legal = rows.own.occupied();
        let [first, second] = &BATCHES[legal.bits()];
        let mut scores = self.two_plies(rows, first, evaluation);
        if legal.len() > 4 {
            scores = scores.max_words(self.two_plies(rows, second, evaluation));
        }
        Some(scores.max_first_word().into())
    }

    #[inline(always)]
    fn expand(self, rows: Rows, depth: u8, evaluation: &Evaluation) -> Children {
        if !fits(rows) {
            return Portable.expand(rows, depth, evaluation);
        }
        let legal = rows.own.occupied();
        let [first, second] = &BATCHES[legal.bits()];
        let mut children = Children::default();
        self.fill(
            &mut children,
            0,
            &self.sow(rows, first, evaluation),
            depth,
            evaluation,
        );
        if legal.len() > 4 {
            self.fill(
                &mut children,
                4,
                &self.sow(rows, second, evaluation),
                depth,
                evaluation,
            );
        }
        for (slot, promise) in children.promise.iter_mut().enumerate() {
            *promise = if slot < legal.len() {
                *promise | slot as i32
            } else {
                Children::TRIED
            };
        }
        children
    }
}
