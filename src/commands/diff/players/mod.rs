//! Do two players choose the same moves, given the same positions and draws? The first may be
//! known only by its snapshot.

mod examiner;
mod example;
pub mod page;
pub mod result;
mod tally;

use std::collections::{HashMap, HashSet};
use std::iter::zip;

use serde_json::{Value, json};

use self::examiner::{Answered, Examiner, LedGame};
use self::example::{Example, Place};
use self::result::PlayerDiff;
use self::tally::DisagreementTally;
use super::change::SideSummary;
use super::settings::{PlayerDiffCommand, SnapshotDiffCommand};
use crate::arena::{OpeningCensus, WatchedOpenings, Worker};
use crate::commands::{choices, fixed_positions, slowdown};
use crate::error::{Result, require};
use crate::game::Position;
use crate::import::{SnapshotQuestion, StoredMove};
use crate::job::{PendingResult, Runtime, versions};
use crate::player::{Decision, Player};
use crate::settings::USUAL_START_OPPONENT;
use crate::stats::has_noise;
use crate::text::grouped;

pub fn figures() -> Value {
    json!(PlayerDiff::default())
}

pub fn diff(
    command: &PlayerDiffCommand,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<PlayerDiff> {
    let setup = &command.setup;
    let players = command.players.each_ref();
    // Both players choose in every position, which fills the cache like twice the games.
    let arena = runtime.plan_arena(setup, players, 2 * command.games)?;
    versions::require_apart(players, runtime)?;
    pending.open_for_play(&arena)?;
    let arena = arena.start()?;
    let [baseline, candidate] = players;
    let measure = |limit| slowdown::measure([candidate, baseline], limit, setup, &arena);
    let slowdown = command.max_slowdown.map(measure).transpose()?;

    let opponent: Player = USUAL_START_OPPONENT.parse()?;
    let watched = WatchedOpenings::new(setup, players);
    let examine = |worker: &mut Worker, index: u64| {
        let led = LedGame {
            number: index + 1,
            games: command.games,
            opponent: &opponent,
            watched: &watched,
        };
        let players = players.map(Some);
        let examined = Examiner {
            worker,
            setup,
            players,
            accepts_ties: command.accepts_ties,
        }
        .examine_game(&led);
        examined.map_err(|error| error.at(format!("game {}", led.number)))
    };
    let mut tally = DisagreementTally::default();
    arena.for_each("games", command.games, examine, |of_game| {
        tally.absorb(of_game)
    })?;
    versions::require_apart(players, runtime)?;

    let has_noise = has_noise(players, &tally.games);
    let evidence = OpeningCensus::take(setup, 0..command.games).evidence(command.games, has_noise);
    let sides = [0, 1].map(|side| {
        side_summary(
            players[side],
            command.games,
            tally.changed_answers[side],
            runtime,
        )
    });
    let replays = evidence.replayed.then_some(evidence);
    let differ_in_more_than_name = baseline.kind != candidate.kind;
    let too_few = choices::too_few(tally.real_choices).filter(|_| differ_in_more_than_name);
    let mut diff = PlayerDiff::new("players", tally, sides, replays, too_few);
    let is_unscored = |example: &Example| example.is_tie_for_a.is_none();
    diff.lacks_scores_for_ties = command.accepts_ties && diff.examples.iter().any(is_unscored);
    diff.time_verdict = slowdown.as_ref().map(|slowdown| slowdown.verdict);
    pending.slowdown = slowdown;
    diff.differing_files = versions::differing_files(players, runtime).filter(|_| diff.identical);
    Ok(diff)
}

pub fn against_snapshot(
    command: &SnapshotDiffCommand,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<PlayerDiff> {
    let SnapshotDiffCommand {
        setup,
        player,
        snapshot,
        ..
    } = command;
    let recorded = &snapshot.moves;
    let usual = fixed_positions::some_questions(snapshot.rules, snapshot.size)?;
    require_whole(command, &usual)?;
    let arena = runtime.plan_arena(setup, [player], 0)?;
    pending.open_for_play(&arena)?;
    let arena = arena.start()?;

    let rows = in_usual_order(recorded, usual);
    let questions = fixed_positions::numbered(rows.iter().map(|stored| &stored.question));
    let tallies = fixed_positions::for_each_block(rows.len(), &arena, |worker, block| {
        let players = [None, Some(player)];
        let mut examiner = Examiner {
            worker,
            setup,
            players,
            accepts_ties: command.accepts_ties,
        };
        let mut series = Vec::new();
        for (stored, question) in zip(&rows[block.clone()], &questions[block]) {
            let line = stored.line;
            let asked = examiner.ask(1, question);
            let decision = asked.map_err(|error| error.at(format!("{}:{line}", command.name)))?;
            series.push(Answered {
                place: Place::Snapshot { line },
                question: question.clone(),
                decisions: [Decision::unscored(stored.pit), decision],
                stored_ties: stored.equal_pits,
            });
            arena.progress.advance(1);
        }
        tally_each_move(&mut examiner, &series)
    })?;
    let mut tally = DisagreementTally::default();
    tallies
        .into_iter()
        .for_each(|of_move| tally.absorb(of_move));

    let stored_side = SideSummary {
        name: command.name.clone(),
        games: 0,
        reproducible: true,
    };
    let sides = [
        stored_side,
        side_summary(player, 0, tally.changed_answers[1], runtime),
    ];
    let too_few = choices::too_few(tally.real_choices);
    Ok(PlayerDiff::new("snapshot", tally, sides, None, too_few))
}

/// A pass on a part of a snapshot would say nothing of the rest.
fn require_whole(command: &SnapshotDiffCommand, usual: &[SnapshotQuestion]) -> Result<()> {
    let recorded = command.snapshot.moves.iter().map(|it| it.question.position);
    let recorded: HashSet<Position> = recorded.collect();
    let kept = usual.iter().filter(|it| recorded.contains(&it.position));
    let kept_count = kept.count().min(command.snapshot.moves.len());
    require!(
        kept_count == usual.len(),
        "{} has only {} of a snapshot's {} positions; restore it, or take it again",
        command.name,
        grouped(kept_count as u64),
        grouped(usual.len() as u64)
    );
    Ok(())
}

/// A spreadsheet may have sorted the rows, and a player with state must get them as it first did.
fn in_usual_order(recorded: &[StoredMove], usual: Vec<SnapshotQuestion>) -> Vec<&StoredMove> {
    let mut places: HashMap<SnapshotQuestion, Vec<usize>> = HashMap::new();
    for (place, question) in usual.into_iter().enumerate().rev() {
        places.entry(question).or_default().push(place);
    }
    let mut rows: Vec<&StoredMove> = recorded.iter().collect();
    rows.sort_by_cached_key(|row| {
        places
            .get_mut(&row.question)
            .and_then(Vec::pop)
            .unwrap_or(usize::MAX)
    });
    rows
}

fn tally_each_move(examiner: &mut Examiner, series: &[Answered]) -> Result<Vec<DisagreementTally>> {
    let strays = examiner.strays_with_state(series)?;
    let mut tallies = Vec::new();
    for answered in series {
        let mut tally = DisagreementTally::default();
        examiner.count(answered, strays, &mut tally)?;
        tally.end_unit(1);
        tallies.push(tally);
    }
    Ok(tallies)
}

fn side_summary(
    player: &Player,
    games: u64,
    changed_answers: u64,
    runtime: &Runtime,
) -> SideSummary {
    let doubts = runtime.observations.files.notebook.notes().doubts;
    let is_in_doubt = doubts.iter().any(|doubt| doubt.player == player.name());
    SideSummary {
        name: player.to_string(),
        games,
        reproducible: changed_answers == 0 && !player.is_timed() && !is_in_doubt,
    }
}
