//! One worker's means of making any player move.

use std::sync::Arc;
use std::time::Duration;

use super::external::Processes;
use super::{Kind, Player};
use crate::error::Result;
use crate::game::{Pit, Position, Rules};
use crate::interrupt::Halt;
use crate::search::{Cache, Draws, STONE, Searcher};
use crate::solver::Solver;

/// What all workers share. None of it changes a move.
#[derive(Clone)]
pub struct Resources {
    pub cache: Option<Arc<Cache>>,
    /// Needed only by the perfect player.
    pub solver: Option<Arc<Solver>>,
    pub move_timeout: Duration,
}

impl Resources {
    pub const DEFAULT_MOVE_TIMEOUT: Duration = Duration::from_secs(10);
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub pit: Pit,
    /// The depth reached under a time budget, or 0 without one.
    pub depth: u8,
}

pub struct MoveChooser {
    searcher: Searcher,
    solver: Option<Arc<Solver>>,
    processes: Processes,
    halt: Halt,
}

impl MoveChooser {
    pub fn new(resources: &Resources, halt: &Halt) -> Self {
        Self {
            searcher: Searcher::new(resources.cache.clone(), halt.clone()),
            solver: resources.solver.clone(),
            processes: Processes::new(resources.move_timeout, halt.clone()),
            halt: halt.clone(),
        }
    }

    /// The player's move in an unfinished position.
    #[inline(always)]
    pub fn choose(
        &mut self,
        player: &Player,
        position: Position,
        rules: Rules,
        draws: &Draws,
    ) -> Result<Choice> {
        let rows = position.rows();
        let pit = match &player.kind {
            Kind::Random => draws.highest(rows.own.occupied()),
            Kind::Search(level) => match level.budget_ms {
                None => self
                    .searcher
                    .choose(rows, rules, level.lookahead, level.noise, draws)?,
                Some(milliseconds) => {
                    let budget = Duration::from_millis(milliseconds.into());
                    let (pit, depth) = self.searcher.choose_within(
                        budget,
                        rows,
                        rules,
                        level.lookahead,
                        level.noise,
                        draws,
                    )?;
                    return Ok(Choice { pit, depth });
                }
            },
            Kind::Perfect { noise } => self.solver().choose(rows, *noise, draws, &self.halt)?,
            Kind::External(external) => self
                .processes
                .ask(player, external, position, rules, draws)?,
        };
        Ok(Choice { pit, depth: 0 })
    }

    /// Says that [`Self::choose`] will soon be asked this.
    #[inline(always)]
    pub fn prepare(&self, player: &Player, position: Position, rules: Rules) {
        if let Kind::Search(level) = &player.kind {
            self.searcher
                .prefetch(position.rows(), rules, level.lookahead);
        }
    }

    /// Each legal pit's score in stones, stores included, for a built-in player that searches.
    pub fn scores(
        &mut self,
        player: &Player,
        position: Position,
        rules: Rules,
        depth_reached: u8,
    ) -> Result<[Option<f64>; 6]> {
        let Kind::Search(level) = &player.kind else {
            return Ok([None; 6]);
        };
        let mut lookahead = level.lookahead;
        if depth_reached > 0 {
            lookahead.depth = depth_reached;
        }
        let stores = position.lead(position.turn()) * STONE;
        let scores = self.searcher.scores(position.rows(), rules, lookahead)?;
        Ok(scores.map(|score| score.map(|score| f64::from(score + stores) / f64::from(STONE))))
    }

    pub fn use_solver(&mut self, solver: Arc<Solver>) {
        self.solver = Some(solver);
    }

    pub fn solver(&self) -> &Solver {
        self.solver
            .as_deref()
            .expect("an arena for perfect play has a solver")
    }
}
