//! Taking a snapshot: its positions, the player's moves, and their file.

use std::iter::zip;

use serde::Serialize;

use super::asking::{Asking, SnapshotAnswer};
use super::settings::SnapshotCommand;
use crate::arena::Arena;
use crate::commands::fixed_positions::{BLOCK, ask_all, numbered, some_questions};
use crate::error::{Error, Result, require};
use crate::game::Pit;
use crate::import::{Snapshot, SnapshotQuestion, StoredMove};
use crate::job::{PendingResult, Runtime, versions};
use crate::player::{Question, State};
use crate::store::{file, require_no_input, write_snapshot};

/// One position in this many is asked again, to see whether the player repeats itself.
const CHECK_INTERVAL: usize = 10;
/// Below the header.
const FIRST_LINE: u64 = 2;

#[derive(Serialize)]
pub struct TakenSnapshot {
    pub player: String,
    pub file: String,
    pub positions: usize,
    /// Against the snapshot that it replaced, if that had the same positions.
    pub changed_moves: Option<usize>,
}

pub fn take(
    command: &SnapshotCommand,
    runtime: &Runtime,
    pending: &PendingResult,
) -> Result<TakenSnapshot> {
    let SnapshotCommand {
        setup,
        player,
        file,
        ..
    } = command;
    require_no_input(file, &pending.destination.inputs)?;
    let questions = some_questions(setup.rules, command.positions)?;
    let size = command.positions.filter(|&size| size == questions.len());
    let replaced = replaced_snapshot(command, &questions)?;
    let asking = Asking::new(command, runtime, pending)?;
    require_no_input(&asking.journal_path, &pending.destination.inputs)?;
    let arena = runtime.plan_arena(setup, [player], 0)?.start()?;
    let requests = numbered(&questions);
    let answers = asking.ask(&requests, &arena)?;

    let asked: Vec<_> = zip(&requests, answers.iter().map(|it| it.pit())).collect();
    let vouched = require_repeated(command, &asked, &arena)
        .and_then(|()| runtime.observations.files.require_unchanged())
        .and_then(|()| versions::require_own_files([player], runtime));
    if vouched
        .as_ref()
        .is_err_and(|it| !matches!(it, Error::Interrupted))
    {
        // These answers are of no use to a later try.
        file::remove(&asking.journal_path)?;
    }
    vouched?;
    require_no_input(file, &runtime.observations.files.paths())?;

    let stored = |(line, (question, answer)): (u64, (_, SnapshotAnswer))| StoredMove {
        line,
        question,
        pit: answer.pit(),
        equal_pits: answer.equal_pits(),
    };
    let moves: Vec<StoredMove> = (FIRST_LINE..)
        .zip(zip(questions, answers))
        .map(stored)
        .collect();
    write_snapshot(file, setup.rules, &moves, size)?;
    file::remove(&asking.journal_path)?;
    Ok(TakenSnapshot {
        player: player.to_string(),
        file: file.display().to_string(),
        positions: moves.len(),
        changed_moves: replaced.map(|old| changed_moves(&old, &moves)),
    })
}

/// The snapshot that this one is a new take of. Anything else is written over only by force.
fn replaced_snapshot(
    command: &SnapshotCommand,
    questions: &[SnapshotQuestion],
) -> Result<Option<Snapshot>> {
    let name = command.file.display();
    require!(
        !command.file.is_dir(),
        "--out: {name} is a folder; name a file, such as baseline.csv"
    );
    if !command.file.exists() {
        return Ok(None);
    }
    let obstacle = match Snapshot::read(&command.file) {
        Err(cause) => format!("is no whole snapshot ({cause})"),
        Ok(old) if old.rules != command.setup.rules => "was taken under other rules".into(),
        Ok(old) if !old.moves.iter().map(|it| &it.question).eq(questions) => {
            "has other positions".into()
        }
        Ok(old) if old.has_additions && !command.force => {
            "has a title or columns of your own".into()
        }
        Ok(old) => return Ok(Some(old)),
    };
    require!(
        command.force,
        "--out: {name} would be lost, and {obstacle}; choose another file, or add --force"
    );
    Ok(None)
}

/// In another order, so that state shows that the probe missed. With state, it is the same order.
fn require_repeated(
    command: &SnapshotCommand,
    asked: &[(&Question, Pit)],
    arena: &Arena,
) -> Result<()> {
    let (player, rules) = (&command.player, command.setup.rules);
    let conduct = arena.uncached_chooser().conduct(player, rules)?;
    let checked: Vec<_> = if conduct.may_keep_state() {
        asked
            .chunks(BLOCK)
            .step_by(CHECK_INTERVAL)
            .flatten()
            .collect()
    } else {
        asked.iter().rev().step_by(CHECK_INTERVAL).collect()
    };
    let questions: Vec<Question> = checked.iter().map(|(it, _)| (*it).clone()).collect();
    let again = ask_all(player, rules, &questions, arena)?;
    let both = checked.iter().zip(again);
    let changed = both.filter(|((_, first), again)| first != again).count();
    if changed == 0 && conduct.is_reproducible() {
        return Ok(());
    }
    let remedy = if conduct.state == State::KeptAcrossGames {
        "It keeps state from game to game, so remove restart = false"
    } else if conduct.repeats_itself && !conduct.may_keep_state() {
        "If it keeps state, set restart = true in its table. If it watches the clock, give it a \
         depth limit and --freeze-clock"
    } else {
        "If it watches the clock, give it a depth limit and --freeze-clock. Take any chance from \
         the request's random draws"
    };
    Err(Error::Failed(format!(
        "player {player} does not repeat itself: moves changed when they were asked for again, so \
         no snapshot could hold it. {remedy}; or else judge it with compare"
    )))
}

fn changed_moves(old: &Snapshot, moves: &[StoredMove]) -> usize {
    let both = old.moves.iter().zip(moves);
    both.filter(|(old, new)| old.pit != new.pit).count()
}
