//! `check`: does this AI plug in, and does it play our game?

mod examination;
mod finishes;
mod flaws;
mod habits;
mod interview;
mod legality;
mod page;
mod probes;
mod puzzles;
mod rules;
mod settings;
mod step;
mod tactics;

use std::rc::Rc;

use self::examination::PlayerCheck;
use self::settings::CheckCommand;
use crate::error::Result;
use crate::job::{Command, CommandEntry, PageContext, PendingResult, Runtime, Status};
use crate::report::Content;

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read: |reader, _| Ok(Rc::new(CheckCommand::read(reader)?)),
    figures: &[],
};

impl Command for CheckCommand {
    type Summary = PlayerCheck;

    fn run(&self, runtime: &Runtime, _pending: &mut PendingResult) -> Result<PlayerCheck> {
        examination::check(self, runtime)
    }

    fn report(&self, summary: &PlayerCheck, context: &PageContext) -> Result<Content> {
        Ok(page::content(summary, context))
    }

    fn status(&self, summary: &PlayerCheck, _has_expectations: bool) -> Status {
        Status::passed_if(summary.passed)
    }
}
