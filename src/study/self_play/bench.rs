//! A fixed workload, with a signature of every move played.

use std::ops::ControlFlow;
use std::time::Instant;

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use crate::arena::{Setup, Worker, streams_of};
use crate::error::Result;
use crate::game::BySeat;
use crate::player::Player;
use crate::settings::commands::bench::BenchTask;
use crate::study::equipment::Equipment;

/// The player in both seats, the games, and whether the cache is on.
const WORKLOAD: [(&str, u64, bool); 5] = [
    ("random", 200_000, false),
    ("easy", 50_000, false),
    ("medium", 2000, false),
    ("hard", 20, false),
    ("medium", 50_000, true),
];

#[derive(Serialize)]
pub struct Bench {
    pub signature: String,
    pub workloads: Vec<Rate>,
}

#[derive(Serialize)]
pub struct Rate {
    pub player: &'static str,
    pub cache: bool,
    pub games: u64,
    pub moves: u64,
    pub games_per_second: f64,
    pub moves_per_second: f64,
}

pub fn measure(task: &BenchTask, equipment: &Equipment) -> Result<Bench> {
    let mut equipment = equipment.clone();
    equipment.machine.threads = task.threads;
    let (mut signature, mut workloads, setup) = (
        Xxh3::new(),
        Vec::new(),
        Setup {
            seed: 1,
            ..Setup::default()
        },
    );
    for (name, games, cache) in WORKLOAD {
        let (player, arena, mut moves): (Player, _, _) = (
            name.parse()?,
            equipment.arena(if cache { games } else { 0 }, None)?,
            0,
        );
        let started = Instant::now();
        arena.fold_groups(
            0..games,
            Worker::group_size(&[&player]),
            Vec::new,
            |worker, indices, pits| {
                for record in
                    worker.play_group(&setup, BySeat([&player; 2]), streams_of(indices))?
                {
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
        let [games_per_second, moves_per_second] =
            [games, moves].map(|count| count as f64 / started.elapsed().as_secs_f64());
        workloads.push(Rate {
            player: name,
            cache,
            games,
            moves,
            games_per_second,
            moves_per_second,
        });
    }
    Ok(Bench {
        signature: format!("{:016x}", signature.digest()),
        workloads,
    })
}
