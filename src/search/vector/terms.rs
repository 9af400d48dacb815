//! Weighing an evaluation with [`Terms`].
//!
//! Each of the twelve pits gets a vector with what it holds after every reply. Those counts are
//! weighted in two digits, since the instruction for that multiplies bytes.

use super::digits::{BASE, BIAS, Digits, PAIRS, ROUGH_UNIT};
use super::lanes::{Cpu, Lanes};
use super::plies::{Batch, Moves, Plies, Replies};
use super::sowings::{LAP, PITS};
use super::weighing::Weighing;
use crate::game::Row;
use crate::search::Terms;
use crate::search::evaluation::Leaf;

const ROW: usize = PITS as usize;

#[derive(Clone, Copy)]
pub struct TermsWeighing<C> {
    pub cpu: C,
    pub digits: Digits,
}

/// For each pit, and in the lane of each pit that is sown: the stones that a sowing passes before
/// it gets there.
const fn gaps(first_cell: u8) -> [u64; ROW] {
    let mut gaps = [0; ROW];
    let mut pit = 0;
    while pit < PITS {
        let mut sown = 0;
        while sown < PITS {
            let gap = (first_cell + pit + LAP - 1 - sown) % LAP;
            gaps[pit as usize] |= (gap as u64) << (8 * sown);
            sown += 1;
        }
        pit += 1;
    }
    gaps
}

/// No stones match those of the two spare lanes.
const READY_STONES: u64 = Row::from_pits(Terms::READY_STONES).0 | u64::MAX << Row::BITS;
const GAPS_TO_OWN: [u64; ROW] = gaps(0);
const GAPS_TO_OTHER: [u64; ROW] = gaps(PITS + 1);

impl<C: Cpu> TermsWeighing<C> {
    /// What each pair counts after each reply, with the bias.
    #[inline(always)]
    fn counts<const HOUSE: bool>(
        &self,
        plies: Plies<C, HOUSE>,
        batch: &Batch<C>,
        replies: &Replies<C>,
    ) -> [[Lanes<C>; 2]; PAIRS] {
        let cpu = self.cpu;
        let zero = cpu.bytes(0);
        let bias = cpu.bytes(BIAS);
        let has_lap = replies.span.above(cpu.bytes(LAP - 1));
        let rest = replies.span - (has_lap & cpu.bytes(LAP));
        // Above every pit where nothing is captured.
        let captured_at = replies.captures.select(replies.landing, cpu.bytes(PITS));

        let mut leads = [zero; ROW];
        let mut mobility = bias;
        let mut ready = bias;
        for pit in 0..ROW {
            let facing_pit = ROW - 1 - pit;
            let in_lane = |lane: usize| cpu.bytes(lane as u8).within_group();
            // In the lane that sows this pit, a negative index empties it.
            let unless_sown = in_lane(pit) | cpu.groups(0x80 << (8 * pit));
            let is_reached = |gaps: u64| rest.above(cpu.groups(gaps));
            let is_captured = |own_pit: usize| captured_at.equals(cpu.bytes(own_pit as u8));

            let own = batch.own.pick(unless_sown) - has_lap - is_reached(GAPS_TO_OWN[pit]);
            let own = plies.without_skipped(own, cpu.groups(0xff << (8 * pit)));
            let own = own.unless(is_captured(pit));
            let other = batch.facing.pick(in_lane(facing_pit)) - has_lap;
            let other = (other - is_reached(GAPS_TO_OTHER[pit])).unless(is_captured(facing_pit));

            let ready_stones = cpu.bytes(Terms::READY_STONES[pit]);
            mobility = mobility + own.equals(zero) - other.equals(zero);
            ready = ready - own.equals(ready_stones) + other.equals(ready_stones);
            leads[pit] = own - other + bias;
        }

        // Once the game is over, only the stores count.
        let while_on = |count: Lanes<C>| replies.over.select(bias, count);
        let reaches_store = replies.landing.equals(cpu.bytes(PITS));
        let tempo = cpu.bytes(BIAS - 1) - reaches_store - reaches_store;
        [
            [while_on(leads[0]), while_on(leads[1])],
            [while_on(leads[2]), while_on(leads[3])],
            [while_on(leads[4]), while_on(leads[5])],
            [while_on(mobility), while_on(ready)],
            [while_on(tempo), replies.stores + bias],
        ]
    }

    /// The scores of the child in each block that `interleave` takes, with two replies in each of
    /// four places.
    #[inline(always)]
    fn weigh(
        &self,
        counts: &[[Lanes<C>; 2]; PAIRS],
        empty: Lanes<C>,
        interleave: impl Fn(Lanes<C>, Lanes<C>) -> Lanes<C>,
    ) -> Lanes<C> {
        let cpu = self.cpu;
        let mut low = cpu.words(self.digits.origins[0]);
        let mut high = cpu.words(self.digits.origins[1]);
        for (pair, &[first, second]) in counts.iter().enumerate() {
            let both = interleave(first, second);
            low = low.add_words(both.dot_pairs(cpu.load(&self.digits.low[pair])));
            high = high.add_words(both.dot_pairs(cpu.load(&self.digits.high[pair])));
        }
        let high = interleave(empty, empty).select(cpu.words(i16::MIN), high);
        let places = cpu.halves(1 | i32::from(BASE) << i16::BITS);
        let first_four = low.interleave_low_words(high).dot_word_pairs(places);
        let last_four = low.interleave_high_words(high).dot_word_pairs(places);
        first_four.max_halves(last_four)
    }

    /// In rough units, and in parts that are spread over each group's words.
    #[inline(always)]
    fn rough_worth_of_row(&self, row: Lanes<C>) -> Lanes<C> {
        let cpu = self.cpu;
        let one = cpu.bytes(1);
        let [mobility, ready] = self.digits.rough_bonuses.to_le_bytes();
        let of_stones = row.dot_pairs(cpu.groups(self.digits.rough_weights));
        let of_mobility = row.min_unsigned(one).dot_pairs(cpu.bytes(mobility));
        let is_ready = row.equals(cpu.groups(READY_STONES));
        let of_ready = (is_ready & one).dot_pairs(cpu.bytes(ready));
        of_stones.add_words(of_mobility).add_words(of_ready)
    }
}

impl<C: Cpu> Weighing<C> for TermsWeighing<C> {
    /// One whole lap and a part, and a move adds at most two stones to a pit.
    const MAX_PIT: u8 = 23;

    #[inline(always)]
    fn leaf(&self) -> impl Leaf {
        &self.digits.terms
    }

    #[inline(always)]
    fn best_replies<const HOUSE: bool>(
        &self,
        plies: Plies<C, HOUSE>,
        batch: &Batch<C>,
    ) -> Lanes<C> {
        let replies = plies.replies(batch);
        let counts = self.counts(plies, batch, &replies);
        let even = self.weigh(&counts, replies.empty, Lanes::interleave_low);
        let odd = self.weigh(&counts, replies.empty, Lanes::interleave_high);
        let best = even.even_groups(odd).max_halves(even.odd_groups(odd));
        best.max_halves(best.second_halves())
    }

    /// Without the tempo.
    #[inline(always)]
    fn rough_worth<const HOUSE: bool>(&self, plies: Plies<C, HOUSE>, moves: &Moves<C>) -> Lanes<C> {
        let of_other = self.rough_worth_of_row(plies.reversed(moves.facing));
        let lead = self.rough_worth_of_row(moves.own).sub_words(of_other);
        let lead = lead.dot_word_pairs(self.cpu.words(ROUGH_UNIT));
        lead.add_halves(lead.second_halves())
    }
}
