//! One page for each kind of result, and the parts that pages share.

mod bench;
mod check;
mod checks;
mod compare;
mod diff;
mod export;
mod game;
mod histogram;
mod ladder;
mod notes;
mod rates;
mod review;
mod run;
mod sweep;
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
        Findings::Check(found) => Content::text(check::text(found)),
        Findings::RunDiff(diff) => checked(diff::runs(diff), context),
        Findings::PlayerDiff(task, diff) => checked(diff::players(&task.setup, diff), context),
        Findings::Compare(task, result) => checked(compare::page(task, result), context),
        Findings::Sweep(task, grid) => sweep::content(&task.setup, grid, context),
        Findings::Target(task, tuned) => tune::target_content(task, tuned, context)?,
        Findings::Levels(task, levels) => tune::levels_content(task, levels, context)?,
        Findings::Ladder(task, ladder) => ladder::content(&task.setup, ladder, context),
        Findings::Review(task, review) => checked(review::page(review, task.max_stones), context),
        Findings::Bench(bench) => Content::text(render::terminal(&bench::page(bench))),
    })
}
