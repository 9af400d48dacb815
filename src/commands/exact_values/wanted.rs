//! The positions that some work needs solved.

use rustc_hash::FxHashMap;

use crate::game::{Pit, Position, Rows, Rules};
use crate::solver::{Solved, Solver};

pub struct Wanted<'a> {
    pub(super) solver: &'a Solver,
    pub(super) rules: Rules,
    /// Each with whether a move is to be graded in it.
    positions: FxHashMap<Rows, bool>,
}

pub(super) struct Unsolved {
    pub rows: Rows,
    pub is_graded: bool,
}

impl<'a> Wanted<'a> {
    pub fn new(solver: &'a Solver, rules: Rules) -> Self {
        Self {
            solver,
            rules,
            positions: FxHashMap::default(),
        }
    }

    pub fn position(&mut self, position: Position) {
        self.add(position.rows(), false);
    }

    /// The move's value, the position's, and which pits keep that. It costs far less than the
    /// value of every pit.
    pub fn grade(&mut self, before: Position, pit: Pit) {
        self.add(before.rows(), true);
        self.position(before.play_legal(pit, self.rules).after);
    }

    pub fn every_pit(&mut self, position: Position) {
        for pit in position.legal_moves() {
            self.position(position.play_legal(pit, self.rules).after);
        }
    }

    fn add(&mut self, rows: Rows, is_graded: bool) {
        if self.solver.look_up(rows).is_none() {
            *self.positions.entry(rows).or_default() |= is_graded;
        }
    }

    pub(super) fn has(&self, rows: Rows) -> bool {
        self.positions.contains_key(&rows)
    }

    pub(super) fn count(&self) -> u64 {
        self.positions.len() as u64
    }

    /// Late positions first: they fill the table for the earlier ones, and give them a floor.
    pub(super) fn unsolved_in_order(self, known: &FxHashMap<Rows, Solved>) -> Vec<Unsolved> {
        let mut unsolved = Vec::new();
        for (rows, is_graded) in self.positions {
            let is_enough = |solved: &Solved| !is_graded || !solved.best_pits.is_empty();
            if !known.get(&rows).is_some_and(is_enough) {
                unsolved.push(Unsolved { rows, is_graded });
            }
        }
        unsolved.sort_unstable_by_key(|&Unsolved { rows, .. }| {
            let distance = rows.own.distance() + rows.other.distance();
            (rows.stones(), distance, rows)
        });
        unsolved
    }
}
