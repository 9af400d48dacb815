//! `run`: what happens in many games between two players?

mod disk_space;
mod page;
mod playing;
mod settings;
mod tallying;

use std::rc::Rc;

use serde_json::Value;

use self::settings::RunCommand;
use crate::error::Result;
use crate::job::{Command, CommandEntry, PageContext, PendingResult, Runtime};
use crate::report::Content;
use crate::settings::KeptGames;
use crate::stats::Summary;
use crate::store::StoredResult;

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read: |reader, _| Ok(Rc::new(RunCommand::read(reader)?)),
    figures: &[playing::figures],
};

impl Command for RunCommand {
    type Summary = Summary;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<Summary> {
        playing::play(self, runtime, pending)
    }

    fn report(&self, summary: &Summary, context: &PageContext) -> Result<Content> {
        Ok(page::content(self, summary, context))
    }

    fn figures(&self) -> Value {
        playing::figures()
    }

    fn kept_games(&self) -> Vec<KeptGames> {
        vec![self.games_file()]
    }

    fn rebuild(
        &self,
        parts: &[StoredResult],
        runtime: &Runtime,
        pending: &mut PendingResult,
    ) -> Result<Summary> {
        playing::rebuild(self, parts, runtime, pending)
    }
}
