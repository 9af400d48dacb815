//! `review`: every move graded against perfect play.

mod answers;
mod examples;
mod grading;
mod kinds;
mod marks;
mod mistakes;
mod page;
mod reviewer;
pub mod settings;
mod summary;

use std::rc::Rc;

use serde_json::Value;

use self::settings::ReviewCommand;
use self::summary::Review;
use crate::error::Result;
use crate::job::headline::checked;
use crate::job::{Command, CommandEntry, PageContext, PendingResult, Runtime};
use crate::report::Content;

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read: |reader, _| Ok(Rc::new(ReviewCommand::read(reader)?)),
    figures: &[grading::figures],
};

impl Command for ReviewCommand {
    type Summary = Review;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<Review> {
        grading::review(self, runtime, pending)
    }

    fn report(&self, summary: &Review, context: &PageContext) -> Result<Content> {
        Ok(checked(page::page(self, summary), context).with_markdown())
    }

    fn figures(&self) -> Value {
        grading::figures()
    }
}
