//! `openings`: how good is each line of the first turns?

mod exploring;
mod page;
mod practice;
mod settings;
mod tree;

use std::rc::Rc;

use serde_json::Value;

use self::exploring::Openings;
use self::settings::OpeningsCommand;
use crate::error::Result;
use crate::job::{Command, CommandEntry, PageContext, PendingResult, Runtime};
use crate::report::Content;

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read: |reader, _| Ok(Rc::new(OpeningsCommand::read(reader)?)),
    figures: &[exploring::figures],
};

impl Command for OpeningsCommand {
    type Summary = Openings;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<Openings> {
        exploring::explore(self, runtime, pending)
    }

    fn report(&self, summary: &Openings, context: &PageContext) -> Result<Content> {
        Ok(page::content(self, summary, context))
    }

    fn figures(&self) -> Value {
        exploring::figures()
    }
}
