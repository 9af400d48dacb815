//! `fit`: a player that plays like a person, from that person's games.

mod fitting;
mod history;
mod models;
mod own_games;
mod page;
mod people;
mod prediction;
mod sample;
mod settings;
mod strength;

use std::rc::Rc;

use serde_json::Value;

use self::fitting::Fit;
use self::settings::FitCommand;
use crate::error::Result;
use crate::job::{Command, CommandEntry, PageContext, PendingResult, Runtime, Status};
use crate::report::Content;

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read: |reader, _| Ok(Rc::new(FitCommand::read(reader)?)),
    figures: &[fitting::figures],
};

impl Command for FitCommand {
    type Summary = Fit;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<Fit> {
        fitting::fit(self, runtime, pending)
    }

    fn report(&self, summary: &Fit, context: &PageContext) -> Result<Content> {
        page::content(summary, context)
    }

    fn status(&self, summary: &Fit, _has_expectations: bool) -> Status {
        summary.status()
    }

    fn figures(&self) -> Value {
        fitting::figures()
    }
}
