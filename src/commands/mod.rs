//! One folder for each command, and beside them what several share.

mod advice;
mod audit;
mod bench;
mod check;
mod compare;
mod diff;
mod fit;
mod gate;
mod hint;
mod ladder;
mod merge;
mod openings;
mod play;
mod replay;
mod review;
mod run;
mod snapshot;
mod sweep;
mod tune;

mod analysis;
mod browser_cost;
mod choices;
mod exact_values;
mod export;
mod fixed_positions;
mod game_source;
mod habits;
mod level_audit;
pub mod move_advice;
mod originals;
mod round_robin;
mod slowdown;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use crate::job::{CommandEntry, Registry};

/// In the order of `--help`.
const ENTRIES: &[CommandEntry] = &[
    run::COMMAND,
    replay::COMMAND,
    hint::COMMAND,
    play::COMMAND,
    review::COMMAND,
    advice::COMMAND,
    openings::COMMAND,
    check::COMMAND,
    snapshot::COMMAND,
    diff::COMMAND,
    compare::COMMAND,
    gate::COMMAND,
    sweep::COMMAND,
    fit::COMMAND,
    tune::COMMAND,
    ladder::COMMAND,
    audit::COMMAND,
    merge::COMMAND,
    bench::COMMAND,
];

pub static COMMANDS: LazyLock<Registry> = LazyLock::new(|| Registry::new(ENTRIES));
