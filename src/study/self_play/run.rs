//! Playing many games between two players.

use serde_json::json;

use super::disk_space::warn_of_large_files;
use super::run_log::RunLog;
use crate::error::Result;
use crate::game::BySeat;
use crate::settings::commands::run::RunTask;
use crate::settings::file_names::GAMES;
use crate::settings::{EventFormat, EventStyle, Task};
use crate::stats::common_games::GameCensus;
use crate::stats::{Distinct, OpeningCensus, Summary, Tally};
use crate::store::{Folder, GamesReader, StoredResult, write_parquet};
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::originals::{Origin, stored_origins};
use crate::study::output::Output;

pub const FIGURES: Figures = Figures {
    applies_to: |task| matches!(task, Task::Run(_)),
    blank: || json!(blank_summary()),
};

fn blank_summary() -> Summary {
    let distinct = Distinct::for_games(0).expect("no games need no memory");
    let census = GameCensus::default();
    Summary::new(
        &Tally::default(),
        &distinct,
        &census,
        &BySeat::default(),
        None,
    )
}

pub fn play(task: &RunTask, equipment: &Equipment, output: &mut Output) -> Result<Summary> {
    let players = task.players.0.each_ref();
    let arena = equipment.plan_arena(&task.setup, players, task.game_count())?;
    equipment.warn_if_noiseless(&task.setup, &players);
    warn_of_large_files(task, equipment.progress());

    let folder = output.open_for_play(&arena)?;
    let arena = arena.start()?;
    let mut log = RunLog::open(task, folder, equipment.progress())?;
    if let Some(finished) = folder.finished_part() {
        let mut games = StoredResult::open(finished)?.games()?.reader()?;
        log.import(&mut games)?;
    }
    log.play(&arena)?;
    // Its cache and its processes are not needed for the files.
    drop(arena);
    finish(log, task, folder, equipment)
}

/// Joins the games of `parts`, which are in order.
pub fn rebuild(
    task: &RunTask,
    parts: &[StoredResult],
    equipment: &Equipment,
    output: &mut Output,
) -> Result<Summary> {
    let folder = output.open_for_parts(parts, equipment)?;
    let mut log = RunLog::open(task, folder, equipment.progress())?;
    for part in parts {
        let mut games = part.games()?.reader()?;
        log.import(&mut games)?;
        games.require_complete()?;
    }
    finish(log, task, folder, equipment)
}

fn finish(log: RunLog, task: &RunTask, folder: &Folder, equipment: &Equipment) -> Result<Summary> {
    let kept = task.kept_games();
    let is_replayed = stored_origins(&folder.path(GAMES), &kept)? == [Origin::Replayed];
    let census = is_replayed.then(|| OpeningCensus::take(&task.setup, task.games.clone()));
    let evidence = census.map(|census| census.evidence(task.game_count(), false));
    let summary = log.finish(evidence.filter(|evidence| evidence.replayed))?;
    let progress = equipment.progress();
    let EventStyle {
        format, dialect, ..
    } = task.events;
    dialect.warn_if_too_long(GAMES, summary.games, progress);
    if let Some(name) = task.events.file_name() {
        if format == EventFormat::Csv {
            dialect.warn_if_too_long(&name, summary.moves, progress);
        }
        // Such a file cannot be continued, so it is made from the finished games.
        if format == EventFormat::Parquet {
            let games = GamesReader::open(&folder.path(GAMES), &kept)?;
            let players = kept.players(1);
            let path = folder.path(&name);
            progress.begin("games", 0, summary.games);
            progress.status(&format!("writing {name}"));
            let write = || write_parquet(&path, games, &players, progress);
            equipment.pool()?.install(write)?;
        }
    }
    Ok(summary)
}
