//! `compare`: did the candidate get weaker than the baseline?

mod clock_use;
mod comparison;
mod from_start;
mod judge;
mod page;
mod playing;
mod settings;
mod time_outs;
mod trace;
mod worse_pairs;

use std::rc::Rc;

use serde_json::Value;

use self::comparison::Comparison;
use self::settings::CompareCommand;
use crate::error::Result;
use crate::game::Seat;
use crate::job::headline::checked;
use crate::job::{Command, CommandEntry, PageContext, PendingResult, Runtime, Status};
use crate::report::Content;
use crate::settings::KeptGames;
use crate::store::StoredResult;

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read: |reader, _| Ok(Rc::new(CompareCommand::read(reader)?)),
    figures: &[playing::figures],
};

impl Command for CompareCommand {
    type Summary = Comparison;

    const HAS_VERDICT: bool = true;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<Comparison> {
        playing::play(self, runtime, pending)
    }

    fn report(&self, summary: &Comparison, context: &PageContext) -> Result<Content> {
        let content = checked(page::page(self, summary), context);
        Ok(content.with_markdown().with_figure(page::figure(summary)))
    }

    fn status(&self, summary: &Comparison, _has_expectations: bool) -> Status {
        Status::of(summary.verdict)
    }

    fn figures(&self) -> Value {
        playing::figures()
    }

    fn kept_games(&self) -> Vec<KeptGames> {
        let mut kept = vec![self.games_file()];
        if let Some(opponent) = &self.start_opponent {
            kept.extend(Seat::BOTH.map(|seat| self.start_games(opponent, seat)));
        }
        kept.extend(self.slow_device.map(|device| self.slow_games(device)));
        kept
    }

    fn rebuild(
        &self,
        parts: &[StoredResult],
        runtime: &Runtime,
        pending: &mut PendingResult,
    ) -> Result<Comparison> {
        playing::rebuild(self, &parts[0], runtime, pending)
    }
}
