//! `sweep`: how does a score change over a grid of player keys?

mod grid;
mod page;
mod rule_axis;
mod settings;

use std::rc::Rc;

use serde_json::{Value, json};

use self::grid::Grid;
use self::settings::SweepCommand;
use crate::error::Result;
use crate::job::{Command, CommandEntry, PageContext, PendingResult, Runtime, Status};
use crate::report::Content;
use crate::stats::Shortfall;
use crate::store::StoredResult;
use crate::store::long_list::LongList;

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read: |reader, _| Ok(Rc::new(SweepCommand::read(reader)?)),
    figures: &[grid::figures],
};

impl Command for SweepCommand {
    type Summary = Grid;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<Grid> {
        grid::play(self, runtime, pending)
    }

    fn report(&self, summary: &Grid, context: &PageContext) -> Result<Content> {
        Ok(page::content(&self.setup, summary, context))
    }

    fn status(&self, summary: &Grid, has_expectations: bool) -> Status {
        // A sweep claims nothing, and from the start position it often has cells without noise.
        Status::undecided_if(match summary.shortfall() {
            Some(Shortfall::NoChoices) => true,
            Some(Shortfall::FewOpenings) => has_expectations,
            None => false,
        })
    }

    fn figures(&self) -> Value {
        match self.opponent {
            Some(_) => grid::figures(),
            None => grid::self_play_figures(),
        }
    }

    fn long_list(summary: &Grid) -> Option<LongList> {
        let cells = summary.cells.clone();
        Some(LongList {
            key: "cells",
            length: cells.len(),
            entry: Box::new(move |index| json!(cells[index])),
        })
    }

    fn rebuild(
        &self,
        parts: &[StoredResult],
        runtime: &Runtime,
        pending: &mut PendingResult,
    ) -> Result<Grid> {
        grid::rebuild(self, parts, runtime, pending)
    }
}
