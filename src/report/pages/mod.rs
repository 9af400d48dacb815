//! One page for each kind of result, and the parts that pages share.

mod advice;
mod bench;
mod check;
mod checks;
mod compare;
mod costs;
mod diff;
mod evidence;
mod export;
mod fit;
pub mod gate;
mod habits;
mod hint;
mod hint_file;
mod histogram;
mod ladder;
mod maximise;
mod moves;
mod notes;
mod openings;
pub mod practice;
mod rates;
mod replay;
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
use crate::settings::Lang::En;
use crate::study::Findings;

pub fn content(findings: &Findings, context: &Context) -> Result<Content> {
    // Bare text has no headline, so the rules follow it.
    let bare =
        |text: String| Content::text(notes::with_rules(text.trim_end(), context.rules, En) + "\n");
    Ok(match findings {
        Findings::Run(task, summary) => run::content(task, summary, context),
        Findings::Replay(lang, found) => replay::content(found, *lang, context),
        Findings::Hint(found) => checked(hint::page(found), context),
        Findings::Hints(task, hints) => hint_file::content(task, hints, context),
        Findings::PositionValue(value) => bare(hint::position_value(value)),
        Findings::Practice(found) => bare(practice::farewell(found)),
        Findings::Check(found) => check::content(found, context),
        Findings::Snapshot(taken) => bare(snapshot::text(taken)),
        Findings::Gate(found) => gate::content(found, context),
        Findings::RunDiff(diff) => checked(diff::runs(diff), context).with_markdown(),
        Findings::PlayerDiff(setup, diff) => {
            checked(diff::players(setup.as_ref(), diff), context).with_markdown()
        }
        Findings::Compare(task, result) => {
            checked(compare::page(task, result), context).with_markdown()
        }
        Findings::Sweep(setup, grid) => sweep::content(setup, grid, context),
        Findings::Fit(found) => fit::content(found, context)?,
        Findings::Target(task, tuned) => tune::target_content(task, tuned, context)?,
        Findings::Levels(task, levels) => tune::levels_content(task, levels, context)?,
        Findings::Maximised(task, found) => maximise::content(task, found, context)?,
        Findings::Ladder(task, ladder) => ladder::content(&task.setup, ladder, context),
        Findings::Review(task, review) => {
            checked(review::page(task, review), context).with_markdown()
        }
        Findings::Advice(task, found) => advice::content(task, found, context),
        Findings::Openings(task, found) => openings::content(task, found, context),
        Findings::Bench(bench) => Content::text(render::terminal(&bench::page(bench))),
    })
}
