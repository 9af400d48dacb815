//! What a move makes of each row, as ranks. The database's build looks these up in order.

use super::index::Index;
use crate::game::layout::PITS;
use crate::game::{Pit, Row, Rules};

/// A row's rank before a move, and in its new family afterwards.
#[derive(Clone, Copy)]
pub struct Change {
    pub before: u32,
    pub after: u32,
}

/// The changes of one family's rows. A *lap* is a sowing's way through the whole waiting row.
pub struct RowChanges {
    /// By the number of stones sown into the row, and its rank: its rank afterwards.
    pub sown_into: Vec<Vec<u32>>,
    /// By laps: the row's own moves that end in the store.
    pub extra_turns: Vec<Vec<Change>>,
    /// By laps, the pit that is then captured, and the stones in it.
    pub captures: Vec<[Vec<Vec<Change>>; PITS]>,
    /// By pit and rank.
    pub is_empty: [Vec<bool>; PITS],
}

impl RowChanges {
    /// For the rows with this many stones.
    pub fn new(index: &Index, stones: usize, rules: Rules) -> Self {
        let rows = &index.families[stones].rows[..];
        let most_sown = index.families.len() - 1 - stones;
        let sown_into = |sown| {
            let added = sown_across(sown);
            let rank_after = |row: &Row| index.rank(Row(row.0 + added.0)) as u32;
            rows.iter().map(rank_after).collect()
        };
        let captures_after = |laps| Pit::ALL.map(|pit| captures(index, rows, laps, pit));
        Self {
            sown_into: (0..=most_sown).map(sown_into).collect(),
            extra_turns: extra_turns(index, rows, rules),
            captures: (0..=most_sown / PITS).map(captures_after).collect(),
            is_empty: Pit::ALL.map(|pit| rows.iter().map(|row| row.get(pit) == 0).collect()),
        }
    }
}

fn extra_turns(index: &Index, rows: &[Row], rules: Rules) -> Vec<Vec<Change>> {
    let mut by_laps = Vec::new();
    for (before, row) in (0..).zip(rows) {
        let sowings = row.occupied().map(|pit| row.sow(pit, rules));
        for sown in sowings.filter(|sown| sown.ends_in_store()) {
            let laps = usize::from(sown.across.stones()) / PITS;
            let after = index.rank(sown.own) as u32;
            list_at(&mut by_laps, laps).push(Change { before, after });
        }
    }
    by_laps
}

fn captures(index: &Index, rows: &[Row], laps: usize, pit: Pit) -> Vec<Vec<Change>> {
    let added = sown_across(laps * PITS);
    let mut by_taken = Vec::new();
    for (before, row) in (0..).zip(rows) {
        let mut pits = Row(row.0 + added.0).pits();
        let taken = std::mem::take(&mut pits[pit.index()]);
        let after = index.rank(Row::from_pits(pits)) as u32;
        list_at(&mut by_taken, taken.into()).push(Change { before, after });
    }
    by_taken
}

/// Adds empty lists up to that one, if need be.
fn list_at(lists: &mut Vec<Vec<Change>>, place: usize) -> &mut Vec<Change> {
    lists.resize(lists.len().max(place + 1), Vec::new());
    &mut lists[place]
}

/// Where this many stones fall in the other row: from pit 1 on, round and round.
fn sown_across(stones: usize) -> Row {
    Row::from_pits(std::array::from_fn(|pit| {
        ((stones + PITS - 1 - pit) / PITS) as u8
    }))
}
