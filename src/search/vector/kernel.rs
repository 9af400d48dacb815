//! The work at one node, for all of its moves at once.

use std::hint::select_unpredictable as select;

use super::counting::{ReplyScores, unpacked};
use super::lanes::{Cpu, Lanes};
use super::plies::{Batch, Moves, Plies};
use super::sowings::SOWINGS;
use super::weighing::Weighing;
use crate::game::layout::PITS;
use crate::game::{Pits, Rows, Rules};
use crate::search::STONE;
use crate::search::children::{Children, GUESS_SHIFT, SLOTS};
use crate::search::kernel::{Guess, Kernel};
use crate::search::scalar::Scalar;

/// A group with each pit's bit of [`Pits`] in its lane.
const PIT_BITS: u64 = u64::from_le_bytes([1, 2, 4, 8, 16, 32, 0, 0]);

pub struct VectorKernel<C: Cpu, W, const HOUSE: bool> {
    plies: Plies<C, HOUSE>,
    weighing: W,
    rules: Rules,
}

impl<C: Cpu, W: Weighing<C>, const HOUSE: bool> VectorKernel<C, W, HOUSE> {
    /// A skipped pit makes a sowing one cell longer, and it must be skipped only once.
    const MAX_PIT: u8 = W::MAX_PIT - if HOUSE { 2 } else { 0 };

    #[inline(always)]
    pub fn new(cpu: C, weighing: W, rules: Rules) -> Self {
        Self {
            plies: Plies::new(cpu, rules),
            weighing,
            rules,
        }
    }

    #[inline(always)]
    fn fits_lanes(rows: Rows) -> bool {
        !(rows.own.any_above(Self::MAX_PIT) | rows.other.any_above(Self::MAX_PIT))
    }

    #[inline(always)]
    fn scalar(&self) -> impl Kernel {
        Scalar {
            leaf: self.weighing.leaf(),
            rules: self.rules(),
        }
    }

    /// For the rare position that does not fit the lanes.
    #[cold]
    fn fallback(&self) -> impl Kernel {
        self.scalar()
    }

    #[inline(always)]
    fn gains(&self, moves: &Moves<C>) -> Lanes<C> {
        let stones = [moves.own.group_sums(), moves.facing.group_sums()];
        moves
            .stored(stones)
            .dot_word_pairs(self.plies.cpu.halves(STONE))
    }

    /// The bits of [`Pits`] in each group.
    #[inline(always)]
    fn legal_moves(&self, batch: &Batch<C>) -> Lanes<C> {
        let cpu = self.plies.cpu;
        let empty = batch.own.equals(cpu.bytes(0));
        cpu.groups(PIT_BITS).unless(empty).group_sums()
    }

    #[inline(always)]
    fn is_over(&self, batch: &Batch<C>) -> Lanes<C> {
        let stones = (self.plies).stones_to_go_on(batch.own_stones, batch.other_stones);
        stones.groups_equal(self.plies.cpu.bytes(0))
    }

    /// The replies take longest, so all else is ready for them and they need only two more steps.
    #[inline(always)]
    fn score_moves(&self, moves: &Moves<C>, batch: &Batch<C>) -> Lanes<C> {
        let cpu = self.plies.cpu;
        let sign = cpu.halves(-1).unless(moves.same_mover) | cpu.halves(1);
        let is_over = self.is_over(batch);
        let balance = batch.own_stones.sub_halves(batch.other_stones);
        let opposite = batch.other_stones.sub_halves(batch.own_stones);
        let swept = (self.plies.swept(balance, opposite) & is_over).times_signs(sign);
        let stored = moves.stored([batch.own_stones, batch.other_stones]);
        let certain = stored.add_words(swept).dot_word_pairs(cpu.halves(STONE));

        let replies = self.weighing.best_replies(self.plies, batch);
        certain.add_halves(replies.times_signs(sign.unless(is_over)))
    }

    #[inline(always)]
    fn two_ply_batch(&self, rows: Rows, legal: Pits, first_slot: usize) -> Lanes<C> {
        let moves = self.plies.sow(rows, &SOWINGS[legal.bits()], first_slot);
        self.score_moves(&moves, &self.plies.hand_over(&moves))
    }
}

impl<C: Cpu, W: Weighing<C>, const HOUSE: bool> Kernel for VectorKernel<C, W, HOUSE> {
    #[inline(always)]
    fn enter<T>(&self, work: impl FnOnce() -> T) -> T {
        self.plies.cpu.enter(work)
    }

    #[inline(always)]
    fn rules(&self) -> Rules {
        if HOUSE {
            self.rules
        } else {
            self.rules.known_to_differ_only_in_captures()
        }
    }

    #[inline(always)]
    fn worth(&self, rows: Rows) -> i32 {
        self.scalar().worth(rows)
    }

    #[inline(always)]
    fn one_ply(&self, rows: Rows) -> i32 {
        self.scalar().one_ply(rows)
    }

    #[inline(always)]
    fn count_two_plies(
        &self,
        rows: Rows,
        legal: Pits,
        (mut alpha, beta): (i32, i32),
    ) -> Option<(u32, i32)> {
        if !Self::fits_lanes(rows) {
            return None;
        }
        let mut positions = 0;
        for first_slot in (0..PITS).step_by(C::GROUPS) {
            let moves = self.plies.sow(rows, &SOWINGS[legal.bits()], first_slot);
            let batch = self.plies.hand_over(&moves);
            let scores = unpacked(self.score_moves(&moves, &batch));
            let gains = unpacked(self.gains(&moves));
            let same_mover = unpacked(moves.same_mover);
            let reply_scores = self.weighing.in_hundredths(self.plies, &batch)?;
            let legal_replies = self.legal_moves(&batch).unless(self.is_over(&batch));
            let replies = ReplyScores::new(reply_scores, legal_replies);
            for group in 0..C::GROUPS {
                let gain = gains[group] as i32;
                let cut_off = select(same_mover[group] != 0, beta - gain, gain - alpha);
                positions += 1 + replies.tried_until(cut_off, group);
                alpha = alpha.max(scores[group] as i32);
                if (alpha >= beta) | (first_slot + group + 1 == legal.len()) {
                    return Some((positions, alpha));
                }
            }
        }
        Some((positions, alpha))
    }

    #[inline(always)]
    fn two_plies(&self, rows: Rows, legal: Pits, beta: i32) -> i32 {
        if !Self::fits_lanes(rows) {
            return self.fallback().two_plies(rows, legal, beta);
        }
        let mut best = self.two_ply_batch(rows, legal, 0).max_first_half();
        for first_slot in (C::GROUPS..PITS).step_by(C::GROUPS) {
            if best >= beta || first_slot >= legal.len() {
                break;
            }
            best = best.max(self.two_ply_batch(rows, legal, first_slot).max_first_half());
        }
        best
    }

    #[inline(always)]
    fn two_ply_scores(&self, rows: Rows, legal: Pits) -> [i32; PITS] {
        if !Self::fits_lanes(rows) {
            return self.fallback().two_ply_scores(rows, legal);
        }
        let mut by_slot = [0; SLOTS];
        for first_slot in (0..PITS).step_by(C::GROUPS) {
            let scores = self.two_ply_batch(rows, legal, first_slot);
            scores.store(&mut by_slot[first_slot..]);
        }
        let slot_of = |rank: usize| (legal.len() - 1).wrapping_sub(rank) % SLOTS;
        std::array::from_fn(|rank| by_slot[slot_of(rank)] as i32)
    }

    #[inline(always)]
    fn expand(&self, rows: Rows, legal: Pits, guess: Guess, children: &mut Children) {
        if !Self::fits_lanes(rows) {
            return self.fallback().expand(rows, legal, guess, children);
        }
        let cpu = self.plies.cpu;
        let sowings = &SOWINGS[legal.bits()];
        children.promise[C::GROUPS..].fill(Children::TRIED);
        for first_slot in (0..PITS).step_by(C::GROUPS) {
            let moves = self.plies.sow(rows, sowings, first_slot);
            let batch = self.plies.hand_over(&moves);
            let gains = self.gains(&moves);
            let scores = match guess {
                Guess::Rough => gains.add_halves(self.weighing.rough_worth(self.plies, &moves)),
                Guess::Careful => self.score_moves(&moves, &batch),
            };
            let bonus = moves.same_mover & cpu.load(&sowings.extra_turn_bonus[first_slot..]);
            let guesses = scores.add_halves(bonus).shift_halves_up::<GUESS_SHIFT>();
            let next_legal = self.legal_moves(&batch);
            let blank = cpu.load(&sowings.promise[first_slot..]);
            let promises = guesses.add_halves(blank | next_legal);

            let other = self.plies.reversed(batch.facing);
            batch.own.store(&mut children.own[first_slot..]);
            other.store(&mut children.other[first_slot..]);
            gains.store(&mut children.gain[first_slot..]);
            (moves.same_mover).store(&mut children.same_mover[first_slot..]);
            promises.store(&mut children.promise[first_slot..]);
            if first_slot + C::GROUPS >= legal.len() {
                break;
            }
        }
    }
}
