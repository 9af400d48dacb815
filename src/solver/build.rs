//! Filling the endgame database, from no stones upwards.
//!
//! An entry is the mover's haul: how many of the stones in play it gets under perfect play.

use std::hint::select_unpredictable as select;
use std::ops::Range;

use rayon::prelude::*;

use super::index::{Index, RankedRow, STONE_LIMIT, Split};
use crate::error::Result;
use crate::game::{Pit, Row, Rules, Sown};
use crate::interrupt;
use crate::progress::Progress;

pub fn build(index: &Index, rules: Rules, hauls: &mut [u8], progress: &dyn Progress) -> Result<()> {
    progress.begin("endgame positions", 0, index.positions as u64);
    let emptyings = Emptyings::new(index);
    let mut next_start = 0;
    for stones in 0..index.families.len() {
        let (fewer_stones, mut unassigned) = hauls.split_at_mut(next_start);
        let mut pairs = Vec::new();
        for split in Split::up_to_half(stones) {
            let blocks = split.with_mirror_image();
            let size = blocks
                .into_iter()
                .map(|block| index.block_size(block))
                .sum();
            let (entries, later) = unassigned.split_at_mut(size);
            pairs.push(BlockPair {
                index,
                emptyings: &emptyings,
                rules,
                split,
                fewer_stones,
                entries,
                start: next_start,
            });
            unassigned = later;
            next_start += size;
        }
        // A bridge hands the pairs out in order, the largest first.
        pairs
            .into_iter()
            .par_bridge()
            .try_for_each(|mut pair| pair.fill(progress))?;
    }
    Ok(())
}

/// What becomes of a row when one of its pits is captured.
#[derive(Clone, Copy)]
struct Emptied {
    taken: u32,
    rank: u32,
}

/// By the row's stones, the pit, and the row's rank.
struct Emptyings(Vec<[Vec<Emptied>; Pit::ALL.len()]>);

impl Emptyings {
    fn new(index: &Index) -> Self {
        let emptied = |row: Row, pit: Pit| {
            let mut pits = row.pits();
            let taken = std::mem::take(&mut pits[pit.index()]);
            Emptied {
                taken: taken.into(),
                rank: index.rank(Row::from_pits(pits)) as u32,
            }
        };
        let of_rows =
            |rows: &[Row]| Pit::ALL.map(|pit| rows.iter().map(|&row| emptied(row, pit)).collect());
        Self(index.families.iter().map(|it| of_rows(&it.rows)).collect())
    }
}

/// A block and its mirror image. A move leads into one of the two, or to fewer stones.
struct BlockPair<'a> {
    index: &'a Index,
    emptyings: &'a Emptyings,
    rules: Rules,
    /// That of the first block, in which the mover has no more stones than the other side.
    split: Split,
    /// The finished entries of all positions with fewer stones in play.
    fewer_stones: &'a [u8],
    entries: &'a mut [u8],
    /// The number of the first of `entries`.
    start: usize,
}

/// The rows of one family as the side that does not move.
struct WaitingRows {
    stones: usize,
    /// By the number of stones sown into the row, and its rank: its rank afterwards.
    after_sowing: Vec<Vec<u32>>,
}

impl WaitingRows {
    fn new(index: &Index, stones: usize, most_sown: usize) -> Self {
        let rows = &index.families[stones].rows[..];
        let ranks_after = |added: Row| {
            rows.iter()
                .map(|row| index.rank(Row(row.0 + added.0)) as u32)
                .collect()
        };
        Self {
            stones,
            after_sowing: (0..=most_sown).map(sown_across).map(ranks_after).collect(),
        }
    }
}

/// Where this many stones fall in the other row: from pit 1 on, round and round.
fn sown_across(stones: usize) -> Row {
    let pits = Pit::ALL.len();
    Row::from_pits(std::array::from_fn(|pit| {
        ((stones + pits - 1 - pit) / pits) as u8
    }))
}

impl BlockPair<'_> {
    fn fill(&mut self, progress: &dyn Progress) -> Result<()> {
        if self.split.own == 0 {
            self.fill_finished_games();
        } else {
            self.fill_by_levels()?;
        }
        progress.advance(self.entries.len() as u64);
        Ok(())
    }

    /// A row is empty, so each side keeps its own.
    fn fill_finished_games(&mut self) {
        let block_size = self.index.block_size(self.split);
        let (empty_mover, full_mover) = self.entries.split_at_mut(block_size);
        empty_mover.fill(0);
        full_mover.fill(self.split.other as u8);
    }

    /// A *tile* is a level of the mover's rows against one of the other side's. In this order,
    /// every move leads to a tile that is already filled.
    fn fill_by_levels(&mut self) -> Result<()> {
        let index = self.index;
        let fewer = self.split.own;
        let more = self.split.other;
        let small_rows = WaitingRows::new(index, fewer, more);
        let large_rows = WaitingRows::new(index, more, fewer);
        for small_level in &index.families[fewer].levels {
            interrupt::check()?;
            for large_level in &index.families[more].levels {
                // An even split is its own mirror image, so half the tiles cover it.
                if fewer == more && large_level.start > small_level.start {
                    break;
                }
                self.fill_tile(fewer, small_level, &large_rows, large_level);
                self.fill_tile(more, large_level, &small_rows, small_level);
            }
        }
        Ok(())
    }

    /// No position of a tile leads to another, so each move is applied to all waiting rows at once.
    fn fill_tile(
        &mut self,
        own_stones: usize,
        own_ranks: &Range<usize>,
        waiting: &WaitingRows,
        waiting_ranks: &Range<usize>,
    ) {
        let mut best_hauls = vec![0; waiting_ranks.len()];
        for own_rank in own_ranks.clone() {
            best_hauls.fill(0);
            let own_row = self.index.families[own_stones].rows[own_rank];
            self.try_moves(own_row, waiting, waiting_ranks, &mut best_hauls);

            let own = RankedRow {
                stones: own_stones,
                rank: own_rank,
            };
            // Outside the loop, where each write would make the compiler read the index again.
            let first_waiting = RankedRow::first_of_family(waiting.stones);
            let first_entry = self.index.number(own, first_waiting) - self.start;
            let stride = self.index.stride(own);
            for (rank, &haul) in waiting_ranks.clone().zip(&best_hauls) {
                self.entries[first_entry + rank * stride] = haul;
            }
        }
    }

    /// The entries from this position's on, to the end of the part that holds it.
    #[inline]
    fn hauls_from(&self, number: usize) -> &[u8] {
        if number >= self.start {
            &self.entries[number - self.start..]
        } else {
            &self.fewer_stones[number..]
        }
    }

    /// Raises `best_hauls`, one for each waiting row in `ranks`, to what the moves of `own` give.
    #[inline]
    fn try_moves(
        &self,
        own: Row,
        waiting: &WaitingRows,
        ranks: &Range<usize>,
        best_hauls: &mut [u8],
    ) {
        let index = self.index;
        let stones = own.stones() + waiting.stones as u8;
        for pit in own.occupied() {
            let sown = own.sow(pit);
            let across = usize::from(sown.across.stones());
            let own_after = index.ranked(sown.own);
            let first_other = RankedRow::first_of_family(waiting.stones + across);
            let ranks_after = &waiting.after_sowing[across][ranks.clone()];
            if sown.ends_alone() {
                self.try_capture(&sown, first_other.stones, ranks_after, best_hauls);
            } else if sown.ends_in_store() {
                let later_hauls = &self.fewer_stones[index.number(own_after, first_other)..];
                let stride = index.stride(own_after);
                for (best, &rank) in best_hauls.iter_mut().zip(ranks_after) {
                    let later_haul = later_hauls[rank as usize * stride];
                    *best = (*best).max(sown.stored + later_haul);
                }
            } else {
                // The waiting side moves next, and positions lie in order of their mover's rank.
                let reply_hauls = self.hauls_from(index.number(first_other, own_after));
                for (best, &rank) in best_hauls.iter_mut().zip(ranks_after) {
                    *best = (*best).max(stones - reply_hauls[rank as usize]);
                }
            }
        }
    }

    /// For a sowing that ends in an empty pit. Its capture depends on the waiting row, which has
    /// these stones and ranks after the sowing.
    #[inline]
    fn try_capture(&self, sown: &Sown, other_stones: usize, ranks: &[u32], best_hauls: &mut [u8]) {
        let index = self.index;
        let stones = sown.own.stones() + sown.stored + other_stones as u8;
        let landing = Pit::from_index(sown.landing.into());
        let with_stone = index.ranked(sown.own);
        let without_stone = index.ranked(Row(sown.own.0 - (1 << (8 * landing.index()))));

        let mut replies_by_taken: [&[u8]; STONE_LIMIT] = [&[]; STONE_LIMIT];
        for (taken, replies) in replies_by_taken[..=other_stones].iter_mut().enumerate() {
            let captures = taken > 0 || self.rules.empty_capture;
            let own = if captures { without_stone } else { with_stone };
            let first_other = RankedRow::first_of_family(other_stones - taken);
            *replies = self.hauls_from(index.number(first_other, own));
        }
        let emptyings = &self.emptyings.0[other_stones][landing.facing().index()];
        for (best, &rank) in best_hauls.iter_mut().zip(ranks) {
            let Emptied { taken, rank } = emptyings[rank as usize];
            let reply_haul = replies_by_taken[taken as usize % STONE_LIMIT][rank as usize];
            let haul = stones - reply_haul;
            // Here the compiler would make a branch of `max`.
            *best = select(haul > *best, haul, *best);
        }
    }
}
