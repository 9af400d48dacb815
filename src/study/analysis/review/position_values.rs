//! Solving each distinct position of a review once.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{PoisonError, RwLock};

use crate::arena::Arena;
use crate::error::Result;
use crate::game::{Pit, Rows, Rules};
use crate::interrupt::Halt;
use crate::solver::{SolvedValues, Solver};

/// Each position with a move that was played in it, if any.
pub type WantedPositions = HashMap<Rows, Option<Pit>>;

pub struct PositionValues<'a> {
    solver: &'a Solver,
    rules: Rules,
    /// For positions with too many stones for the solver's database.
    above_database: RwLock<HashMap<Rows, i8>>,
}

struct Unsolved {
    rows: Rows,
    played: Option<Pit>,
}

impl<'a> PositionValues<'a> {
    pub fn solve(
        arena: &Arena,
        solver: &'a Solver,
        rules: Rules,
        wanted: WantedPositions,
    ) -> Result<Self> {
        let is_wanted = |rows| wanted.contains_key(&rows);
        let (value_file, known) = SolvedValues::open(solver.folder.as_deref(), rules, is_wanted);
        let unsolved = unsolved_in_order(wanted, &known);
        let total = known.len() + unsolved.len();
        let progress = &arena.progress;
        progress.begin("positions", known.len() as u64, total as u64);

        let values = Self {
            solver,
            rules,
            above_database: RwLock::new(known),
        };
        arena.fold(
            0..unsolved.len() as u64,
            || (),
            |_, index, ()| {
                values.solve_one(&unsolved[index as usize], &value_file)?;
                progress.advance(1);
                Ok(())
            },
            |(), indices| {
                let stones = unsolved[indices.start as usize].rows.stones();
                progress.status(&format!("{stones} stones in play"));
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(values)
    }

    fn solve_one(&self, position: &Unsolved, value_file: &SolvedValues) -> Result<()> {
        let Unsolved { rows, played } = *position;
        let guess = played.and_then(|pit| self.of_move(rows, pit));
        let value = self.solver.value(rows, guess, &Halt::default())? as i8;
        value_file.add(rows, value);
        let lock = self.above_database.write();
        let mut solved = lock.unwrap_or_else(PoisonError::into_inner);
        solved.insert(rows, value);
        Ok(())
    }

    pub fn of(&self, rows: Rows) -> Option<i32> {
        if let Some(value) = self.solver.look_up(rows) {
            return Some(value);
        }
        let lock = self.above_database.read();
        let solved = lock.unwrap_or_else(PoisonError::into_inner);
        solved.get(&rows).copied().map(i32::from)
    }

    /// What the position is worth to its mover after this move.
    pub fn of_move(&self, rows: Rows, pit: Pit) -> Option<i32> {
        let step = rows.play(pit, self.rules);
        let rest = self.of(step.next())?;
        let movers_rest = if step.ends_in_store() { rest } else { -rest };
        Some(i32::from(step.gain) + movers_rest)
    }
}

/// Late positions first: they fill the table for the earlier ones, and give them a guess.
fn unsolved_in_order(wanted: WantedPositions, known: &HashMap<Rows, i8>) -> Vec<Unsolved> {
    let mut unsolved = Vec::new();
    for (rows, played) in wanted {
        if !known.contains_key(&rows) {
            unsolved.push(Unsolved { rows, played });
        }
    }
    unsolved.sort_unstable_by_key(|&Unsolved { rows, .. }| {
        let distance = rows.own.distance() + rows.other.distance();
        (rows.stones(), distance, rows)
    });
    unsolved
}
