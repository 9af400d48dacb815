//! Solving each distinct position of a review once.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{PoisonError, RwLock};

use crate::arena::Arena;
use crate::error::Result;
use crate::game::{Pit, Rows, Rules};
use crate::interrupt::Halt;
use crate::solver::{SolvedValues, Solver};

pub struct Values<'a> {
    solver: &'a Solver,
    above_database: RwLock<HashMap<Rows, i8>>,
}

impl<'a> Values<'a> {
    /// `wanted` has each position with a move that was played in it, if any.
    pub fn solve(
        arena: &Arena,
        solver: &'a Solver,
        rules: Rules,
        wanted: HashMap<Rows, Option<Pit>>,
    ) -> Result<Self> {
        let (ledger, kept) = SolvedValues::open(solver.folder.as_deref(), rules, |rows| {
            wanted.contains_key(&rows)
        });
        let mut open: Vec<(Rows, Option<Pit>)> = wanted
            .into_iter()
            .filter(|(rows, _)| !kept.contains_key(rows))
            .collect();
        // Late positions first: they fill the table for the earlier ones, and give them a guess.
        open.sort_unstable_by_key(|&(rows, _)| {
            (
                rows.stones(),
                rows.own.distance() + rows.other.distance(),
                rows,
            )
        });
        arena.progress.begin(
            "positions",
            kept.len() as u64,
            (kept.len() + open.len()) as u64,
        );

        let values = Self {
            solver,
            above_database: RwLock::new(kept),
        };
        arena.fold(
            0..open.len() as u64,
            || (),
            |_, index, ()| {
                let (rows, played) = open[index as usize];
                let value = solver.value(
                    rows,
                    played.and_then(|pit| values.of_move(rows, pit, rules)),
                    &Halt::default(),
                )? as i8;
                ledger.add(rows, value);
                values
                    .above_database
                    .write()
                    .unwrap_or_else(PoisonError::into_inner)
                    .insert(rows, value);
                arena.progress.advance(1);
                Ok(())
            },
            |(), units| {
                arena.progress.status(&format!(
                    "{} stones in play",
                    open[units.start as usize].0.stones()
                ));
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(values)
    }

    pub fn of(&self, rows: Rows) -> Option<i32> {
        let solved = || {
            self.above_database
                .read()
                .unwrap_or_else(PoisonError::into_inner)
                .get(&rows)
                .map(|&value| value.into())
        };
        self.solver.look_up(rows).or_else(solved)
    }

    /// What the position is worth to its mover after this move.
    pub fn of_move(&self, rows: Rows, pit: Pit, rules: Rules) -> Option<i32> {
        let step = rows.play(pit, rules);
        self.of(step.next())
            .map(|rest| i32::from(step.gain) + if step.ends_in_store() { rest } else { -rest })
    }
}
