//! `advice`: do the strategy page's rules of thumb hold against exact values?

mod claims;
mod finding;
mod game_trial;
mod judging;
mod move_trial;
mod observations;
mod page;
mod puzzles;
mod settings;
mod solved_game;
mod trials;

use std::rc::Rc;

use serde_json::Value;

use self::judging::Advice;
use self::settings::AdviceCommand;
use crate::error::Result;
use crate::job::{Command, CommandEntry, PageContext, PendingResult, Runtime};
use crate::report::Content;

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read: |reader, _| Ok(Rc::new(AdviceCommand::read(reader)?)),
    figures: &[judging::figures],
};

impl Command for AdviceCommand {
    type Summary = Advice;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<Advice> {
        judging::test(self, runtime, pending)
    }

    fn report(&self, summary: &Advice, context: &PageContext) -> Result<Content> {
        Ok(page::content(self, summary, context))
    }

    fn figures(&self) -> Value {
        judging::figures()
    }
}
