//! Whether a player ever chose two different moves in one position.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{GameCounts, Merge};
use crate::game::{Rules, Seat};

/// The earliest positions recur most. Keeping only these gives one result in any order of games.
const KEPT_POSITIONS: usize = 256;
/// A key has the ply above this many bits of the position's hash.
const HASH_BITS: u32 = 40;

/// For each position, a bit for each pit that was chosen.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct EarlyChoices(BTreeMap<u64, u8>);

impl EarlyChoices {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, game: &GameCounts, seat: Seat, rules: Rules) {
        let mut position = game.opening;
        for (ply, pit) in (0..).zip(game.first_pits.into_iter().flatten()) {
            if position.turn() == seat {
                let hash = xxh3_64_with_seed(&position.cells(), seat as u64);
                let key = (ply << HASH_BITS) | (hash >> (u64::BITS - HASH_BITS));
                self.note(key, 1 << pit.index());
            }
            position = position.play_legal(pit, rules).after;
        }
    }

    fn note(&mut self, key: u64, pits: u8) {
        *self.0.entry(key).or_default() |= pits;
        if self.0.len() > KEPT_POSITIONS {
            self.0.pop_last();
        }
    }

    /// False if there are none.
    pub fn never_vary(&self) -> bool {
        !self.is_empty() && self.0.values().all(|pits| pits.is_power_of_two())
    }
}

impl Merge for EarlyChoices {
    fn merge(&mut self, other: &Self) {
        for (&key, &pits) in &other.0 {
            self.note(key, pits);
        }
    }
}
