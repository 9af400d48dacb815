//! `timing.json`: the measured times, which no other file of a result holds.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::regression::slowdown::Slowdown;
use crate::player::{MoveTime, MoveTimes};
use crate::settings::file_names::TIMING;
use crate::text;

#[derive(Serialize, Deserialize)]
pub struct Timing {
    /// The slowest first. They cover the moves of this command, and not of work that it resumed.
    pub players: Vec<MoveTime>,
    pub slowdown: Option<Slowdown>,
}

impl Timing {
    /// `None` if nobody moved.
    pub fn measured(times: &MoveTimes, slowdown: Option<Slowdown>) -> Option<Self> {
        let players = times.slowest_first();
        (!players.is_empty() || slowdown.is_some()).then_some(Self { players, slowdown })
    }

    /// `None` if the folder has none that can be read.
    pub fn stored_in(folder: &Path) -> Option<Self> {
        let file = text::open(&folder.join(TIMING)).ok()?;
        serde_json::from_reader(file).ok()
    }
}
