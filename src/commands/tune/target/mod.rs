//! Finding the settings that give a player a wanted score.

mod confirming;
pub mod page;
mod result;
mod rote_limit;
mod search;

use self::confirming::search_and_confirm;
pub use self::result::{Tuned, figures};
use super::audits::TunedAudit;
use super::settings::TargetCommand;
use crate::error::Result;
use crate::job::{Journal, MANY_GAMES, PendingResult, Runtime};

pub fn tune(
    command: &TargetCommand,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<Tuned> {
    let corners = command.space.corners()?;
    let players = corners.iter().chain([&command.opponent]);
    let arena = runtime.plan_arena(&command.setup, players, MANY_GAMES)?;
    if !command.varies_noise {
        runtime.warn_if_noiseless(&command.setup, &[&command.player, &command.opponent]);
    }
    let folder = pending.open_for_play(&arena)?;
    Journal::run(&arena.start()?, folder, |journal| {
        let mut tuned = match command.max_rote {
            Some(max_rote) => rote_limit::tune(command, max_rote, journal)?,
            None => tune_and_audit(command, journal)?,
        };
        tuned.reproducible = journal.reproducible;
        Ok(tuned)
    })
}

fn tune_and_audit(command: &TargetCommand, journal: &mut Journal) -> Result<Tuned> {
    let mut tuned = search_and_confirm(command, journal)?;
    let players = [&command.player, &tuned.players[0]];
    let effort = (command.rote_limits, tuned.games);
    tuned.audits = TunedAudit::before_and_after(journal, &command.setup, players, effort)?;
    Ok(tuned)
}
