//! The library's way into the arena.

use std::ops::ControlFlow;
use std::sync::Arc;

use rayon::ThreadPool;

use super::generator::Generator;
use super::numbers::GameNumbers;
use super::play::Worker;
use super::schedule::Arena;
use super::setup::Setup;
use super::stream::streams_of;
use crate::error::{Result, require};
use crate::game::{BySeat, Game, Rules};
use crate::player::{Player, Resources};
use crate::progress::Silent;
use crate::search::Cache;
use crate::solver::{Solver, SolverConfig, Workload, most_stones_solved};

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
            setup: Setup::plain(Rules::default()),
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
    /// If `games`, the threads or the opening plies are beyond their limits, if the perfect player
    /// gets more than four stones in each pit, or if an external player fails.
    ///
    /// # Panics
    /// If `visit` does.
    pub fn play(&self, games: u64, mut visit: impl FnMut(u64, &Game) + Send) -> Result<()> {
        self.check_limits(games)?;
        let pool = Arena::pool(self.threads)?;
        let solver = self.open_solver(&pool)?;
        let resources = Resources {
            cache: Cache::for_games(games, Cache::DEFAULT_MEGABYTES)?,
            solver,
            ..Resources::default()
        };
        let arena = Arena::new(pool, resources, Arc::new(Silent));
        let players = self.players.0.each_ref();
        arena.fold_groups(
            0..games,
            Worker::group_size(&players),
            Vec::new,
            |worker, indices, batch| {
                let streams = streams_of(indices);
                let records = worker.play_group(
                    &self.setup,
                    BySeat(players),
                    streams,
                    GameNumbers::ONE_PER_STREAM,
                )?;
                batch.extend(records.map(|record| record.game.clone()));
                Ok(())
            },
            |batch, indices| {
                for (index, game) in indices.zip(&batch) {
                    visit(index + 1, game);
                }
                Ok(ControlFlow::Continue(()))
            },
        )
    }

    fn check_limits(&self, games: u64) -> Result<()> {
        let setup = &self.setup;
        let limit = setup.generator.max_games();
        require!(
            games <= limit,
            "{games} games are more than this generator's limit of {limit}"
        );
        require!(
            (1..=Arena::MAX_THREADS).contains(&(self.threads as u64)),
            "{} threads are outside the limit of 1 to {}",
            self.threads,
            Arena::MAX_THREADS
        );
        require!(
            setup.opening_plies as u64 <= Setup::MAX_OPENING_PLIES,
            "{} opening plies are more than the limit of {}",
            setup.opening_plies,
            Setup::MAX_OPENING_PLIES
        );
        let limit = most_stones_solved(setup.rules, Workload::ManyGames);
        require!(
            !self.needs_solver() || setup.most_stones() <= limit,
            "the perfect player needs too long for more than {limit} stones; \
             use up to four in each pit"
        );
        Ok(())
    }

    fn needs_solver(&self) -> bool {
        self.players.0.iter().any(Player::is_perfect)
    }

    /// A solver, if a player needs one.
    fn open_solver(&self, pool: &ThreadPool) -> Result<Option<Arc<Solver>>> {
        if !self.needs_solver() {
            return Ok(None);
        }
        let stones = self.setup.most_stones();
        SolverConfig::default()
            .open(self.setup.rules, stones, Workload::ManyGames, pool, &Silent)
            .map(Some)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn between(south: &str, north: &str) -> SelfPlay {
        SelfPlay::new(south.parse().unwrap(), north.parse().unwrap())
    }

    #[test]
    #[should_panic = "the visitor's own"]
    fn a_panic_of_the_visitor_reaches_the_caller() {
        let visit = |number, _: &Game| assert!(number < 100, "the visitor's own");
        let _ = between("random", "random").threads(3).play(1 << 30, visit);
    }

    #[test]
    fn limits_are_refused() {
        let random = between("random", "random");
        for (self_play, limit) in [
            (
                between("perfect", "easy").rules(Rules::new(6, false).unwrap()),
                "48 stones",
            ),
            (random.clone().opening_plies(101), "limit of 100"),
            (random.threads(0), "1 to 1024"),
        ] {
            let error = self_play.play(1, |_, _| {}).unwrap_err();
            assert!(error.to_string().contains(limit));
        }
    }
}
