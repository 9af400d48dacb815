//! `replay`: one game, board by board.

mod finding;
mod page;
mod settings;

use std::rc::Rc;

use self::finding::Replay;
use self::settings::ReplayCommand;
use crate::error::Result;
use crate::job::{Command, CommandEntry, PageContext, PendingResult, Runtime};
use crate::report::Content;

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read: |reader, _| Ok(Rc::new(ReplayCommand::read(reader)?)),
    figures: &[],
};

impl Command for ReplayCommand {
    type Summary = Replay;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<Replay> {
        finding::find(self, runtime, pending)
    }

    fn report(&self, summary: &Replay, context: &PageContext) -> Result<Content> {
        Ok(page::content(summary, self.lang, context))
    }
}
