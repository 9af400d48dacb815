//! Turning what the moves do into scores.

use super::lanes::{Cpu, Lanes};
use super::plies::{Batch, Moves, Plies, Replies};
use crate::search::STONE;
use crate::search::evaluation::{Leaf, PitWeight};

/// An evaluation for vectors. Each result is in the first half of its group.
pub trait Weighing<C: Cpu>: Copy {
    /// The most stones in a pit that the arithmetic covers, two plies before it is weighed.
    const MAX_PIT: u8;

    /// Every reply's score in hundredths, if that is exact: a word for each, with the even groups
    /// in one vector and the odd ones in the other.
    #[inline(always)]
    fn in_hundredths<const HOUSE: bool>(
        &self,
        _: Plies<C, HOUSE>,
        _: &Batch<C>,
    ) -> Option<[Lanes<C>; 2]> {
        None
    }

    /// The same evaluation without vectors.
    fn leaf(&self) -> impl Leaf;

    /// The score of each child's best move, for whoever makes it.
    fn best_replies<const HOUSE: bool>(&self, plies: Plies<C, HOUSE>, batch: &Batch<C>)
    -> Lanes<C>;

    /// Roughly what the pits are worth after each move, to whoever made it.
    fn rough_worth<const HOUSE: bool>(&self, plies: Plies<C, HOUSE>, moves: &Moves<C>) -> Lanes<C>;
}

/// For a pit weight with two decimals, whose scores fit a word when counted in hundredths.
pub const HUNDREDTH: i32 = STONE / 100;

/// Every stone in a pit counts the same. `IN_HUNDREDTHS` is faster, for a weight that allows it.
#[derive(Clone, Copy)]
pub struct FlatWeighing<C: Cpu, const IN_HUNDREDTHS: bool> {
    leaf: PitWeight,
    pit_weight: Lanes<C>,
    /// A stone in the store and one in a pit, as bytes in hundredths and as words otherwise.
    both_weights: Lanes<C>,
}

impl<C: Cpu, const IN_HUNDREDTHS: bool> FlatWeighing<C, IN_HUNDREDTHS> {
    #[inline(always)]
    pub fn new(cpu: C, leaf: PitWeight) -> Self {
        let PitWeight(pit_weight) = leaf;
        let both_weights = if IN_HUNDREDTHS {
            let bytes = [STONE, pit_weight].map(|weight| (weight / HUNDREDTH) as u8);
            cpu.words(i16::from_le_bytes(bytes))
        } else {
            cpu.halves(STONE | pit_weight << i16::BITS)
        };
        Self {
            leaf,
            pit_weight: cpu.halves(pit_weight),
            both_weights,
        }
    }

    #[inline(always)]
    fn each_in_hundredths(&self, cpu: C, replies: &Replies<C>) -> [Lanes<C>; 2] {
        // An empty pit gets the lowest byte in both terms, which no legal move can match.
        let empty = replies.empty;
        let lowest = empty & cpu.bytes(i8::MIN as u8);
        // `+`, since the compiler makes a slower blend of `|`.
        let stores = replies.stores.unless(empty) + lowest;
        let pits = replies.balance.unless(replies.over | empty) | lowest;

        // Interleaved, both terms are weighted and added by one instruction.
        let even = self.both_weights.dot_pairs(stores.interleave_low(pits));
        let odd = self.both_weights.dot_pairs(stores.interleave_high(pits));
        [even, odd]
    }

    #[inline(always)]
    fn best_in_hundredths(&self, cpu: C, replies: &Replies<C>) -> Lanes<C> {
        let [even, odd] = self.each_in_hundredths(cpu, replies);
        let best_of_four = even.even_groups(odd).max_words(even.odd_groups(odd));
        let best_of_two = best_of_four.max_words(best_of_four.second_halves());
        let best = best_of_two.max_words(best_of_two.second_words());
        best.dot_word_pairs(cpu.halves(HUNDREDTH))
    }

    #[inline(always)]
    fn best_in_thousandths(&self, cpu: C, replies: &Replies<C>) -> Lanes<C> {
        // The bias makes both terms positive, so zeros can widen them and stand for no move.
        let bias = cpu.bytes(1 << 7);
        let stores = (replies.stores + bias).unless(replies.empty);
        let pits = (replies.balance.unless(replies.over) + bias).unless(replies.empty);

        let even = self.best_of_four(cpu, stores.interleave_low(pits));
        let odd = self.best_of_four(cpu, stores.interleave_high(pits));
        let best_of_two = even.even_groups(odd).max_halves(even.odd_groups(odd));
        let best = best_of_two.max_halves(best_of_two.second_halves());
        best.sub_halves(self.both_weights.dot_word_pairs(cpu.words(1 << 7)))
    }

    /// Weighs the eight pairs of terms in each block, and keeps the better of two in each half.
    #[inline(always)]
    fn best_of_four(&self, cpu: C, pairs: Lanes<C>) -> Lanes<C> {
        let first_four = pairs.interleave_low(cpu.bytes(0));
        let last_four = pairs.interleave_high(cpu.bytes(0));
        let weights = self.both_weights;
        (first_four.dot_word_pairs(weights)).max_halves(last_four.dot_word_pairs(weights))
    }
}

impl<C: Cpu, const IN_HUNDREDTHS: bool> Weighing<C> for FlatWeighing<C, IN_HUNDREDTHS> {
    /// Two laps, and a move adds at most two stones to a pit.
    const MAX_PIT: u8 = 24;

    #[inline(always)]
    fn in_hundredths<const HOUSE: bool>(
        &self,
        plies: Plies<C, HOUSE>,
        batch: &Batch<C>,
    ) -> Option<[Lanes<C>; 2]> {
        IN_HUNDREDTHS.then_some(self.each_in_hundredths(plies.cpu, &plies.replies(batch)))
    }

    #[inline(always)]
    fn leaf(&self) -> impl Leaf {
        self.leaf
    }

    #[inline(always)]
    fn best_replies<const HOUSE: bool>(
        &self,
        plies: Plies<C, HOUSE>,
        batch: &Batch<C>,
    ) -> Lanes<C> {
        let replies = plies.replies(batch);
        if IN_HUNDREDTHS {
            self.best_in_hundredths(plies.cpu, &replies)
        } else {
            self.best_in_thousandths(plies.cpu, &replies)
        }
    }

    #[inline(always)]
    fn rough_worth<const HOUSE: bool>(&self, _: Plies<C, HOUSE>, moves: &Moves<C>) -> Lanes<C> {
        let balance = moves.own.group_sums().sub_words(moves.facing.group_sums());
        balance.dot_word_pairs(self.pit_weight)
    }
}
