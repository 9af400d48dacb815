//! The AVX2 kernel for an evaluation with [`Terms`], whose scores need 32 bits.
//!
//! Each of the twelve pits gets a vector with what it holds after every reply. Those counts are
//! weighted in two digits, since the instruction for that multiplies bytes.

use super::avx2::{Avx2, Quartet, Replies, SETTLED_DEPTH, fits_lanes};
use super::batches::{BATCHES, GROUPS, LAP, PITS};
use super::digits::{BASE, BIAS, Digits, PAIRS, ROUGH_UNIT};
use super::evaluation::Evaluation;
use super::kernel::{Children, EXTRA_TURN_PROMISE, Kernel, MIN_CAREFUL_DEPTH, Portable, SLOTS};
use super::lanes::Lanes;
use super::score::STONE;
use super::terms::Terms;
use crate::game::Rows;

/// The arithmetic below covers one whole lap, and a move adds at most two stones to a pit.
const MAX_PIT: u8 = 23;
const ROW: usize = PITS as usize;

#[derive(Clone, Copy)]
pub struct Avx2Terms<'a> {
    pub cpu: Avx2,
    pub digits: &'a Digits,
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
const READY_STONES: u64 = u64::from_le_bytes([6, 5, 4, 3, 2, 1, 0xff, 0xff]);
const GAPS_TO_OWN: [u64; ROW] = gaps(0);
const GAPS_TO_OTHER: [u64; ROW] = gaps(PITS + 1);

impl Avx2Terms<'_> {
    /// What each pair counts after each reply, with the bias.
    #[inline(always)]
    fn counts(self, quartet: &Quartet, replies: &Replies) -> [[Lanes; 2]; PAIRS] {
        let cpu = self.cpu;
        let zero = cpu.bytes(0);
        let bias = cpu.bytes(BIAS);
        let has_lap = quartet.own.above(cpu.bytes(LAP - 1));
        let rest = quartet.own - (has_lap & cpu.bytes(LAP));
        // Above every pit where nothing is captured.
        let captured_at = replies.captures.select(replies.landing, cpu.bytes(PITS));

        let mut leads = [zero; ROW];
        let mut mobility = bias;
        let mut ready = bias;
        for pit in 0..ROW {
            let facing_pit = ROW - 1 - pit;
            let in_lane = |lane: usize| cpu.within_group(cpu.bytes(lane as u8));
            // In the lane that sows this pit, a negative index empties it.
            let unless_sown = in_lane(pit) | cpu.groups(0x80 << (8 * pit));
            let is_reached = |gaps: u64| rest.above(cpu.groups(gaps));
            let is_captured = |own_pit: usize| captured_at.equals(cpu.bytes(own_pit as u8));

            let own = quartet.own.pick(unless_sown) - has_lap - is_reached(GAPS_TO_OWN[pit]);
            let own = own.unless(is_captured(pit));
            let other = quartet.facing.pick(in_lane(facing_pit)) - has_lap;
            let other = (other - is_reached(GAPS_TO_OTHER[pit])).unless(is_captured(facing_pit));

            let ready_stones = cpu.bytes(Terms::READY_STONES[pit]);
            mobility = mobility + own.equals(zero) - other.equals(zero);
            ready = ready - own.equals(ready_stones) + other.equals(ready_stones);
            leads[pit] = own - other + bias;
        }

        // Once the game is over, only the stores count.
        let while_on = |count: Lanes| replies.over.select(bias, count);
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

    /// The score of the best move in each child, in the first half of its group.
    #[inline(always)]
    fn best_replies(self, quartet: &Quartet, evaluation: &Evaluation) -> Lanes {
        let cpu = self.cpu;
        let replies = cpu.replies(quartet, evaluation);
        let counts = self.counts(quartet, &replies);
        let even = self.weigh(&counts, replies.empty, Lanes::interleave_low);
        let odd = self.weigh(&counts, replies.empty, Lanes::interleave_high);
        let best = even.even_groups(odd).max_halves(even.odd_groups(odd));
        best.max_halves(best.shift_down::<32>())
    }

    /// The scores of the two children that `interleave` takes, with two replies in each of four
    /// places.
    #[inline(always)]
    fn weigh(
        self,
        counts: &[[Lanes; 2]; PAIRS],
        empty: Lanes,
        interleave: impl Fn(Lanes, Lanes) -> Lanes,
    ) -> Lanes {
        let cpu = self.cpu;
        let mut low = cpu.words(self.digits.origins[0].into());
        let mut high = cpu.words(self.digits.origins[1].into());
        for (pair, &[first, second]) in counts.iter().enumerate() {
            let both = interleave(first, second);
            low = low.add_words(both.dot_pairs(cpu.vector(self.digits.low[pair])));
            high = high.add_words(both.dot_pairs(cpu.vector(self.digits.high[pair])));
        }
        let high = interleave(empty, empty).select(cpu.words(i16::MIN.into()), high);
        let places = cpu.halves(1 | i32::from(BASE) << i16::BITS);
        let first_four = low.interleave_low_words(high).dot_word_pairs(places);
        let last_four = low.interleave_high_words(high).dot_word_pairs(places);
        first_four.max_halves(last_four)
    }

    /// In rough units, and in parts that are spread over each group's words.
    #[inline(always)]
    fn rough_worth_of_row(self, row: Lanes) -> Lanes {
        let cpu = self.cpu;
        let one = cpu.bytes(1);
        let [mobility, ready] = self.digits.rough_bonuses.to_le_bytes();
        let of_stones = row.dot_pairs(cpu.groups(self.digits.rough_weights));
        let of_mobility = row.min_unsigned(one).dot_pairs(cpu.bytes(mobility));
        let is_ready = row.equals(cpu.groups(READY_STONES));
        let of_ready = (is_ready & one).dot_pairs(cpu.bytes(ready));
        of_stones.add_words(of_mobility).add_words(of_ready)
    }

    /// Roughly what each child is worth to its next mover, without the tempo.
    #[inline(always)]
    fn rough_worth(self, quartet: &Quartet) -> Lanes {
        let cpu = self.cpu;
        let of_other = self.rough_worth_of_row(cpu.reversed(quartet.facing));
        let lead = self.rough_worth_of_row(quartet.own).sub_words(of_other);
        let lead = lead.dot_word_pairs(cpu.words(ROUGH_UNIT));
        lead.add_halves(lead.shift_down::<32>())
    }

    /// Each move's score, given what its child is worth to the next mover if the game goes on.
    #[inline(always)]
    fn back_up(self, quartet: &Quartet, child_scores: Lanes) -> Lanes {
        let stone = self.cpu.halves(STONE);
        let balance = quartet.own_stones.sub_words(quartet.other_stones);
        let over = self.cpu.is_over(quartet);
        let scores = over.select(balance.dot_word_pairs(stone), child_scores);
        let gain = quartet.stored.dot_word_pairs(stone);
        (quartet.same_mover).select(gain.add_halves(scores), gain.sub_halves(scores))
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
        let cpu = self.cpu;
        let child_scores = if depth >= MIN_CAREFUL_DEPTH {
            self.best_replies(quartet, evaluation)
        } else {
            self.rough_worth(quartet)
        };
        let bonus = quartet.same_mover & cpu.halves(EXTRA_TURN_PROMISE * STONE);
        let guesses = self.back_up(quartet, child_scores).add_halves(bonus);
        const { assert!(SLOTS == 8) };
        let gain = quartet.stored.dot_word_pairs(cpu.halves(STONE));
        cpu.write(
            children,
            first_slot,
            quartet,
            gain,
            guesses.halves_times_eight(),
        );
    }
}

impl Kernel for Avx2Terms<'_> {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        self.cpu.enter(work)
    }

    #[inline(always)]
    fn settle(self, rows: Rows, depth: u8, beta: i32, evaluation: &Evaluation) -> Option<i32> {
        if depth > SETTLED_DEPTH {
            return None;
        }
        if depth < SETTLED_DEPTH || evaluation.free_extra_turns || !fits_lanes(rows, MAX_PIT) {
            return Portable(&self.digits.terms).settle(rows, depth, beta, evaluation);
        }
        let legal = rows.own.occupied();
        let mut best = i32::MIN;
        for batch in &BATCHES[legal.bits()][..legal.len().div_ceil(GROUPS)] {
            let quartet = self.cpu.sow(rows, batch, evaluation);
            let child_scores = self.best_replies(&quartet, evaluation);
            best = best.max(self.back_up(&quartet, child_scores).max_first_half());
            // A batch costs more here than a branch that is often mispredicted.
            if best >= beta {
                break;
            }
        }
        Some(best)
    }

    #[inline(always)]
    fn expand(self, rows: Rows, depth: u8, evaluation: &Evaluation) -> Children {
        if !fits_lanes(rows, MAX_PIT) {
            return Portable(&self.digits.terms).expand(rows, depth, evaluation);
        }
        let legal = rows.own.occupied();
        let [first, second] = &BATCHES[legal.bits()];
        let mut children = Children::default();
        let quartet = self.cpu.sow(rows, first, evaluation);
        self.fill(&mut children, 0, &quartet, depth, evaluation);
        if legal.len() > GROUPS {
            let quartet = self.cpu.sow(rows, second, evaluation);
            self.fill(&mut children, GROUPS, &quartet, depth, evaluation);
        }
        children.number_slots(legal.len());
        children
    }
}
