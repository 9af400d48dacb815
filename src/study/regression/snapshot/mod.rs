//! A player's moves on fixed positions, as a baseline that needs none of its code.

mod positions;

use std::path::Path;

use serde::Serialize;

pub use self::positions::{first_questions, questions};
use crate::arena::{Arena, Worker};
use crate::error::{Error, Result, bad_input, require};
use crate::game::{Pit, Rules};
use crate::import::{Snapshot, SnapshotQuestion};
use crate::player::Player;
use crate::settings::commands::snapshot::SnapshotTask;
use crate::store::write_snapshot;
use crate::study::equipment::Equipment;

/// One position in this many is asked again, to see whether the player repeats itself.
const CHECK_INTERVAL: usize = 10;

#[derive(Serialize)]
pub struct TakenSnapshot {
    pub player: String,
    pub file: String,
    pub positions: usize,
    /// Against the snapshot that it replaced, if that had the same positions.
    pub changed_moves: Option<usize>,
}

pub fn take(task: &SnapshotTask, equipment: &Equipment) -> Result<TakenSnapshot> {
    let SnapshotTask {
        setup,
        player,
        file,
        ..
    } = task;
    let replaced = replaced_snapshot(file, task.force)?;
    let arena = equipment.plan_arena(setup, [player], 0)?.start()?;
    let questions = questions(setup.rules)?;
    let pits = ask_all(player, setup.rules, &Vec::from_iter(&questions), &arena)?;
    let moves: Vec<(SnapshotQuestion, Pit)> = questions.into_iter().zip(pits).collect();
    require_repeated(task, &moves, &arena)?;

    write_snapshot(file, setup.rules, &moves)?;
    Ok(TakenSnapshot {
        player: player.to_string(),
        file: file.display().to_string(),
        positions: moves.len(),
        changed_moves: replaced.and_then(|old| changed_moves(&old, &moves)),
    })
}

/// Refuses to write over anything else, unless it is forced to.
fn replaced_snapshot(file: &Path, force: bool) -> Result<Option<Snapshot>> {
    let name = file.display();
    require!(
        !file.is_dir(),
        "--out: {name} is a folder; name a file, such as baseline.csv"
    );
    match Snapshot::read(file) {
        Ok(snapshot) => Ok(Some(snapshot)),
        Err(_) if force || !file.exists() => Ok(None),
        Err(cause) => Err(bad_input!(
            "--out: {name} would be lost, and is no whole snapshot ({cause}); choose another \
             file, or add --force"
        )),
    }
}

pub fn ask_all(
    player: &Player,
    rules: Rules,
    questions: &[&SnapshotQuestion],
    arena: &Arena,
) -> Result<Vec<Pit>> {
    let ask = |worker: &mut Worker, index: u64| {
        let question = questions[index as usize];
        let chooser = &mut worker.chooser;
        chooser.choose_timed(player, question.position, rules, &question.draws())
    };
    let mut pits = Vec::new();
    let count = questions.len() as u64;
    arena.for_each("moves", count, ask, |choice| pits.push(choice.pit))?;
    Ok(pits)
}

/// In another order, so that a player that keeps state shows too.
fn require_repeated(
    task: &SnapshotTask,
    moves: &[(SnapshotQuestion, Pit)],
    arena: &Arena,
) -> Result<()> {
    let checked: Vec<_> = moves.iter().rev().step_by(CHECK_INTERVAL).collect();
    let questions: Vec<_> = checked.iter().map(|(question, _)| question).collect();
    let again = ask_all(&task.player, task.setup.rules, &questions, arena)?;
    let both = checked.iter().zip(again);
    let changed = both.filter(|((_, first), again)| first != again).count();
    if changed == 0 {
        return Ok(());
    }
    Err(Error::Failed(format!(
        "player {} does not repeat itself: {changed} of {} moves changed when asked again, so no \
         snapshot could hold it. If it watches the clock, give it a depth limit and \
         --freeze-clock; or else judge it with compare",
        task.player,
        checked.len()
    )))
}

fn changed_moves(old: &Snapshot, moves: &[(SnapshotQuestion, Pit)]) -> Option<usize> {
    let old_questions = old.moves.iter().map(|stored| &stored.question);
    let has_same_questions = old_questions.eq(moves.iter().map(|(question, _)| question));
    let both = old.moves.iter().zip(moves);
    has_same_questions.then(|| both.filter(|(old, (_, pit))| old.pit != *pit).count())
}
