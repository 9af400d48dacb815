//! Filling the endgame database, from no stones upwards.
//!
//! An entry is the mover's winnings: how many of the stones in play it gets under perfect play.

use memmap2::MmapMut;
use rayon::prelude::*;

use super::block_pair::BlockPair;
use super::index::{Index, Split};
use super::row_changes::RowChanges;
use crate::error::Result;
use crate::game::Rules;
use crate::memory;
use crate::progress::Progress;

/// It takes its own memory, since entries are only ever raised and so must start at zero.
pub fn build(index: &Index, rules: Rules, progress: &dyn Progress) -> Result<MmapMut> {
    let mut winnings = memory::zeroed(index.positions)?;
    progress.begin("endgame positions", 0, index.positions as u64);
    let changes: Vec<RowChanges> = (0..index.families.len())
        .into_par_iter()
        .map(|stones| RowChanges::new(index, stones, rules))
        .collect();
    let mut next_start = 0;
    for stones in 0..index.families.len() {
        let (fewer_stones, mut unassigned) = winnings.split_at_mut(next_start);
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
                changes: &changes,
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
            .try_for_each(|mut pair| -> Result<()> {
                pair.fill()?;
                progress.advance(pair.entries.len() as u64);
                Ok(())
            })?;
    }
    Ok(winnings)
}
