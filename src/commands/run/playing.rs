//! Playing many games between two players.

use serde_json::{Value, json};

use super::disk_space::warn_of_large_files;
use super::settings::RunCommand;
use super::tallying::RunTallies;
use crate::arena::OpeningCensus;
use crate::commands::originals::{Origin, stored_origins};
use crate::error::Result;
use crate::game::BySeat;
use crate::job::journal::GameLog;
use crate::job::{Journal, PendingResult, Runtime};
use crate::settings::file_names::{CHECKPOINT, GAMES};
use crate::settings::{EventFormat, EventStyle, KeptGames};
use crate::stats::common_games::GameCensus;
use crate::stats::{Distinct, Summary, Tally};
use crate::store::{Folder, GamesReader, StoredResult, file, write_parquet};

pub fn figures() -> Value {
    let distinct = Distinct::for_games(0).expect("no games need no memory");
    let census = GameCensus::default();
    json!(Summary::new(
        &Tally::default(),
        &distinct,
        &census,
        &BySeat::default(),
        None,
    ))
}

pub fn play(
    command: &RunCommand,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<Summary> {
    let players = command.players.0.each_ref();
    let arena = runtime.plan_arena(&command.setup, players, command.game_count())?;
    runtime.warn_if_noiseless(&command.setup, &players);
    warn_of_large_files(command, runtime.progress());

    let folder = pending.open_for_play(&arena)?;
    let arena = arena.start()?;
    let tallies = Journal::run(&arena, folder, |journal| {
        let kept = command.games_file();
        let mut log = take_up(command, &kept, folder, journal)?;
        log.play(None)?;
        Ok(log.into_observer())
    })?;
    // Its cache and its processes are not needed for the files.
    drop(arena);
    finish(tallies, command, folder, runtime)
}

pub fn rebuild(
    command: &RunCommand,
    parts: &[StoredResult],
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<Summary> {
    let folder = pending.open_for_parts(parts, runtime)?;
    let tallies = Journal::run_with_parts(&runtime.arena(0, None)?, folder, parts, |journal| {
        let kept = command.games_file();
        let log = take_up(command, &kept, folder, journal)?;
        if !log.is_done() {
            parts.iter().try_for_each(require_complete)?;
        }
        Ok(log.into_observer())
    })?;
    finish(tallies, command, folder, runtime)
}

fn require_complete(part: &StoredResult) -> Result<()> {
    let mut games = part.games()?.reader()?;
    games.skip_to(u64::MAX)?;
    games.require_complete()
}

fn take_up<'a>(
    command: &RunCommand,
    kept: &'a KeptGames,
    folder: &Folder,
    journal: &Journal<'a>,
) -> Result<GameLog<'a, RunTallies>> {
    let log = journal.games(kept, "games", RunTallies::open(command, folder)?)?;
    if !log.observer().has_events_of(log.next_game()) {
        return Ok(log);
    }
    // Games that the checkpoint counts have been lost or removed since.
    drop(log);
    file::remove(&folder.path(CHECKPOINT))?;
    take_up(command, kept, folder, journal)
}

fn finish(
    tallies: RunTallies,
    command: &RunCommand,
    folder: &Folder,
    runtime: &Runtime,
) -> Result<Summary> {
    let kept = command.games_file();
    let is_replayed = stored_origins(&folder.path(GAMES), &kept)? == [Origin::Replayed];
    let census = is_replayed.then(|| OpeningCensus::take(&command.setup, command.games.clone()));
    let evidence = census.map(|census| census.evidence(command.game_count(), false));
    let summary = tallies.finish(&kept.players(1), evidence.filter(|it| it.replayed))?;
    let progress = runtime.progress();
    let EventStyle {
        format, dialect, ..
    } = command.events;
    dialect.warn_if_too_long(GAMES, summary.games, progress);
    if let Some(name) = command.events.file_name() {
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
            runtime.pool()?.install(write)?;
        }
    }
    Ok(summary)
}
