//! One worker's means of making any player move.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::external::{ProcessPool, Reply};
use super::keys::Level;
use super::move_times::MoveTimes;
use super::spec::{Kind, Player};
use crate::error::Result;
use crate::game::{Pit, Position, Rows, Rules};
use crate::interrupt::Halt;
use crate::search::{Cache, Draws, STONE, Searcher, Trail};
use crate::solver::Solver;

/// What all workers share. None of it changes a move.
#[derive(Clone)]
pub struct Resources {
    pub cache: Option<Arc<Cache>>,
    /// Needed only by the perfect player.
    pub solver: Option<Arc<Solver>>,
    pub move_timeout: Duration,
    pub times: Arc<MoveTimes>,
}

impl Resources {
    pub const DEFAULT_MOVE_TIMEOUT: Duration = Duration::from_secs(10);
}

impl Default for Resources {
    fn default() -> Self {
        Self {
            cache: None,
            solver: None,
            move_timeout: Self::DEFAULT_MOVE_TIMEOUT,
            times: Arc::default(),
        }
    }
}

/// By pit, for the side to move. An empty pit has none.
pub type Scores = [Option<f64>; Pit::ALL.len()];

#[derive(Clone, Copy)]
pub struct Choice {
    pub pit: Pit,
    /// The depth reached under a time budget, or 0 without one.
    pub depth: u8,
}

pub struct MoveChooser {
    searcher: Searcher,
    solver: Option<Arc<Solver>>,
    processes: ProcessPool,
    times: Arc<MoveTimes>,
    halt: Halt,
}

impl MoveChooser {
    pub fn new(resources: &Resources, halt: &Halt) -> Self {
        Self {
            searcher: Searcher::new(resources.cache.clone(), halt.clone()),
            solver: resources.solver.clone(),
            processes: ProcessPool::new(resources.move_timeout, halt.clone()),
            times: resources.times.clone(),
            halt: halt.clone(),
        }
    }

    /// The player's move in an unfinished position.
    pub fn choose(
        &mut self,
        player: &Player,
        position: Position,
        rules: Rules,
        draws: &Draws,
    ) -> Result<Choice> {
        self.choose_along(&mut Trail::default(), player, position, rules, draws)
    }

    /// The same, and faster if the game's earlier moves were chosen along this trail.
    #[inline(always)]
    pub fn choose_along(
        &mut self,
        trail: &mut Trail,
        player: &Player,
        position: Position,
        rules: Rules,
        draws: &Draws,
    ) -> Result<Choice> {
        let rows = position.rows();
        let pit = match &player.kind {
            Kind::Random => draws.highest(rows.own.occupied()),
            Kind::Search(level) => return self.search(trail, level, rows, rules, draws),
            Kind::Casual(casual) => casual.choose(&mut self.searcher, rows, rules, draws)?,
            Kind::Perfect { noise } => self.solver().choose(rows, *noise, draws, &self.halt)?,
            Kind::External(external) => self
                .processes
                .ask(player, external, position, rules, draws)?,
        };
        Ok(Choice { pit, depth: 0 })
    }

    /// [`Self::choose`], which records how long it took, unless a program had to start for it.
    pub fn choose_timed(
        &mut self,
        player: &Player,
        position: Position,
        rules: Rules,
        draws: &Draws,
    ) -> Result<Choice> {
        let starts_before = self.processes.starts;
        let started = Instant::now();
        let choice = self.choose(player, position, rules, draws)?;
        if self.processes.starts == starts_before {
            self.times.record(player, started.elapsed());
        }
        Ok(choice)
    }

    /// The same, without judging what an external player replies.
    pub fn reply(
        &mut self,
        player: &Player,
        position: Position,
        rules: Rules,
        draws: &Draws,
    ) -> Result<Reply> {
        let Kind::External(external) = &player.kind else {
            let choice = self.choose(player, position, rules, draws)?;
            return Ok(Reply::of_pit(choice.pit));
        };
        (self.processes).ask_for_reply(player, external, position, rules, draws)
    }

    #[inline(always)]
    fn search(
        &mut self,
        trail: &mut Trail,
        level: &Level,
        rows: Rows,
        rules: Rules,
        draws: &Draws,
    ) -> Result<Choice> {
        let Level {
            ref lookahead,
            noise,
            budget_ms,
            ..
        } = *level;
        let searcher = &mut self.searcher;
        let Some(milliseconds) = budget_ms else {
            let pit = searcher.choose_along(trail, rows, rules, lookahead, noise, draws)?;
            return Ok(Choice { pit, depth: 0 });
        };
        let budget = Duration::from_millis(milliseconds.into());
        let (pit, depth) = searcher.choose_within(budget, rows, rules, lookahead, noise, draws)?;
        Ok(Choice { pit, depth })
    }

    /// [`Self::scores`], or those that an external player replies with.
    pub fn reported_scores(
        &mut self,
        player: &Player,
        position: Position,
        rules: Rules,
        draws: &Draws,
        depth_reached: u8,
    ) -> Result<Scores> {
        if player.is_external() {
            return Ok(self.reply(player, position, rules, draws)?.scores(position));
        }
        self.scores(player, position, rules, depth_reached)
    }

    /// Each legal pit's score in stones, stores included, for a built-in player that searches.
    pub fn scores(
        &mut self,
        player: &Player,
        position: Position,
        rules: Rules,
        depth_reached: u8,
    ) -> Result<Scores> {
        let Some(mut lookahead) = player.lookahead() else {
            return Ok([None; Pit::ALL.len()]);
        };
        if depth_reached > 0 {
            lookahead.depth = depth_reached;
        }
        let store_lead = position.lead(position.turn()) * STONE;
        let scores = self.searcher.scores(position.rows(), rules, &lookahead)?;
        let in_stones = |score: i32| f64::from(score + store_lead) / f64::from(STONE);
        Ok(scores.map(|score| score.map(in_stones)))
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
