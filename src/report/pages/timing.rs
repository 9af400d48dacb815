//! Measured times, which go to the terminal and into no report.

use crate::report::document::{Section, Table};
use crate::settings::Lang::En;
use crate::settings::file_names::TIMING;
use crate::stats::sprt::Verdict;
use crate::study::Timing;
use crate::study::regression::slowdown::Slowdown;
use crate::text::milliseconds;

/// A sweep may have hundreds, and the slowest come first.
const SHOWN_PLAYERS: usize = 8;

pub fn section(timing: &Timing) -> Section {
    let mut table = Table::new(["Player", "Moves", "Median", "99th percentile", "Worst"]);
    for time in timing.players.iter().take(SHOWN_PLAYERS) {
        table.add_row([
            time.player.clone(),
            En.count(time.moves),
            milliseconds(time.median_ms),
            milliseconds(time.p99_ms),
            milliseconds(time.worst_ms),
        ]);
    }
    let mut section = Section::new("Time per move", table);
    section.remark = timing.slowdown.as_ref().map(slowdown);
    section
}

fn slowdown(slowdown: &Slowdown) -> String {
    let Slowdown { ratio, limit, .. } = slowdown;
    let [low, high] = slowdown.ratio_ci99;
    format!(
        "On the same positions, the candidate takes {ratio:.2} times as long as the baseline \
         (99 % interval {low:.2} to {high:.2}), and the limit is {limit}."
    )
}

/// What a report says of a time that did not pass, without a figure that would vary.
pub fn sentence(verdict: Option<Verdict>, candidate: &str, baseline: &str) -> Option<String> {
    match verdict? {
        Verdict::Pass => None,
        Verdict::Fail => Some(format!(
            "{candidate} is too slow: on the same positions it takes longer than max-slowdown \
             allows against {baseline}. {TIMING} has the figures."
        )),
        Verdict::Undecided => Some(format!(
            "The times of {candidate} and {baseline} are too uncertain to judge by \
             max-slowdown; repeat it on a quieter machine."
        )),
    }
}
