//! What a level costs a browser: the positions that a plain alpha-beta visits for one move.

use serde::Serialize;

use crate::arena::{Record, Setup};
use crate::error::Result;
use crate::game::BySeat;
use crate::interrupt::Halt;
use crate::player::{Kind, Player};
use crate::search::plain_search_positions;
use crate::study::stages::{Stage, StageRunner};

/// Fewer for deep levels, where a plain search takes most of a second for each game.
fn sample_games(depth: u8) -> u64 {
    if depth <= 8 { 20 } else { 4 }
}

#[derive(Default, Serialize)]
pub struct Cost {
    pub player: String,
    pub sampled_moves: u64,
    pub median_positions: u64,
    pub worst_positions: u64,
}

/// The costs of those `players` that are built-in searchers, and of the shipped levels.
pub fn measure(runner: &mut StageRunner, setup: &Setup, players: &[Player]) -> Result<Vec<Cost>> {
    let mut players = players.to_vec();
    for name in ["easy", "medium", "hard"] {
        let shipped: Player = name.parse()?;
        players.extend(Some(shipped).filter(|shipped| !players.contains(shipped)));
    }
    let (setup, halt) = (setup.without_openings(), Halt::default());
    let mut costs = Vec::new();
    for player in &players {
        let Kind::Search(level) = &player.kind else {
            continue;
        };
        let games = sample_games(level.lookahead.depth);
        runner.arena.progress.begin("games", 0, games);
        runner.arena.progress.status(&format!("cost of {player}"));
        let stage = Stage {
            kind: "cost",
            players: &[player],
            indices: 0..games,
            steps: 1,
        };
        let Sample(mut counts) = runner.stage(&stage, |worker, streams, sample: &mut Sample| {
            let mut counts = Vec::new();
            for Record { game, .. } in worker.play_group(&setup, BySeat([player; 2]), streams)? {
                for (index, _) in game.chosen() {
                    let rows = game.before(index).rows();
                    counts.push(plain_search_positions(
                        rows,
                        setup.rules,
                        level.lookahead,
                        &halt,
                    )?);
                }
            }
            sample.0.extend(counts);
            Ok(())
        })?;
        counts.sort_unstable();
        costs.push(Cost {
            player: player.to_string(),
            sampled_moves: counts.len() as u64,
            median_positions: counts[counts.len() / 2],
            worst_positions: counts[counts.len() - 1],
        });
    }
    Ok(costs)
}

#[derive(Default, Serialize, serde::Deserialize)]
struct Sample(Vec<u64>);

impl crate::stats::Merge for Sample {
    fn merge(&mut self, other: &Self) {
        self.0.extend(&other.0);
    }
}
