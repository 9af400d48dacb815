//! Do two players choose the same moves, given the same positions and draws? The first may be
//! known only by its snapshot.

mod examiner;
mod example;
mod result;
mod tally;

use std::collections::HashSet;

use serde_json::json;

use self::examiner::Examiner;
pub use self::example::{Example, Place};
pub use self::result::PlayerDiff;
use self::tally::DisagreementTally;
use super::change::SideSummary;
use super::{choices, slowdown, snapshot};
use crate::arena::{Arena, Worker};
use crate::error::{Result, require};
use crate::game::Position;
use crate::player::Player;
use crate::settings::Task;
use crate::settings::commands::compare::USUAL_START_OPPONENT;
use crate::settings::commands::diff::{DiffTask, PlayerDiffTask, SnapshotDiffTask};
use crate::stats::{OpeningCensus, WatchedOpenings, has_noise};
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::output::Output;
use crate::study::sample::Question;
use crate::text::grouped;

pub const FIGURES: Figures = Figures {
    of: "diff of players",
    applies_to: |task| {
        matches!(
            task,
            Task::Diff(DiffTask::Players(_) | DiffTask::Snapshot(_))
        )
    },
    blank: || json!(PlayerDiff::default()),
};

pub fn diff(
    task: &PlayerDiffTask,
    equipment: &Equipment,
    output: &mut Output,
) -> Result<PlayerDiff> {
    let setup = &task.setup;
    let players = task.players.each_ref();
    // Both players choose in every position, which fills the cache like twice the games.
    let arena = equipment.plan_arena(setup, players, 2 * task.games)?;
    output.open_for_play(&arena)?;
    let arena = arena.start()?;
    let [baseline, candidate] = players;
    let measure = |limit| slowdown::measure([candidate, baseline], limit, setup, &arena);
    let slowdown = task.max_slowdown.map(measure).transpose()?;

    let opponent: Player = USUAL_START_OPPONENT.parse()?;
    let watched = WatchedOpenings::new(setup, players);
    let tally = tally_all(&arena, "games", task.games, |worker, index| {
        let number = index + 1;
        let mut examiner = Examiner::new(worker, setup, players.map(Some));
        examiner
            .examine_game(number, &opponent, &watched)
            .map_err(|error| error.at(format!("game {number}")))?;
        Ok(examiner.finish())
    })?;

    let has_noise = has_noise(players, &tally.games);
    let evidence = OpeningCensus::take(setup, 0..task.games).evidence(task.games, has_noise);
    let sides = [0, 1].map(|side| side_summary(players[side], task.games, &tally, side));
    let replays = evidence.replayed.then_some(evidence);
    let differ_in_more_than_name = baseline.kind != candidate.kind;
    let too_few = choices::too_few(tally.real_choices).filter(|_| differ_in_more_than_name);
    Ok(PlayerDiff::new("players", tally, sides, replays, too_few).with_time(slowdown))
}

pub fn against_snapshot(
    task: &SnapshotDiffTask,
    equipment: &Equipment,
    output: &mut Output,
) -> Result<PlayerDiff> {
    let SnapshotDiffTask {
        setup,
        player,
        snapshot,
        ..
    } = task;
    let recorded = &snapshot.moves;
    require_whole(task)?;
    let arena = equipment.plan_arena(setup, [player], 0)?;
    output.open_for_play(&arena)?;
    let arena = arena.start()?;

    let tally = tally_all(&arena, "moves", recorded.len() as u64, |worker, index| {
        let stored = &recorded[index as usize];
        let line = stored.line;
        let question = Question {
            position: stored.question.position,
            draws: stored.question.draws(),
        };
        let mut examiner = Examiner::new(worker, setup, [None, Some(player)]);
        examiner
            .examine(
                Place::Snapshot { line },
                &question,
                [Some(stored.pit), None],
            )
            .map_err(|error| error.at(format!("{}:{line}", task.name)))?;
        Ok(examiner.finish())
    })?;
    let stored_side = SideSummary {
        name: task.name.clone(),
        games: 0,
        reproducible: true,
    };
    let sides = [stored_side, side_summary(player, 0, &tally, 1)];
    let too_few = choices::too_few(tally.real_choices);
    Ok(PlayerDiff::new("snapshot", tally, sides, None, too_few))
}

/// A pass on a part of a snapshot would say nothing of the rest.
fn require_whole(task: &SnapshotDiffTask) -> Result<()> {
    let recorded = task.snapshot.moves.iter().map(|it| it.question.position);
    let recorded: HashSet<Position> = recorded.collect();
    let usual = snapshot::questions(task.snapshot.rules)?;
    let kept = usual.iter().filter(|it| recorded.contains(&it.position));
    let kept_count = kept.count().min(task.snapshot.moves.len());
    require!(
        kept_count == usual.len(),
        "{} has only {} of a snapshot's {} positions; restore it, or take it again",
        task.name,
        grouped(kept_count as u64),
        grouped(usual.len() as u64)
    );
    Ok(())
}

/// `examine` takes the index of a game or of a move. `unit` says which.
fn tally_all(
    arena: &Arena,
    unit: &str,
    count: u64,
    examine: impl Fn(&mut Worker, u64) -> Result<DisagreementTally> + Sync,
) -> Result<DisagreementTally> {
    let mut total = DisagreementTally::default();
    arena.for_each(unit, count, examine, |tally| total.absorb(tally))?;
    Ok(total)
}

fn side_summary(
    player: &Player,
    games: u64,
    tally: &DisagreementTally,
    side: usize,
) -> SideSummary {
    SideSummary {
        name: player.to_string(),
        games,
        reproducible: tally.changed_answers[side] == 0 && !player.is_timed(),
    }
}
