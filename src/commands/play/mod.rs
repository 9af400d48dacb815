//! `play`: a person's games against a player, in the terminal.

mod dialogue;
mod event;
mod page;
mod record;
mod session;
mod settings;
mod sitting;
mod words;

use std::rc::Rc;

use self::session::Practice;
use self::settings::PlayCommand;
use crate::error::Result;
use crate::job::headline::plain_text;
use crate::job::{Command, CommandEntry, PageContext, PendingResult, Runtime};
use crate::report::Content;

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read: |reader, _| Ok(Rc::new(PlayCommand::read(reader)?)),
    figures: &[],
};

impl Command for PlayCommand {
    type Summary = Practice;

    fn run(&self, runtime: &Runtime, _pending: &mut PendingResult) -> Result<Practice> {
        session::play(self, runtime)
    }

    fn report(&self, summary: &Practice, context: &PageContext) -> Result<Content> {
        Ok(plain_text(&page::farewell(summary), context))
    }
}
