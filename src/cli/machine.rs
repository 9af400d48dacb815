//! The settings that decide how a result is computed, and never what it is.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rayon::ThreadPool;

use crate::arena::{Arena, Setup};
use crate::error::{Result, require};
use crate::game::Rules;
use crate::player::{Player, Resources, SourceFile};
use crate::progress::Progress;
use crate::search::Cache;
use crate::solver::{
    MAX_DATABASE_STONES, MIN_TABLE_MEGABYTES, MOST_STONES_SOLVED, Solver, SolverOptions, Workload,
};
use crate::store::Config;
use crate::text;

const MAX_MEGABYTES: u64 = 1 << 20;

#[derive(Clone)]
pub struct Machine {
    pub threads: usize,
    cache_megabytes: u64,
    move_timeout: Duration,
    database_stones: Option<u8>,
    database_folder: Option<PathBuf>,
    table_megabytes: Option<u64>,
    insist: bool,
    progress: Arc<dyn Progress>,
}

impl Machine {
    pub fn read(config: &Config, progress: Arc<dyn Progress>) -> Result<Self> {
        let from_environment = || {
            std::env::var_os("KALAH_LAB_DATABASE_DIR")
                .filter(|folder| !folder.is_empty())
                .map(PathBuf::from)
        };
        let folder = config
            .get("database-dir", |text| Ok(text.into()))?
            .or_else(from_environment);
        Ok(Self {
            threads: config
                .get("threads", |text| {
                    text::integer(text, 1..=Arena::MAX_THREADS)
                })?
                .unwrap_or_else(Arena::all_cores),
            cache_megabytes: config
                .get("cache-mb", |text| text::integer(text, 0..=MAX_MEGABYTES))?
                .unwrap_or(Cache::DEFAULT_MEGABYTES),
            move_timeout: config
                .get("move-timeout", text::duration)?
                .unwrap_or(Resources::DEFAULT_MOVE_TIMEOUT),
            database_stones: config.get("database-stones", |text| {
                text::integer(text, 0..=MAX_DATABASE_STONES)
            })?,
            database_folder: folder
                .or_else(|| dirs::cache_dir().map(|cache| cache.join("kalah-lab"))),
            table_megabytes: config.get("table-mb", |text| {
                text::integer(text, MIN_TABLE_MEGABYTES..=MAX_MEGABYTES)
            })?,
            insist: config.switch("insist")?,
            progress,
        })
    }

    pub fn pool(&self) -> Result<ThreadPool> {
        Arena::pool(self.threads)
    }

    pub fn resources(&self, games: u64, solver: Option<Arc<Solver>>) -> Result<Resources> {
        Ok(Resources {
            cache: Cache::for_games(games, self.cache_megabytes)?,
            solver,
            move_timeout: self.move_timeout,
        })
    }

    pub fn arena(&self, games: u64, solver: Option<Arc<Solver>>) -> Result<Arena> {
        Ok(Arena::new(
            self.pool()?,
            self.resources(games, solver)?,
            self.progress.clone(),
        ))
    }

    /// Refuses at once what these players cannot do. The result makes their arena, which may be slow.
    pub fn prepare<'a>(
        &self,
        setup: &Setup,
        players: impl IntoIterator<Item = &'a Player>,
        games: u64,
    ) -> Result<impl FnOnce() -> Result<Arena>> {
        let (rules, stones, mut needs_solver) = (setup.rules, setup.most_stones(), false);
        for player in players {
            player
                .source_files()
                .iter()
                .try_for_each(SourceFile::require_present)?;
            needs_solver |= player.is_perfect();
        }
        if needs_solver {
            self.require_solvable(stones)?;
        }
        Ok(move || {
            self.arena(
                games,
                needs_solver
                    .then(|| self.solver(rules, stones, Workload::ManyGames))
                    .transpose()?,
            )
        })
    }

    pub fn require_solvable(&self, stones: u8) -> Result<()> {
        require!(
            stones <= MOST_STONES_SOLVED || self.insist,
            "a position with {stones} stones in play is too large to solve in reasonable time (up to {MOST_STONES_SOLVED} take seconds, and six stones per pit may never finish); use fewer, or add --insist"
        );
        Ok(())
    }

    /// A solver for positions with up to `stones` in play.
    pub fn solver(&self, rules: Rules, stones: u8, workload: Workload) -> Result<Arc<Solver>> {
        self.require_solvable(stones)?;
        let usual = SolverOptions::new(stones, workload);
        let options = SolverOptions {
            database_stones: self.database_stones.unwrap_or(usual.database_stones),
            table_megabytes: self.table_megabytes.unwrap_or(usual.table_megabytes),
            folder: self.database_folder.clone(),
        };
        self.pool()?
            .install(|| Solver::open(rules, options, &*self.progress))
            .map(Arc::new)
    }
}
