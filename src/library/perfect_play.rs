//! The solver for one position after another.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::ThreadPool;

use crate::arena::Arena;
use crate::commands::move_advice;
use crate::error::{Result, require};
use crate::game::{Position, Rules};
use crate::progress::Silent;
use crate::solver::{Solver, SolverConfig, Workload, most_stones_solved};

/// Exact values, found on all cores.
///
/// Its endgame database grows with the positions that it is given, to 215 MB for the four-stone
/// start and 1.2 GB beyond it. Building those takes seconds, so keep the solver, or give it a
/// [folder](Self::database_dir).
///
/// ```
/// use kalah_lab::{PerfectPlay, Position, Rules};
///
/// let rules = Rules::new(2, false)?;
/// let mut solver = PerfectPlay::new(rules)?;
/// assert_eq!(solver.value(Position::start(rules))?, 6);
/// # Ok::<(), kalah_lab::Error>(())
/// ```
pub struct PerfectPlay {
    rules: Rules,
    pool: ThreadPool,
    config: SolverConfig,
    /// With the stones that its database covers.
    solver: Option<(Arc<Solver>, u8)>,
}

impl PerfectPlay {
    /// A solver that keeps its database in memory.
    ///
    /// # Errors
    /// If its threads cannot be started.
    pub fn new(rules: Rules) -> Result<Self> {
        Ok(Self {
            rules,
            pool: Arena::pool(Arena::all_cores())?,
            config: SolverConfig::default(),
            solver: None,
        })
    }

    /// Loads the database from this folder, or saves it there, as `--database-dir` does.
    #[must_use]
    pub fn database_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.config.folder = Some(folder.into());
        self
    }

    /// The final margin, in stones for the side to move, if both sides play perfectly from here.
    ///
    /// # Errors
    /// If more than 60 stones are in play, or 36 without captures, or if there is no memory for the
    /// database.
    pub fn value(&mut self, position: Position) -> Result<i32> {
        let solver = self.solver_for(position)?;
        self.pool.install(|| solver.final_margin(position))
    }

    /// The same after each legal pit.
    pub(super) fn margins(&mut self, position: Position) -> Result<[Option<i32>; 6]> {
        let solver = self.solver_for(position)?;
        let search = || move_advice::final_margins(&solver, position, self.rules, &Silent);
        self.pool.install(search)
    }

    pub(super) fn solver_for(&mut self, position: Position) -> Result<Arc<Solver>> {
        let stones = position.rows().stones();
        let workload = Workload::OnePosition;
        let limit = most_stones_solved(self.rules, workload);
        require!(
            stones <= limit,
            "{position} has {stones} stones in play, and the solver's limit is {limit}"
        );
        let wanted_stones = self
            .config
            .options(self.rules, stones, workload)
            .database_stones;
        if let Some((solver, covered_stones)) = &self.solver
            && *covered_stones >= wanted_stones
        {
            return Ok(solver.clone());
        }
        let solver = self
            .config
            .open(self.rules, stones, workload, &self.pool, &Silent)?;
        self.solver = Some((solver.clone(), wanted_stones));
        Ok(solver)
    }
}

impl fmt::Debug for PerfectPlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PerfectPlay")
            .field("rules", &self.rules)
            .finish_non_exhaustive()
    }
}
