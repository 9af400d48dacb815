//! The questions that a solver answers.

use std::path::PathBuf;

use super::in_progress::PositionsInProgress;
use super::knowledge::SharedKnowledge;
use super::options::SolverOptions;
use super::proof::Proof;
use super::scorer::ExactScorer;
use super::winnings::Unit;
use crate::error::{Error, Result};
use crate::game::{Pit, Position, Rows, Rules};
use crate::interrupt::Halt;
use crate::progress::Progress;
use crate::search::{self, Bounds, Draws, Odds, STONE, Scorer};

pub struct Solver {
    knowledge: SharedKnowledge,
    pub folder: Option<PathBuf>,
}

impl Solver {
    /// Builds the database, if need be, on the current rayon pool.
    pub(super) fn open(
        rules: Rules,
        options: SolverOptions,
        progress: &dyn Progress,
    ) -> Result<Self> {
        Ok(Self {
            knowledge: SharedKnowledge::open(rules, &options, progress)?,
            folder: options.folder,
        })
    }

    /// The value, if it takes no search.
    pub fn look_up(&self, rows: Rows) -> Option<i32> {
        let winnings = self.knowledge.known_winnings(rows)?;
        Some(self.knowledge.unit.value(rows, winnings))
    }

    /// The value, on this thread. The nearer `guess` is to it, the faster.
    pub fn value(&self, rows: Rows, guess: Option<i32>, halt: &Halt) -> Result<i32> {
        search_value(
            rows,
            self.knowledge.unit,
            guess,
            Proof::alone(&self.knowledge, halt),
        )
    }

    /// The mover's final margin, found on all threads of the current rayon pool.
    pub fn final_margin(&self, position: Position) -> Result<i32> {
        Ok(position.lead(position.turn()) + self.value_together(position.rows())?)
    }

    /// The value, on all threads of the current rayon pool. The first to find it stops the others.
    fn value_together(&self, rows: Rows) -> Result<i32> {
        let solved = Halt::default();
        let in_progress = PositionsInProgress::new();
        let answers = rayon::broadcast(|_| -> Result<i32> {
            let proof = Proof::sharing(&in_progress, &self.knowledge, &solved);
            let value = search_value(rows, self.knowledge.unit, None, proof)?;
            solved.set(true);
            Ok(value)
        });
        answers
            .into_iter()
            .find_map(Result::ok)
            .ok_or(Error::Interrupted)
    }

    /// The perfect player's move.
    pub fn choose(&self, rows: Rows, noise: i32, draws: &Draws, halt: &Halt) -> Result<Pit> {
        let mut scorer = ExactScorer::new(&self.knowledge, rows, halt);
        let mut bounds = Bounds::UNKNOWN;
        search::choose(&mut scorer, &mut bounds, rows.own.occupied(), draws, noise)
    }

    /// How likely [`Self::choose`] is to pick each pit.
    pub fn odds(&self, rows: Rows, noise: i32, halt: &Halt) -> Result<Odds> {
        let mut scorer = ExactScorer::new(&self.knowledge, rows, halt);
        Odds::of_scorer(&mut scorer, rows.own.occupied(), noise)
    }

    /// Whether a pit keeps the position's known `value`.
    pub fn keeps_value(&self, rows: Rows, pit: Pit, value: i32, halt: &Halt) -> Result<bool> {
        let mut scorer = ExactScorer::new(&self.knowledge, rows, halt);
        let best_score = value * STONE;
        Ok(scorer.score(pit, best_score - 1, best_score)? >= best_score)
    }

    /// The highest pit that keeps the position's known `value`.
    pub fn best_move(&self, rows: Rows, value: i32, halt: &Halt) -> Result<Pit> {
        let legal = rows.own.occupied();
        for rank in (1..legal.len()).rev() {
            let pit = legal.member(rank);
            if self.keeps_value(rows, pit, value, halt)? {
                return Ok(pit);
            }
        }
        // Some move keeps the value, so the last one needs no search.
        Ok(legal.member(0))
    }
}

fn search_value(rows: Rows, unit: Unit, guess: Option<i32>, mut proof: Proof) -> Result<i32> {
    let guess = guess.unwrap_or_else(|| unit.rough_value(rows));
    let winnings = proof.winnings(rows, unit.winnings(rows, guess), 0, unit.at_stake(rows))?;
    Ok(unit.value(rows, winnings))
}
