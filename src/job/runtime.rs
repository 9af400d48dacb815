//! What a job lends its command: threads, caches, the solver and the progress.

use std::path::Path;
use std::sync::Arc;

use rayon::ThreadPool;

use super::forecast::Forecast;
use super::probing;
use super::user::User;
use crate::arena::{Arena, Setup};
use crate::error::{Result, require};
use crate::game::Rules;
use crate::interrupt::Halt;
use crate::player::{
    MoveChooser, MoveTimes, Notebook, Observations, Player, Resources, by_program,
};
use crate::progress::Progress;
use crate::search::Cache;
use crate::settings::Machine;
use crate::solver::{Solver, Workload, most_stones_solved};
use crate::store::{KnownCommands, StoredResult};

/// For work that decides as it goes how many games it plays, and so gets the whole cache.
pub const MANY_GAMES: u64 = u64::MAX;
/// Beyond the usual ones of each thread, no more processes than this are kept alive in all.
const MAX_PROCESSES: usize = 128;

#[derive(Clone)]
pub struct Runtime {
    pub machine: Machine,
    pub times: Arc<MoveTimes>,
    pub observations: Observations,
    pub user: User,
    commands: &'static dyn KnownCommands,
    /// The user's, with a forecast.
    progress: Arc<dyn Progress>,
}

/// An arena that is known to be possible. Starting it may take long, so that is left until the
/// result's folder is open.
pub struct ArenaPlan<'a> {
    pub runtime: &'a Runtime,
    pub setup: &'a Setup,
    pub players: Vec<&'a Player>,
    games: u64,
    /// Whether the players meet again and again, so that their processes are worth keeping.
    take_turns: bool,
    /// The most stones in play that the perfect player can meet, if it plays.
    stones_to_solve: Option<u8>,
}

impl Runtime {
    pub fn new(
        machine: Machine,
        observations: Observations,
        commands: &'static dyn KnownCommands,
        user: User,
    ) -> Self {
        let times = Arc::new(MoveTimes::default());
        Self {
            machine,
            observations,
            progress: Arc::new(Forecast::new(user.progress.clone(), times.clone())),
            commands,
            user,
            times,
        }
    }

    pub fn progress(&self) -> &dyn Progress {
        &*self.progress
    }

    pub fn stored_result(&self, folder: &Path) -> Result<StoredResult> {
        StoredResult::open(folder, self.commands)
    }

    pub fn notebook(&self) -> &Notebook {
        &self.observations.files.notebook
    }

    pub fn pool(&self) -> Result<ThreadPool> {
        Arena::pool(self.machine.threads)
    }

    /// With a cache no larger than `games` can fill.
    pub fn resources(&self, games: u64, solver: Option<Arc<Solver>>) -> Result<Resources> {
        Ok(Resources {
            cache: Cache::for_games(games, self.machine.cache_megabytes)?,
            solver,
            move_timeout: self.machine.move_timeout,
            times: self.times.clone(),
            observations: self.observations.clone(),
            processes: Resources::USUAL_PROCESSES,
            progress: self.progress.clone(),
        })
    }

    /// For a few moves of an external player, on this thread.
    pub fn chooser(&self) -> Result<MoveChooser> {
        Ok(MoveChooser::new(
            &self.resources(0, None)?,
            &Halt::default(),
        ))
    }

    pub fn arena(&self, games: u64, solver: Option<Arc<Solver>>) -> Result<Arena> {
        let resources = self.resources(games, solver)?;
        Ok(Arena::new(self.pool()?, resources, self.progress.clone()))
    }

    /// Refuses at once what these players cannot do.
    pub fn plan_arena<'a>(
        &'a self,
        setup: &'a Setup,
        players: impl IntoIterator<Item = &'a Player>,
        games: u64,
    ) -> Result<ArenaPlan<'a>> {
        let players: Vec<&Player> = players.into_iter().collect();
        let needs_solver = players.iter().any(|player| player.is_perfect());
        let stones_to_solve = needs_solver.then(|| setup.most_stones());
        if let Some(stones) = stones_to_solve {
            self.require_solvable(setup.rules, stones)?;
        }
        Ok(ArenaPlan {
            runtime: self,
            setup,
            players,
            games,
            take_turns: false,
            stones_to_solve,
        })
    }

    /// For work on whole games.
    pub fn require_solvable(&self, rules: Rules, stones: u8) -> Result<()> {
        self.require_within_limit(rules, stones, Workload::ManyGames)
    }

    fn require_within_limit(&self, rules: Rules, stones: u8, workload: Workload) -> Result<()> {
        let limit = most_stones_solved(rules, workload);
        require!(
            stones <= limit || self.machine.insist,
            "a position with {stones} stones in play is too large to solve in reasonable time (for \
             this work and these rules the limit is {limit}, and far more may never finish); use \
             fewer, or add --insist"
        );
        Ok(())
    }

    /// A solver for positions with up to `stones` in play.
    pub fn solver(&self, rules: Rules, stones: u8, workload: Workload) -> Result<Arc<Solver>> {
        self.require_within_limit(rules, stones, workload)?;
        let pool = self.pool()?;
        self.machine
            .solver
            .open(rules, stones, workload, &pool, self.progress())
    }

    /// For players whose games from the start position would hardly differ.
    pub fn warn_if_noiseless(&self, setup: &Setup, players: &[&Player]) {
        if setup.has_openings() || !players.iter().all(|player| player.is_noiseless()) {
            return;
        }
        let mut names: Vec<String> = players.iter().map(ToString::to_string).collect();
        names.dedup();
        self.progress.warn(&format!(
            "in games of {}, neither player has noise and there are no openings, so only ties \
             vary the play and the same few games repeat; add --opening-plies 6 or --openings \
             FILE, or give a player noise",
            names.join(" and ")
        ));
    }
}

impl ArenaPlan<'_> {
    /// For players that all play in every round, and not one after the other.
    pub fn taking_turns(self) -> Self {
        Self {
            take_turns: true,
            ..self
        }
    }

    pub fn start(self) -> Result<Arena> {
        let runtime = self.runtime;
        let solver = match self.stones_to_solve {
            Some(stones) => Some(runtime.solver(self.setup.rules, stones, Workload::ManyGames)?),
            None => None,
        };
        self.start_with(solver)
    }

    /// With a solver that is open already.
    pub fn start_with(self, solver: Option<Arc<Solver>>) -> Result<Arena> {
        let runtime = self.runtime;
        let programs = by_program(&self.players);
        if programs.is_empty() {
            return runtime.arena(self.games, solver);
        }
        let pool = Arena::waiting_pool(runtime.machine.threads, self.games)?;
        let mut resources = runtime.resources(self.games, solver)?;
        if self.take_turns {
            let share = MAX_PROCESSES / pool.current_num_threads();
            resources.processes = resources.processes.max(share.min(2 * self.players.len()));
        }
        let arena = Arena::new(pool, resources, runtime.progress.clone());
        probing::before_work(&programs, self.setup.rules, &arena, &runtime.observations)?;
        Ok(arena)
    }
}
