//! Asking about positions that belong to no game.
//!
//! A fresh process for each of thousands would take minutes. So a player that keeps state gets one
//! for each block of positions, and the blocks are always the same.

use std::ops::{ControlFlow, Range};

use crate::arena::{Arena, Worker};
use crate::error::Result;
use crate::game::{Pit, Rules};
use crate::import::SnapshotQuestion;
use crate::player::{MoveChooser, Player, Question};

/// The moves in a committed snapshot depend on it, so it never changes.
pub const BLOCK: usize = 64;

/// Each counts as a game of its own.
pub fn numbered<'a>(questions: impl IntoIterator<Item = &'a SnapshotQuestion>) -> Vec<Question> {
    let numbered = |(game, question): (u64, &SnapshotQuestion)| Question {
        game,
        ..Question::alone(question.position, question.draws())
    };
    (1..).zip(questions).map(numbered).collect()
}

/// Has `work` give a result for each index of a block, and gives all `count` results in order.
pub fn for_each_block<T: Send>(
    count: usize,
    arena: &Arena,
    work: impl Fn(&mut Worker, Range<usize>) -> Result<Vec<T>> + Sync,
) -> Result<Vec<T>> {
    let mut results = Vec::new();
    arena.progress.begin("moves", 0, count as u64);
    arena.fold(
        0..count.div_ceil(BLOCK) as u64,
        Vec::new,
        |worker, block, batch| {
            let first = block as usize * BLOCK;
            batch.extend(work(worker, first..count.min(first + BLOCK))?);
            Ok(())
        },
        |batch, _| {
            results.extend(batch);
            Ok(ControlFlow::Continue(()))
        },
    )?;
    Ok(results)
}

pub fn ask_all(
    player: &Player,
    rules: Rules,
    questions: &[Question],
    arena: &Arena,
) -> Result<Vec<Pit>> {
    for_each_block(questions.len(), arena, |worker, block| {
        let mut pits = Vec::new();
        for question in &questions[block] {
            let choose = |chooser: &mut MoveChooser| chooser.choose(player, rules, question);
            pits.push(worker.chooser.timed(player, choose)?.pit);
            arena.progress.advance(1);
        }
        Ok(pits)
    })
}
