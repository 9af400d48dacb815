//! `timing.json`: the measured times, which no other file of a result holds.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::player::{MoveTime, MoveTimes};
use crate::report::{Section, Table};
use crate::settings::Lang::En;
use crate::settings::file_names::TIMING;
use crate::stats::sprt::Verdict;
use crate::text::{self, milliseconds};

/// A sweep may have hundreds, and the slowest come first.
const SHOWN_PLAYERS: usize = 8;

/// The candidate's time over the baseline's.
#[derive(Clone, Serialize, Deserialize)]
pub struct Slowdown {
    pub verdict: Verdict,
    pub limit: f64,
    pub ratio: f64,
    pub ratio_ci99: [f64; 2],
    pub rounds: usize,
}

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

    pub fn section(&self) -> Section {
        let mut table = Table::new(["Player", "Moves", "Median", "99th percentile", "Worst"]);
        for time in self.players.iter().take(SHOWN_PLAYERS) {
            table.add_row([
                time.player.clone(),
                En.count(time.moves),
                milliseconds(time.median_ms),
                milliseconds(time.p99_ms),
                milliseconds(time.worst_ms),
            ]);
        }
        let mut section = Section::new("Time per move", table);
        section.remark = self.slowdown.as_ref().map(slowdown);
        section
    }
}

fn slowdown(slowdown: &Slowdown) -> String {
    let Slowdown { ratio, limit, .. } = slowdown;
    let [low, high] = slowdown.ratio_ci99;
    format!(
        "On the same positions, the candidate takes {ratio:.2} times as long as the baseline \
         (99 % interval {low:.2} to {high:.2}), and the limit is {limit}."
    )
}
