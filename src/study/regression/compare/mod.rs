//! Did the candidate get weaker than the baseline?

mod comparison;
mod judge;
mod match_log;
mod outlook;

use serde_json::json;

pub use self::comparison::Comparison;
use self::match_log::MatchLog;
use crate::error::{Result, require};
use crate::settings::Task;
use crate::settings::commands::compare::CompareTask;
use crate::stats::sprt::Hypotheses;
use crate::store::StoredResult;
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::output::Output;

/// Most matches end long before their limit, so their cache need not be larger than for this.
const USUAL_GAMES: u64 = 20_000;

pub const FIGURES: Figures = Figures {
    of: "compare",
    applies_to: |task| matches!(task, Task::Compare(_)),
    blank: || {
        json!(Comparison {
            tests: vec![Hypotheses::default()],
            ..Comparison::default()
        })
    },
};

pub fn play(task: &CompareTask, equipment: &Equipment, output: &mut Output) -> Result<Comparison> {
    let mut likely_games = 2 * task.max_pairs;
    if !task.fixed {
        likely_games = likely_games.min(USUAL_GAMES);
    }
    let arena = equipment.plan_arena(&task.setup, task.players(), likely_games)?;
    equipment.warn_if_noiseless(&task.setup, &task.players());

    let dialect = output.destination.dialect;
    let folder = output.open_for_play(&arena)?;
    let mut log = MatchLog::open(task, folder, dialect, equipment.progress())?;
    if let Some(finished) = folder.finished_part() {
        let mut games = StoredResult::open(finished)?.games()?.reader()?;
        log.import(&mut games)?;
    }
    log.play(&arena.start()?)?;
    Ok(log.finish())
}

pub fn rebuild(
    task: &CompareTask,
    stored: &StoredResult,
    equipment: &Equipment,
    output: &mut Output,
) -> Result<Comparison> {
    let mut games = stored.games()?.reader()?;
    let dialect = output.destination.dialect;
    let folder = output.open()?;
    let mut log = MatchLog::open(task, folder, dialect, equipment.progress())?;
    log.import(&mut games)?;
    require!(
        log.is_done(),
        "the match in {} is unfinished; finish it with --resume",
        stored.path.display()
    );
    Ok(log.finish())
}
