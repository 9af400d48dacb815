//! The moves that lost stones, and which of them to list.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;

use crate::error::Result;
use crate::game::{Pit, Position};
use crate::interrupt::Halt;
use crate::solver::Solver;
use crate::store::Grade;

const LISTED_MISTAKES: usize = 6;

#[derive(Clone, Serialize)]
pub struct Mistake {
    /// Where it was first made.
    pub game: u64,
    pub ply: usize,
    pub position: Position,
    pub pit: Pit,
    pub best_pit: Pit,
    #[serde(flatten)]
    pub grade: Grade,
    pub stones_lost: u8,
    pub blunder: bool,
    pub times: u64,
}

pub struct ListedMistakes {
    pub worst: Vec<Mistake>,
    pub repeated: Vec<Mistake>,
}

/// Each distinct mistake, with how often it was made.
#[derive(Default)]
pub struct MistakeBook(HashMap<(Position, Pit), Mistake>);

impl MistakeBook {
    pub fn add(&mut self, game: u64, ply: usize, position: Position, pit: Pit, grade: Grade) {
        let first = Mistake {
            game,
            ply,
            position,
            pit,
            // A grade needs only two values, so the better move is found just for those listed.
            best_pit: pit,
            grade,
            stones_lost: grade.stones_lost(),
            blunder: grade.is_blunder(),
            times: 0,
        };
        let mistake = self.0.entry((position, pit)).or_insert(first);
        mistake.times += 1;
    }

    pub fn into_lists(self, solver: &Solver) -> Result<ListedMistakes> {
        let mut mistakes: Vec<Mistake> = self.0.into_values().collect();
        mistakes.sort_by_key(|mistake| {
            let worst_first = Reverse((mistake.stones_lost, mistake.times));
            (worst_first, mistake.game, mistake.ply)
        });
        let worst = list_with_best_moves(&mistakes, solver)?;

        // The sort is stable, so the worst still come first among equally frequent ones.
        mistakes.retain(|mistake| mistake.times > 1);
        mistakes.sort_by_key(|mistake| Reverse(mistake.times));
        let repeated = list_with_best_moves(&mistakes, solver)?;
        Ok(ListedMistakes { worst, repeated })
    }
}

fn list_with_best_moves(mistakes: &[Mistake], solver: &Solver) -> Result<Vec<Mistake>> {
    let mut listed = Vec::new();
    for mistake in mistakes.iter().take(LISTED_MISTAKES) {
        let position = mistake.position;
        let still_to_gain = mistake.grade.best_margin - position.lead(position.turn());
        let best_pit = solver.best_move(position.rows(), still_to_gain, &Halt::default())?;
        listed.push(Mistake {
            best_pit,
            ..mistake.clone()
        });
    }
    Ok(listed)
}
