//! A level's audit, with the perfect value beside its seats.

use serde::Serialize;
use serde_json::{Value, json};

use super::settings::AuditCommand;
use crate::commands::exact_values::start_margin;
use crate::commands::level_audit::LevelAudit;
use crate::error::Result;
use crate::job::{Journal, MANY_GAMES, PendingResult, Runtime};

use crate::game::MAX_STONES;

pub fn figures() -> Value {
    json!(Audit {
        level: LevelAudit::blank(),
        ..Audit::default()
    })
}

#[derive(Default, Serialize)]
pub struct Audit {
    #[serde(flatten)]
    pub level: LevelAudit,
    pub reproducible: bool,
}

pub fn audit(
    command: &AuditCommand,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<Audit> {
    let AuditCommand {
        setup,
        player,
        effort,
    } = command;
    let arena = runtime.plan_arena(setup, [player], MANY_GAMES)?;
    let folder = pending.open_for_play(&arena)?;
    let mut audit = Journal::run(&arena.start()?, folder, |journal| {
        Ok(Audit {
            level: LevelAudit::take(journal, setup, player, *effort)?,
            reproducible: journal.reproducible,
        })
    })?;
    audit.level.seats.perfect_margin = start_margin(setup.rules, MAX_STONES, runtime)?;
    Ok(audit)
}
