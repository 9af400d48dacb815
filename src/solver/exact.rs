//! The questions that a solver answers.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::in_progress::PositionsInProgress;
use super::knowledge::SharedKnowledge;
use super::options::{SolverOptions, Workload, most_stones_solved};
use super::order::{FITTED_ORDER, MoveInputs};
use super::proof::Proof;
use super::scorer::ExactScorer;
use super::solved_values::Solved;
use crate::error::{Error, Result};
use crate::game::{Pit, Pits, Position, Rows, Rules};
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

    /// The value, on this thread.
    pub fn value(&self, rows: Rows, halt: &Halt) -> Result<i32> {
        let unit = self.knowledge.unit;
        let guess = unit.winnings(rows, unit.rough_value(rows));
        let mut proof = Proof::alone(&self.knowledge, halt);
        let winnings = proof.winnings(rows, guess, 0, unit.at_stake(rows))?;
        Ok(unit.value(rows, winnings))
    }

    /// The value and the pits that keep it, on this thread. The value must be at least `floor`, and
    /// the nearer it is, the faster. `known` has the values of any moves.
    pub fn best_moves(
        &self,
        rows: Rows,
        floor: i32,
        known: [Option<i32>; Pit::ALL.len()],
        halt: &Halt,
    ) -> Result<Solved> {
        let mut pits = Vec::from_iter(rows.own.occupied());
        pits.sort_by_cached_key(|&pit| {
            let step = rows.play(pit, self.knowledge.rules);
            Reverse(FITTED_ORDER.promise(&MoveInputs::new(pit, &step)))
        });
        let mut scorer = ExactScorer::new(&self.knowledge, rows, halt);
        let mut best = floor;
        let mut values = known;
        for pit in pits {
            if values[pit.index()].is_none() {
                values[pit.index()] = scorer.value_from(best, pit)?;
            }
            best = values[pit.index()].map_or(best, |value| value.max(best));
        }
        let is_best = |pit: &Pit| values[pit.index()] == Some(best);
        Ok(Solved {
            value: best as i8,
            best_pits: Pits::of(Pit::ALL.into_iter().filter(is_best)),
        })
    }

    /// The mover's final margin, found on all threads of the current rayon pool.
    pub fn final_margin(&self, position: Position) -> Result<i32> {
        self.close_in_on_margin(position, |_| {})
    }

    /// The same, with a `report` of where the margin lies after each step.
    pub fn close_in_on_margin(
        &self,
        position: Position,
        mut report: impl FnMut(RangeInclusive<i32>),
    ) -> Result<i32> {
        let rows = position.rows();
        let unit = self.knowledge.unit;
        let margin = |winnings| position.lead(position.turn()) + unit.value(rows, winnings);
        if let Some(winnings) = self.knowledge.known_winnings(rows) {
            return Ok(margin(winnings));
        }
        let guess = unit.winnings(rows, unit.rough_value(rows));
        let limit = most_stones_solved(self.knowledge.rules, Workload::OnePosition);
        let mut lower = 0;
        let mut upper = unit.at_stake(rows);
        while lower < upper {
            let target = match rows.stones() > limit {
                true => far_target(guess, lower, upper),
                false => guess,
            };
            let target = target.clamp(lower + 1, upper);
            let bound = self.bound_together(rows, target)?;
            if bound >= target {
                lower = bound;
            } else {
                upper = bound;
            }
            report(margin(lower)..=margin(upper));
        }
        Ok(margin(lower))
    }

    /// A bound on the side of `target` where the winnings are. The first thread to find one stops
    /// the others.
    fn bound_together(&self, rows: Rows, target: i32) -> Result<i32> {
        let solved = Halt::default();
        let in_progress = PositionsInProgress::new();
        let answers = rayon::broadcast(|_| -> Result<i32> {
            let bound =
                Proof::sharing(&in_progress, &self.knowledge, &solved).bound(rows, target)?;
            solved.set(true);
            Ok(bound)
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
    fn keeps_value(&self, rows: Rows, pit: Pit, value: i32, halt: &Halt) -> Result<bool> {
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

/// A quarter of the way from the farther bound to the guess. Closing in so costs about a third
/// more, but work that may never end then has bounds to show.
fn far_target(guess: i32, lower: i32, upper: i32) -> i32 {
    let room_below = guess - lower;
    let room_above = upper - guess;
    if room_below > room_above {
        lower + room_below / 4
    } else {
        upper - room_above / 4
    }
}
