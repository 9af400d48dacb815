//! Playing many games between two players.

use serde_json::json;

use super::disk_space::warn_of_large_files;
use super::run_log::RunLog;
use crate::error::Result;
use crate::game::BySeat;
use crate::settings::Task;
use crate::settings::commands::run::RunTask;
use crate::stats::{Distinct, Summary, Tally};
use crate::store::StoredResult;
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::output::Output;

pub const FIGURES: Figures = Figures {
    of: "run",
    applies_to: |task| matches!(task, Task::Run(_)),
    blank: || json!(blank_summary()),
};

fn blank_summary() -> Summary {
    let distinct = Distinct::for_games(0).expect("no games need no memory");
    Summary::new(&Tally::default(), &distinct, &BySeat::default())
}

pub fn play(task: &RunTask, equipment: &Equipment, output: &mut Output) -> Result<Summary> {
    let players = task.players.0.each_ref();
    let arena = equipment.plan_arena(&task.setup, players, task.game_count())?;
    equipment.warn_if_noiseless(&task.setup, &players);
    warn_of_large_files(task, equipment.progress());

    let folder = output.open_for_play(&arena)?;
    let mut log = RunLog::open(task, folder, equipment.progress())?;
    if let Some(finished) = folder.finished_part() {
        let mut games = StoredResult::open(finished)?.games()?.reader()?;
        log.import(&mut games)?;
    }
    log.play(&arena.start()?)?;
    log.finish()
}

/// Joins the games of `parts`, which are in order.
pub fn rebuild(
    task: &RunTask,
    parts: &[StoredResult],
    equipment: &Equipment,
    output: &mut Output,
) -> Result<Summary> {
    let folder = output.open_for_parts(parts)?;
    let mut log = RunLog::open(task, folder, equipment.progress())?;
    for part in parts {
        let mut games = part.games()?.reader()?;
        log.import(&mut games)?;
        games.require_complete()?;
    }
    log.finish()
}
