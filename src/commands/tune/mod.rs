//! `tune`: the settings for a wanted score, for evenly spaced levels, or for most strength.

mod audits;
mod levels;
mod maximise;
mod root_finding;
mod settings;
mod target;

use serde_json::Value;

use self::levels::Levels;
use self::maximise::Maximised;
use self::maximise::settings::MaximiseCommand;
use self::settings::{LevelsCommand, TargetCommand};
use self::target::Tuned;
use crate::error::Result;
use crate::job::{Command, CommandEntry, PageContext, PendingResult, Runtime, Status};
use crate::report::Content;

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read: settings::read,
    figures: &[target::figures, levels::figures, maximise::figures],
};

impl Command for TargetCommand {
    type Summary = Tuned;

    const HAS_VERDICT: bool = true;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<Tuned> {
        target::tune(self, runtime, pending)
    }

    fn report(&self, summary: &Tuned, context: &PageContext) -> Result<Content> {
        target::page::content(self, summary, context)
    }

    fn status(&self, summary: &Tuned, _has_expectations: bool) -> Status {
        summary.outcome.status()
    }

    fn figures(&self) -> Value {
        target::figures()
    }
}

impl Command for LevelsCommand {
    type Summary = Levels;

    const HAS_VERDICT: bool = true;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<Levels> {
        levels::design(self, runtime, pending)
    }

    fn report(&self, summary: &Levels, context: &PageContext) -> Result<Content> {
        levels::page::content(self, summary, context)
    }

    fn status(&self, summary: &Levels, _has_expectations: bool) -> Status {
        if summary.undecided {
            return Status::Undecided;
        }
        Status::passed_if(summary.success)
    }

    fn figures(&self) -> Value {
        levels::figures()
    }
}

impl Command for MaximiseCommand {
    type Summary = Maximised;

    const HAS_VERDICT: bool = true;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<Maximised> {
        maximise::maximise(self, runtime, pending)
    }

    fn report(&self, summary: &Maximised, context: &PageContext) -> Result<Content> {
        maximise::page::content(self, summary, context)
    }

    fn status(&self, summary: &Maximised, _has_expectations: bool) -> Status {
        summary.status()
    }

    fn figures(&self) -> Value {
        maximise::figures()
    }
}
