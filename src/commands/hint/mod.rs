//! `hint`: what would a player do here, and why?

mod file;
mod page;
mod position;
mod settings;

use self::file::Hints;
use self::position::PositionValue;
use self::settings::{HintCommand, HintFileCommand, ValueCommand};
use crate::commands::move_advice::Hint;
use crate::error::Result;
use crate::job::headline::{checked, plain_text};
use crate::job::{Command, CommandEntry, PageContext, PendingResult, Runtime};
use crate::report::Content;

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read: settings::read,
    figures: &[],
};

impl Command for HintCommand {
    type Summary = Hint;

    fn run(&self, runtime: &Runtime, _pending: &mut PendingResult) -> Result<Hint> {
        position::advise(self, runtime)
    }

    fn report(&self, summary: &Hint, context: &PageContext) -> Result<Content> {
        Ok(checked(page::page(summary, self.setup.rules), context))
    }

    fn stores_result(&self) -> bool {
        false
    }
}

impl Command for ValueCommand {
    type Summary = PositionValue;

    fn run(&self, runtime: &Runtime, _pending: &mut PendingResult) -> Result<PositionValue> {
        position::solve(&self.0, runtime)
    }

    fn report(&self, summary: &PositionValue, context: &PageContext) -> Result<Content> {
        let text = page::position_value(summary, self.0.rules);
        Ok(plain_text(&text, context))
    }

    fn stores_result(&self) -> bool {
        false
    }
}

impl Command for HintFileCommand {
    type Summary = Hints;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<Hints> {
        file::advise(self, runtime, pending)
    }

    fn report(&self, summary: &Hints, context: &PageContext) -> Result<Content> {
        Ok(file::page::content(self, summary, context))
    }
}
