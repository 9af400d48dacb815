//! Filling the endgame database, from no stones upwards.
//!
//! An entry is the mover's haul: how many of the stones in play it gets under perfect play.

use std::ops::Range;

use rayon::prelude::*;

use super::index::{Index, splits};
use crate::error::Result;
use crate::game::{Row, Rows, Rules};
use crate::interrupt;
use crate::progress::Progress;

pub fn build(index: &Index, rules: Rules, hauls: &mut [u8], progress: &dyn Progress) -> Result<()> {
    progress.begin("endgame positions", 0, index.positions as u64);
    let mut solved = 0;
    for stones in 0..index.families.len() {
        let (fewer_stones, mut rest) = hauls.split_at_mut(solved);
        let mut tasks = Vec::new();
        for mirrored in splits(stones) {
            let size = mirrored
                .iter()
                .map(|&(own, other)| index.block_size(own, other))
                .sum();
            let (entries, later) = rest.split_at_mut(size);
            tasks.push((
                Blocks {
                    index,
                    rules,
                    fewer_stones,
                    entries,
                    start: solved,
                },
                mirrored[0],
            ));
            (rest, solved) = (later, solved + size);
        }
        // A bridge hands the tasks out in order, the largest first.
        tasks
            .into_iter()
            .par_bridge()
            .try_for_each(|(mut blocks, split)| blocks.fill(split, progress))?;
    }
    Ok(())
}

/// A block and its mirror image. A move leads into the other of the two, or to fewer stones.
struct Blocks<'a> {
    index: &'a Index,
    rules: Rules,
    fewer_stones: &'a [u8],
    entries: &'a mut [u8],
    start: usize,
}

/// The rows of one family as the side that does not move.
struct Waiting<'a> {
    stones: usize,
    rows: &'a [Row],
    /// By the number of stones sown into the row, and its rank: its rank afterwards.
    after_sowing: Vec<Vec<u32>>,
}

impl<'a> Waiting<'a> {
    fn new(index: &'a Index, stones: usize, most_sown: usize) -> Self {
        let rows = &index.families[stones].rows[..];
        let sown =
            |count: usize| Row::from_pits(std::array::from_fn(|pit| ((count + 5 - pit) / 6) as u8));
        let ranks = |added: Row| {
            rows.iter()
                .map(|row| index.rank(Row(row.0 + added.0)) as u32)
                .collect()
        };
        Self {
            stones,
            rows,
            after_sowing: (0..=most_sown).map(sown).map(ranks).collect(),
        }
    }
}

impl Blocks<'_> {
    fn fill(&mut self, (fewer, more): (usize, usize), progress: &dyn Progress) -> Result<()> {
        let index = self.index;
        if fewer == 0 {
            // The game is over, and each side keeps its own row.
            let (empty_mover, full_mover) = self.entries.split_at_mut(index.block_size(0, more));
            empty_mover.fill(0);
            full_mover.fill(more as u8);
        } else {
            let (small, large) = (
                Waiting::new(index, fewer, more),
                Waiting::new(index, more, fewer),
            );
            for small_level in &index.families[fewer].levels {
                interrupt::check()?;
                // An even split is its own mirror image, so half the tiles cover it.
                for large_level in index.families[more]
                    .levels
                    .iter()
                    .take_while(|level| fewer < more || level.start <= small_level.start)
                {
                    self.fill_tile(fewer, small_level, &large, large_level);
                    self.fill_tile(more, large_level, &small, small_level);
                }
            }
        }
        progress.advance(self.entries.len() as u64);
        Ok(())
    }

    /// No position of a tile leads to another, so each move is applied to all waiting rows at once.
    fn fill_tile(
        &mut self,
        own_stones: usize,
        own_ranks: &Range<usize>,
        waiting: &Waiting,
        waiting_ranks: &Range<usize>,
    ) {
        let mut best = vec![0; waiting_ranks.len()];
        for own_rank in own_ranks.clone() {
            best.fill(0);
            self.try_moves(
                self.index.families[own_stones].rows[own_rank],
                waiting,
                waiting_ranks,
                &mut best,
            );
            for (waiting_rank, &haul) in waiting_ranks.clone().zip(&best) {
                self.entries[self
                    .index
                    .number((own_stones, own_rank), (waiting.stones, waiting_rank))
                    - self.start] = haul;
            }
        }
    }

    #[inline]
    fn try_moves(&self, own: Row, waiting: &Waiting, ranks: &Range<usize>, best: &mut [u8]) {
        let (index, stones) = (self.index, own.stones() + waiting.stones as u8);
        let from = |number: usize| {
            if number >= self.start {
                &self.entries[number - self.start..]
            } else {
                &self.fewer_stones[number..]
            }
        };
        for pit in own.occupied() {
            let sown = own.sow(pit);
            if sown.ends_alone() {
                for (best, &other) in best.iter_mut().zip(&waiting.rows[ranks.clone()]) {
                    *best = (*best).max(
                        stones
                            - from(index.of(Rows { own, other }.play(pit, self.rules).next()))[0],
                    );
                }
                continue;
            }
            let across = usize::from(sown.across.stones());
            let (mover, other_stones) = (
                (usize::from(sown.own.stones()), index.rank(sown.own)),
                waiting.stones + across,
            );
            let targets = best
                .iter_mut()
                .zip(&waiting.after_sowing[across][ranks.clone()]);
            if sown.ends_in_store() {
                targets.for_each(|(best, &rank)| {
                    *best = (*best).max(
                        sown.stored
                            + self.fewer_stones[index.number(mover, (other_stones, rank as usize))],
                    )
                });
            } else {
                let replies = from(index.number((other_stones, 0), mover));
                targets
                    .for_each(|(best, &rank)| *best = (*best).max(stones - replies[rank as usize]));
            }
        }
    }
}
