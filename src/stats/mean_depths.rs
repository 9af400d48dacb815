//! How deep a player searched on average, in each phase of the game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::merge_fields;
use crate::game::Phase;
use crate::player::Record;

/// It leaves out a phase in which no search told its depth.
pub type MeanDepths = BTreeMap<Phase, f64>;

/// Of one game, by phase. No game has moves enough to overflow it.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameDepths {
    searches: [u16; Phase::ALL.len()],
    plies: [u32; Phase::ALL.len()],
}

impl GameDepths {
    /// South's, then North's.
    pub fn of(record: &Record) -> [Self; 2] {
        let mut by_seat = [Self::default(); 2];
        for (position, depth) in record.searches() {
            let depths = &mut by_seat[position.turn() as usize];
            let phase = Phase::of(position) as usize;
            depths.searches[phase] += 1;
            depths.plies[phase] += u32::from(depth);
        }
        by_seat
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct DepthTally {
    searches: [u64; Phase::ALL.len()],
    plies: [u64; Phase::ALL.len()],
}

merge_fields!(DepthTally: searches, plies);

impl DepthTally {
    pub fn add(&mut self, game: GameDepths) {
        for phase in 0..Phase::ALL.len() {
            self.searches[phase] += u64::from(game.searches[phase]);
            self.plies[phase] += u64::from(game.plies[phase]);
        }
    }

    pub fn are_empty(tallies: &[Self; 2]) -> bool {
        *tallies == [Self::default(); 2]
    }

    pub fn means(&self) -> MeanDepths {
        let mean = |phase: Phase| {
            let searches = self.searches[phase as usize];
            (searches > 0).then(|| (phase, self.plies[phase as usize] as f64 / searches as f64))
        };
        Phase::ALL.into_iter().filter_map(mean).collect()
    }
}
