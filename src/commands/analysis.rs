//! What an analysis needs before its long work: its folder, the solver, and any games of its own.

use std::sync::Arc;

use crate::arena::{Arena, Setup, Worker};
use crate::commands::game_source::GameSource;
use crate::commands::originals::OriginWatch;
use crate::error::Result;
use crate::game::{BySeat, Rules};
use crate::job::{MANY_GAMES, PendingResult, Runtime};
use crate::player::Player;
use crate::settings::Sample;
use crate::solver::{Solver, Workload};
use crate::stats::GameCounts;
use crate::store::Folder;

pub struct Analysis<'a> {
    pub folder: &'a Folder,
    pub solver: Arc<Solver>,
    pub arena: Arena,
}

impl<'a> Analysis<'a> {
    /// For positions with up to `stones` in play. The `players` will be asked for moves.
    pub fn open(
        rules: Rules,
        stones: u8,
        players: &[&Player],
        runtime: &Runtime,
        pending: &'a mut PendingResult,
    ) -> Result<Self> {
        runtime
            .require_solvable(rules, stones)
            .map_err(|error| error.at("without a lower --max-stones"))?;
        let setup = Setup::plain(rules);
        // The perfect player shares the solver.
        let others = players.iter().copied().filter(|it| !it.is_perfect());
        let games = if players.is_empty() { 0 } else { MANY_GAMES };
        let plan = runtime.plan_arena(&setup, others, games)?.taking_turns();
        let folder = pending.open_for_play(&plan)?;
        let solver = runtime.solver(rules, stones, Workload::ManyGames)?;
        Ok(Self {
            folder,
            arena: plan.start_with(Some(solver.clone()))?,
            solver,
        })
    }

    /// The same for players who play whole games, and so may need more stones solved.
    pub fn open_for_games(
        setup: &Setup,
        stones: u8,
        players: &[&Player],
        runtime: &Runtime,
        pending: &'a mut PendingResult,
    ) -> Result<Self> {
        let mut stones = stones;
        if players.iter().any(|player| player.is_perfect()) {
            stones = setup.most_stones();
            runtime.require_solvable(setup.rules, stones)?;
        }
        Self::open(setup.rules, stones, players, runtime, pending)
    }

    pub fn play(&self, sample: &Sample, setup: &Setup) -> Result<GameSource> {
        let players = BySeat(sample.players.0.each_ref());
        let play = |worker: &mut Worker, index: u64| {
            let record = worker.play(setup, players, index + 1);
            let record = record.map_err(|error| error.at(format!("game {}", index + 1)))?;
            Ok((record.game.clone(), GameCounts::of(record)))
        };
        let mut games = Vec::new();
        let mut watch = OriginWatch::new(setup, players.0);
        let mut is_reproducible = !players.0.into_iter().any(Player::is_timed);
        self.arena
            .for_each("games", sample.games, play, |(game, counts)| {
                games.push(game);
                is_reproducible &= !counts.unrepeatable.0.contains(&true);
                watch.add(counts);
            })?;
        Ok(GameSource::Played {
            games,
            players: BySeat(players.0.map(Player::to_string)),
            rules: setup.rules,
            is_reproducible,
            origin: watch.origin(),
        })
    }
}
