//! A fixed workload, with a signature of every move played.

use std::ops::ControlFlow;
use std::time::Instant;

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use super::settings::BenchCommand;
use crate::arena::{Arena, GameNumbers, Setup, Worker, streams_of};
use crate::error::Result;
use crate::game::BySeat;
use crate::job::Runtime;
use crate::player::Player;
use crate::search::Instructions;

/// Games of one player against itself.
struct BenchCase {
    player: &'static str,
    games: u64,
    cache: bool,
}

const CASES: [BenchCase; 5] = [
    BenchCase::uncached("random", 200_000),
    BenchCase::uncached("easy", 50_000),
    BenchCase::uncached("medium", 2000),
    BenchCase::uncached("hard", 20),
    BenchCase::cached("medium", 50_000),
];

impl BenchCase {
    const fn uncached(player: &'static str, games: u64) -> Self {
        Self {
            player,
            games,
            cache: false,
        }
    }

    const fn cached(player: &'static str, games: u64) -> Self {
        Self {
            player,
            games,
            cache: true,
        }
    }
}

#[derive(Serialize)]
pub struct Bench {
    pub signature: String,
    pub workloads: Vec<Throughput>,
    /// Those that the search ran on.
    pub instructions: &'static str,
}

#[derive(Serialize)]
pub struct Throughput {
    pub player: &'static str,
    pub cache: bool,
    pub games: u64,
    pub moves: u64,
    pub games_per_second: f64,
    pub moves_per_second: f64,
}

pub fn measure(command: &BenchCommand, runtime: &Runtime) -> Result<Bench> {
    let mut runtime = runtime.clone();
    runtime.machine.threads = command.threads;
    let mut signature = Xxh3::new();
    let mut workloads = Vec::new();
    for case in &CASES {
        workloads.push(measure_case(case, &runtime, &mut signature)?);
    }
    Ok(Bench {
        signature: format!("{:016x}", signature.digest()),
        workloads,
        instructions: Instructions::chosen().name(),
    })
}

fn measure_case(case: &BenchCase, runtime: &Runtime, signature: &mut Xxh3) -> Result<Throughput> {
    let player: Player = case.player.parse()?;
    let cached_games = if case.cache { case.games } else { 0 };
    let arena = runtime.arena(cached_games, None)?;

    let started = Instant::now();
    let moves = play(&arena, &player, case.games, signature)?;
    let seconds = started.elapsed().as_secs_f64();
    Ok(Throughput {
        player: case.player,
        cache: case.cache,
        games: case.games,
        moves,
        games_per_second: case.games as f64 / seconds,
        moves_per_second: moves as f64 / seconds,
    })
}

/// Adds every move to `signature`, and gives their number.
fn play(arena: &Arena, player: &Player, games: u64, signature: &mut Xxh3) -> Result<u64> {
    let setup = Setup {
        seed: 1,
        ..Setup::default()
    };
    let players = BySeat([player; 2]);
    let mut moves = 0;
    arena.fold_groups(
        0..games,
        Worker::group_size(&[player]),
        Vec::new,
        |worker, indices, pits| {
            for record in worker.play_group(
                &setup,
                players,
                streams_of(indices),
                GameNumbers::ONE_PER_STREAM,
            )? {
                pits.extend(record.game.moves().iter().map(|played| played.pit.number()));
            }
            Ok(())
        },
        |pits, _| {
            signature.update(&pits);
            moves += pits.len() as u64;
            Ok(ControlFlow::Continue(()))
        },
    )?;
    Ok(moves)
}
