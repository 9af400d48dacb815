//! `diff`: did behaviour change between two runs, two players, or a snapshot and a player?

mod change;
mod notes;
mod players;
mod runs;
mod settings;

use std::rc::Rc;

use serde_json::Value;

use self::players::result::PlayerDiff;
use self::runs::RunDiff;
use self::settings::{Operands, PlayerDiffCommand, RunDiffCommand, SnapshotDiffCommand};
use crate::error::Result;
use crate::job::headline::checked;
use crate::job::{
    AnyCommand, Command, CommandEntry, JobReader, PageContext, PendingResult, Runtime, Status,
};
use crate::report::Content;
use crate::settings::Lang::En;
use crate::settings::Reader;

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read,
    figures: &[runs::figures, players::figures],
};

fn read(reader: &mut Reader, _: &JobReader) -> Result<Rc<dyn AnyCommand>> {
    Ok(match Operands::of(reader)? {
        Operands::Folders => Rc::new(RunDiffCommand::read(reader)?),
        Operands::Players => Rc::new(PlayerDiffCommand::read(reader)?),
        Operands::Snapshot(file) => Rc::new(SnapshotDiffCommand::read(reader, file)?),
    })
}

impl Command for RunDiffCommand {
    type Summary = RunDiff;

    const HAS_VERDICT: bool = true;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<RunDiff> {
        runs::diff(&self.folders, runtime, pending)
    }

    fn report(&self, summary: &RunDiff, context: &PageContext) -> Result<Content> {
        let content = checked(runs::page::page(summary), context).with_markdown();
        let differing = En.games(summary.differing_games);
        Ok(content.with_figure(format!("{differing} with other moves")))
    }

    fn status(&self, summary: &RunDiff, _has_expectations: bool) -> Status {
        summary.verdict.status()
    }

    fn figures(&self) -> Value {
        runs::figures()
    }
}

impl Command for PlayerDiffCommand {
    type Summary = PlayerDiff;

    const HAS_VERDICT: bool = true;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<PlayerDiff> {
        players::diff(self, runtime, pending)
    }

    fn report(&self, summary: &PlayerDiff, context: &PageContext) -> Result<Content> {
        let page = players::page::page(Some(&self.setup), summary);
        let content = checked(page, context).with_markdown();
        Ok(content.with_figure(players::page::figure(summary)))
    }

    fn status(&self, summary: &PlayerDiff, _has_expectations: bool) -> Status {
        summary.status()
    }

    fn figures(&self) -> Value {
        players::figures()
    }
}

impl Command for SnapshotDiffCommand {
    type Summary = PlayerDiff;

    const HAS_VERDICT: bool = true;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<PlayerDiff> {
        players::against_snapshot(self, runtime, pending)
    }

    fn report(&self, summary: &PlayerDiff, context: &PageContext) -> Result<Content> {
        let content = checked(players::page::page(None, summary), context).with_markdown();
        Ok(content.with_figure(players::page::figure(summary)))
    }

    fn status(&self, summary: &PlayerDiff, _has_expectations: bool) -> Status {
        summary.status()
    }

    fn figures(&self) -> Value {
        players::figures()
    }
}
