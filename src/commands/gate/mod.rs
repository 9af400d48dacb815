//! `gate`: several checks with one verdict.

mod check_table;
mod junit;
mod levels;
mod page;
mod running;
mod settings;

use std::rc::Rc;

use self::running::Gate;
use self::settings::GateCommand;
use crate::error::Result;
use crate::job::{Command, CommandEntry, PageContext, PendingResult, Runtime, Status};
use crate::report::Content;

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read: |reader, jobs| Ok(Rc::new(GateCommand::read(reader, jobs)?)),
    figures: &[],
};

impl Command for GateCommand {
    type Summary = Gate;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<Gate> {
        running::run(self, &runtime.user, pending)
    }

    fn report(&self, summary: &Gate, context: &PageContext) -> Result<Content> {
        Ok(page::content(summary, context))
    }

    fn status(&self, summary: &Gate, _has_expectations: bool) -> Status {
        summary.verdict
    }
}
