//! Filling a block of the endgame database and its mirror image.
//!
//! An entry starts at zero, and each kind of move raises it in a pass of its own. The kinds read
//! the database in different directions, and only long runs of memory are fast.

use std::ops::Range;

use super::band::Band;
use super::index::{Index, RankedRow, Split};
use super::row_changes::{Change, RowChanges};
use super::winnings::Unit;
use crate::error::Result;
use crate::game::layout::PITS;
use crate::game::{HouseRule, Pit, Row, Rules, Sown};
use crate::interrupt;

/// A move leads into one of the two blocks, or to fewer stones.
pub struct BlockPair<'a> {
    pub index: &'a Index,
    /// By the stones in a row.
    pub changes: &'a [RowChanges],
    pub rules: Rules,
    /// That of the first block, in which the mover has no more stones than the other side.
    pub split: Split,
    /// The finished entries of all positions with fewer stones in play.
    pub fewer_stones: &'a [u8],
    pub entries: &'a mut [u8],
    /// The number of the first of `entries`.
    pub start: usize,
}

/// Successive rows of one family.
struct Span {
    stones: usize,
    ranks: Range<usize>,
}

impl Span {
    fn first(&self) -> RankedRow {
        RankedRow::new(self.stones, self.ranks.start)
    }
}

impl BlockPair<'_> {
    pub fn fill(&mut self) -> Result<()> {
        if self.split.own == 0 {
            self.fill_finished_games();
            if self.split.other == 0 || !self.rules.has(HouseRule::EndingMover) {
                return Ok(());
            }
        }
        for split in self.split.with_mirror_image() {
            self.raise_by_extra_turns(split);
            let own = self.whole_family(split.own);
            let waiting = self.whole_family(split.other);
            self.raise(&own, &waiting, Self::try_storing_move)?;
        }
        self.raise_by_quiet_moves()
    }

    /// A row is empty. If it is not the mover's, some rules go on.
    fn fill_finished_games(&mut self) {
        let (unit, stones) = (Unit::of(self.rules), self.split.other as u8);
        let empty_movers = self.index.block_size(self.split);
        let (of_empty_movers, of_others) = self.entries.split_at_mut(empty_movers);
        of_empty_movers.fill(unit.at_the_end(0, stones));
        if !self.rules.has(HouseRule::EndingMover) {
            of_others.fill(unit.at_the_end(stones, 0));
        }
    }

    fn whole_family(&self, stones: usize) -> Span {
        let ranks = 0..self.index.families[stones].rows.len();
        Span { stones, ranks }
    }

    /// The winnings of the rows with `stones`, by rank, when they move against `waiting`. The two
    /// have fewer stones than this pair's positions.
    fn later_winnings(&self, stones: usize, waiting: RankedRow) -> &[u8] {
        &self.fewer_stones[self.index.number(RankedRow::new(stones, 0), waiting)..]
    }

    /// The mover stays the same, so the winnings lie as the entries do and need no [`Band`].
    fn raise_by_extra_turns(&mut self, split: Split) {
        let index = self.index;
        let changes = self.changes;
        for (laps, moves) in changes[split.own].extra_turns.iter().enumerate() {
            let across = laps * PITS;
            let stored = laps + 1;
            let gain = Unit::of(self.rules).count(stored as u8);
            let first_own = RankedRow::new(split.own, 0);
            let first_own_after = RankedRow::new(split.own - across - stored, 0);
            for (rank, &rank_after) in changes[split.other].sown_into[across].iter().enumerate() {
                let waiting = RankedRow::new(split.other, rank);
                let waiting_after = RankedRow::new(split.other + across, rank_after as usize);
                let later_winnings =
                    &self.fewer_stones[index.number(first_own_after, waiting_after)..];
                let entries = &mut self.entries[index.number(first_own, waiting) - self.start..];
                for &Change { before, after } in moves {
                    let entry = &mut entries[before as usize];
                    *entry = (*entry).max(gain + later_winnings[after as usize]);
                }
            }
        }
    }

    /// A quiet move stores nothing, and so leads to the other block and an earlier level of its
    /// row. In this order, that entry is always finished.
    fn raise_by_quiet_moves(&mut self) -> Result<()> {
        let fewer = self.split.own;
        let more = self.split.other;
        for level in &self.index.families[more].levels {
            let large = Span {
                stones: more,
                ranks: level.clone(),
            };
            let mut small_waiting = self.whole_family(fewer);
            let mut small_movers = self.whole_family(fewer);
            if fewer == more {
                // An even split is its own mirror image, so later levels see to the other rows.
                small_waiting.ranks.end = level.start;
                small_movers.ranks.end = level.end;
            }
            if !small_waiting.ranks.is_empty() {
                self.raise(&large, &small_waiting, Self::try_quiet_move)?;
            }
            self.raise(&small_movers, &large, Self::try_quiet_move)?;
        }
        Ok(())
    }

    /// Raises the entries of these rows. `try_move` gets each sowing, and raises the winnings for
    /// each waiting row.
    fn raise(
        &mut self,
        own: &Span,
        waiting: &Span,
        try_move: impl Fn(&Self, &Sown, &Span, &mut [u8]),
    ) -> Result<()> {
        let index = self.index;
        let rows = &index.families[own.stones].rows[own.ranks.clone()];
        let mut first_entry = index.number(own.first(), waiting.first()) - self.start;
        let mut band = Band::default();
        for movers in rows.chunks(Band::MOST_MOVERS) {
            interrupt::check()?;
            let all_winnings = band.reset(movers.len(), waiting.ranks.len());
            for (row, best_winnings) in movers.iter().zip(all_winnings) {
                for pit in row.occupied() {
                    try_move(self, &row.sow(pit, self.rules), waiting, best_winnings);
                }
            }
            band.raise(&mut self.entries[first_entry..], index.stride(own.first()));
            first_entry += movers.len();
        }
        Ok(())
    }

    /// Tries a move that stores a stone and passes the turn. `waiting` is a whole family.
    fn try_storing_move(&self, sown: &Sown, waiting: &Span, best_winnings: &mut [u8]) {
        let across = usize::from(sown.across.stones());
        if self.may_capture(sown) {
            self.try_capture(sown, waiting.stones, best_winnings);
        } else if sown.stored > 0 && !sown.ends_in_store() {
            let at_stake = self.at_stake();
            let replies = self.later_winnings(waiting.stones + across, self.index.ranked(sown.own));
            let ranks_after = &self.changes[waiting.stones].sown_into[across];
            for (best, &rank) in best_winnings.iter_mut().zip(ranks_after) {
                *best = (*best).max(at_stake - replies[rank as usize]);
            }
        }
    }

    /// For a sowing that ends in an empty pit, against the waiting rows from which it captures.
    fn try_capture(&self, sown: &Sown, waiting_stones: usize, best_winnings: &mut [u8]) {
        let at_stake = self.at_stake();
        let across = usize::from(sown.across.stones());
        let landing = Pit::from_index(sown.landing.into());
        let own_after = self
            .index
            .ranked(Row(sown.own.0 - (1 << (8 * landing.index()))));
        let by_taken =
            &self.changes[waiting_stones].captures[across / PITS][landing.facing().index()];
        let least_taken = self.rules.least_captured() as usize;
        for (taken, changes) in by_taken.iter().enumerate().skip(least_taken) {
            let replies = self.later_winnings(waiting_stones + across - taken, own_after);
            for &Change { before, after } in changes {
                let best = &mut best_winnings[before as usize];
                *best = (*best).max(at_stake - replies[after as usize]);
            }
        }
    }

    /// Tries a move that stores nothing.
    fn try_quiet_move(&self, sown: &Sown, waiting: &Span, best_winnings: &mut [u8]) {
        if sown.stored > 0 || (sown.ends_alone() && self.rules.empty_capture()) {
            return;
        }
        let at_stake = self.at_stake();
        let first_reply = self
            .index
            .number(waiting.first(), self.index.ranked(sown.own));
        let replies = &self.entries[first_reply - self.start..];
        let tries = best_winnings.iter_mut().zip(replies);
        if self.may_capture(sown) {
            let facing = Pit::from_index(sown.landing.into()).facing();
            let is_empty = &self.changes[waiting.stones].is_empty[facing.index()];
            for ((best, reply), &is_quiet) in tries.zip(&is_empty[waiting.ranks.clone()]) {
                *best = (*best).max((at_stake - reply) * u8::from(is_quiet));
            }
        } else {
            for (best, reply) in tries {
                *best = (*best).max(at_stake - reply);
            }
        }
    }

    fn may_capture(&self, sown: &Sown) -> bool {
        sown.ends_alone() && !self.rules.has(HouseRule::NoCapture)
    }

    /// Both sides' winnings together.
    fn at_stake(&self) -> u8 {
        Unit::of(self.rules).count((self.split.own + self.split.other) as u8)
    }
}
