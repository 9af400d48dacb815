//! `ladder`: players on one Elo scale.

mod page;
mod playing;
mod settings;

use std::rc::Rc;

use serde_json::Value;

use self::settings::LadderCommand;
use crate::commands::round_robin::Ladder;
use crate::error::Result;
use crate::job::{Command, CommandEntry, PageContext, PendingResult, Runtime, Status};
use crate::report::Content;
use crate::settings::KeptGames;

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read: |reader, _| Ok(Rc::new(LadderCommand::read(reader)?)),
    figures: &[playing::figures],
};

impl Command for LadderCommand {
    type Summary = Ladder;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<Ladder> {
        playing::play(self, runtime, pending)
    }

    fn report(&self, summary: &Ladder, context: &PageContext) -> Result<Content> {
        Ok(page::content(&self.setup, summary, context))
    }

    fn status(&self, summary: &Ladder, _has_expectations: bool) -> Status {
        Status::undecided_if(summary.is_undecided())
    }

    fn figures(&self) -> Value {
        playing::figures()
    }

    fn kept_games(&self) -> Vec<KeptGames> {
        Vec::from_iter(self.keeps_games.then(|| self.games_file()))
    }
}
