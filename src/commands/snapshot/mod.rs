//! `snapshot`: a player's moves on fixed positions, as a baseline that needs none of its code.

mod asking;
mod page;
mod settings;
mod taking;

use std::rc::Rc;

use self::settings::SnapshotCommand;
use self::taking::TakenSnapshot;
use crate::error::Result;
use crate::job::headline::plain_text;
use crate::job::{Command, CommandEntry, PageContext, PendingResult, Runtime};
use crate::report::Content;

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read: |reader, _| Ok(Rc::new(SnapshotCommand::read(reader)?)),
    figures: &[],
};

impl Command for SnapshotCommand {
    type Summary = TakenSnapshot;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<TakenSnapshot> {
        taking::take(self, runtime, pending)
    }

    fn report(&self, summary: &TakenSnapshot, context: &PageContext) -> Result<Content> {
        Ok(plain_text(&page::text(summary), context))
    }
}
