//! One page for each kind of result, and the parts that pages share.

mod bench;
mod check;
mod checks;
mod compare;
mod costs;
mod diff;
mod evidence;
mod export;
mod fit;
mod game;
pub mod gate;
mod habits;
mod histogram;
mod ladder;
mod maximise;
mod notes;
pub mod practice;
mod rates;
mod review;
mod run;
mod skipped_rows;
mod snapshot;
mod sweep;
pub mod timing;
mod tune;

use self::checks::checked;
use super::content::{Content, Context};
use super::render;
use crate::error::Result;
use crate::study::Findings;

pub fn content(findings: &Findings, context: &Context) -> Result<Content> {
    Ok(match findings {
        Findings::Run(task, summary) => run::content(task, summary, context),
        Findings::Replay(replay) => Content::text(game::replay(replay)),
        Findings::Hint(hint) => Content::text(render::terminal(&game::hint(hint))),
        Findings::PositionValue(value) => Content::text(game::position_value(value)),
        Findings::Practice(found) => Content::text(practice::farewell(found)),
        Findings::Check(found) => check::content(found),
        Findings::Snapshot(taken) => Content::text(snapshot::text(taken)),
        Findings::Gate(found) => gate::content(found),
        Findings::RunDiff(diff) => checked(diff::runs(diff), context).with_markdown(),
        Findings::PlayerDiff(setup, diff) => {
            checked(diff::players(setup.as_ref(), diff), context).with_markdown()
        }
        Findings::Compare(task, result) => {
            checked(compare::page(task, result), context).with_markdown()
        }
        Findings::Sweep(task, grid) => sweep::content(&task.setup, grid, context),
        Findings::Fit(found) => fit::content(found, context)?,
        Findings::Target(task, tuned) => tune::target_content(task, tuned, context)?,
        Findings::Levels(task, levels) => tune::levels_content(task, levels, context)?,
        Findings::Maximised(task, found) => maximise::content(task, found, context)?,
        Findings::Ladder(task, ladder) => ladder::content(&task.setup, ladder, context),
        Findings::Review(task, review) => checked(review::page(review, task.max_stones), context),
        Findings::Bench(bench) => Content::text(render::terminal(&bench::page(bench))),
    })
}
