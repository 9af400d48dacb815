//! The library's way into the arena.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Arena, Generator, Setup, Worker, streams_of};
use crate::error::{Result, require};
use crate::game::{BySeat, Game, Rules};
use crate::player::{Player, Resources};
use crate::progress::Silent;
use crate::search::Cache;
use crate::solver::{Solver, SolverOptions, Workload};

/// Games between two players: the same games that `kalah-lab run` plays with these settings.
///
/// The [crate's front page](crate) has an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct SelfPlay {
    players: BySeat<Player>,
    setup: Setup,
    threads: usize,
}

impl SelfPlay {
    /// With the default rules and generator, seed 1, no openings and all cores.
    pub fn new(south: Player, north: Player) -> Self {
        Self {
            players: BySeat([south, north]),
            setup: Setup { seed: 1, ..Setup::default() },
            threads: Arena::all_cores(),
        }
    }

    /// Sets the variant of the rules.
    pub fn rules(mut self, rules: Rules) -> Self {
        self.setup.rules = rules;
        self
    }

    /// Sets the source of the random draws.
    pub fn generator(mut self, generator: Generator) -> Self {
        self.setup.generator = generator;
        self
    }

    /// Sets its seed.
    pub fn seed(mut self, seed: u64) -> Self {
        self.setup.seed = seed;
        self
    }

    /// Begins each game with this many random moves.
    pub fn opening_plies(mut self, plies: u8) -> Self {
        self.setup.opening_plies = plies.into();
        self
    }

    /// Sets the number of worker threads, which never changes a game.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Plays the games in parallel, and shows each to `visit` in order, with its number from 1.
    ///
    /// The perfect player's endgame database is built in memory for each call.
    ///
    /// # Errors
    /// If `games` or the threads are beyond their limits, or an external player fails.
    pub fn play(&self, games: u64, mut visit: impl FnMut(u64, &Game) + Send) -> Result<()> {
        let (setup, limit) = (&self.setup, self.setup.generator.max_games());
        require!(games <= limit, "{games} games are more than this generator's limit of {limit}");
        require!(
            (1..=Arena::MAX_THREADS).contains(&(self.threads as u64)),
            "{} threads are outside the limit of 1 to {}",
            self.threads,
            Arena::MAX_THREADS
        );
        let pool = Arena::pool(self.threads)?;
        let open_solver = || {
            pool.install(|| {
                Solver::open(
                    setup.rules,
                    SolverOptions::new(setup.most_stones(), Workload::ManyGames),
                    &Silent,
                )
            })
            .map(Arc::new)
        };
        let solver = self.players.0.iter().any(Player::is_perfect).then(open_solver).transpose()?;
        let resources = Resources {
            cache: Cache::for_games(games, Cache::DEFAULT_MEGABYTES)?,
            solver,
            move_timeout: Resources::DEFAULT_MOVE_TIMEOUT,
        };
        let players = self.players.0.each_ref();
        Arena::new(pool, resources, Arc::new(Silent)).fold_groups(
            0..games,
            Worker::group_size(&players),
            Vec::new,
            |worker, indices, batch| {
                let records = worker.play_group(setup, BySeat(players), streams_of(indices))?;
                batch.extend(records.map(|record| record.game.clone()));
                Ok(())
            },
            |batch, indices| {
                indices.zip(&batch).for_each(|(index, game)| visit(index + 1, game));
                Ok(ControlFlow::Continue(()))
            },
        )
    }
}
