//! `bench`: how fast is this machine, and has any move changed?

mod page;
mod settings;
mod workloads;

use std::rc::Rc;

use self::settings::BenchCommand;
use self::workloads::Bench;
use crate::error::Result;
use crate::job::{Command, CommandEntry, PageContext, PendingResult, Runtime};
use crate::report::{Content, render};

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read: |reader, _| Ok(Rc::new(BenchCommand::read(reader)?)),
    figures: &[],
};

impl Command for BenchCommand {
    type Summary = Bench;

    fn run(&self, runtime: &Runtime, _pending: &mut PendingResult) -> Result<Bench> {
        workloads::measure(self, runtime)
    }

    fn report(&self, summary: &Bench, _context: &PageContext) -> Result<Content> {
        Ok(Content::text(render::terminal(&page::page(summary))))
    }
}
