//! Do two players choose the same moves, given the same positions and draws?

use std::ops::ControlFlow;

use serde::Serialize;

use super::diff_runs::{Change, Compared, Fork, Sides};
use crate::arena::{Setup, Worker};
use crate::error::Result;
use crate::game::BySeat;
use crate::player::Player;
use crate::settings::Task;
use crate::settings::commands::diff::{DiffTask, PlayerDiffTask};
use crate::stats::{Estimate, Merge, Ratio};
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::output::Output;
use serde_json::json;

const EXAMPLES: usize = 6;
/// How often each external player must give the same answer again before a disagreement counts.
const CONFIRMATIONS: usize = 3;

pub const FIGURES: Figures = Figures {
    of: "diff of players",
    applies_to: |task| matches!(task, Task::Diff(DiffTask::Players(_))),
    blank: || json!(PlayerDiff::default()),
};

#[derive(Default, Serialize)]
#[serde(tag = "kind", rename = "players")]
pub struct PlayerDiff {
    pub verdict: Change,
    pub identical: bool,
    pub reproducible: bool,
    pub sides: Sides,
    pub games: u64,
    pub positions: u64,
    pub disagreements: u64,
    pub disagreement_rate: Estimate,
    /// Disagreements that are not counted, since a player changed its answer when asked again.
    pub unconfirmed: u64,
    pub examples: Vec<Example>,
}

#[derive(Serialize)]
pub struct Example {
    #[serde(flatten)]
    pub fork: Fork,
    /// For `hint --draws`.
    pub draws: Vec<u32>,
}

#[derive(Default)]
struct Disagreements {
    disagreements: Ratio,
    unconfirmed: u64,
    unrepeatable: [u64; 2],
    examples: Vec<Example>,
}

impl Disagreements {
    fn absorb(&mut self, other: Self) {
        self.disagreements.merge(&other.disagreements);
        self.unconfirmed += other.unconfirmed;
        self.unrepeatable.merge(&other.unrepeatable);
        for example in other.examples {
            if self.examples.len() < EXAMPLES
                && self
                    .examples
                    .iter()
                    .all(|known| known.fork.position != example.fork.position)
            {
                self.examples.push(example);
            }
        }
    }
}

/// The players take turns to play a game against themselves, and the other is asked every move.
fn examine(
    worker: &mut Worker,
    setup: &Setup,
    players: [&Player; 2],
    number: u64,
) -> Result<Disagreements> {
    let leader = usize::from(number.is_multiple_of(2));
    let record = worker
        .play(setup, BySeat([players[leader]; 2]), number)?
        .clone();
    let (mut findings, mut positions, mut disagreements) = (Disagreements::default(), 0, 0);
    findings.unrepeatable[leader] = record.unrepeatable.0.contains(&true).into();
    let draws: Vec<_> = setup.draws_of(&record.game, number).collect();
    for (index, played) in record.game.chosen() {
        let (position, draws) = (record.game.before(index), &draws[index]);
        let mut ask = |side: usize| {
            worker
                .chooser
                .choose(players[side], position, setup.rules, draws)
                .map(|choice| choice.pit)
        };
        let mut pits = [played.pit; 2];
        pits[1 - leader] = ask(1 - leader)?;
        positions += 1;
        if pits[0] == pits[1] {
            continue;
        }
        let mut confirmed = true;
        for side in (0..2).filter(|&side| players[side].is_external() || players[side].is_timed()) {
            for _ in 0..CONFIRMATIONS {
                let repeats = ask(side)? == pits[side];
                findings.unrepeatable[side] += u64::from(!repeats);
                confirmed &= repeats;
            }
        }
        findings.unconfirmed += u64::from(!confirmed);
        disagreements += u64::from(confirmed);
        if confirmed && findings.examples.is_empty() {
            let fork = Fork {
                game: number,
                ply: index + 1,
                seat: played.seat,
                position,
                position_b: None,
                a: pits[0],
                b: pits[1],
            };
            findings.examples.push(Example {
                fork,
                draws: draws.0[..position.legal_moves().len()].to_vec(),
            });
        }
    }
    findings.disagreements.add(disagreements, positions);
    Ok(findings)
}

pub fn diff(
    task: &PlayerDiffTask,
    equipment: &Equipment,
    output: &mut Output,
) -> Result<PlayerDiff> {
    let setup = &task.setup;
    let players = task.players.each_ref();
    let games = task.games;
    let arena = equipment.plan_arena(setup, players, 2 * games)?;
    output.open()?;
    let arena = arena.start()?;
    let mut all = Disagreements::default();
    arena.progress.begin("games", 0, games);
    arena.fold(
        0..games,
        Vec::new,
        |worker, index, batch| {
            batch.push(
                examine(worker, setup, players, index + 1)
                    .map_err(|error| error.at(format!("game {}", index + 1)))?,
            );
            Ok(())
        },
        |batch, _| {
            arena.progress.advance(batch.len() as u64);
            batch.into_iter().for_each(|findings| all.absorb(findings));
            Ok(ControlFlow::Continue(()))
        },
    )?;
    let [a, b] = [0, 1].map(|side| Compared {
        name: players[side].to_string(),
        games,
        reproducible: all.unrepeatable[side] == 0 && !players[side].is_timed(),
    });
    let reproducible = a.reproducible && b.reproducible;
    let identical = all.disagreements.x + all.unconfirmed == 0;
    Ok(PlayerDiff {
        verdict: if identical {
            Change::Identical
        } else if reproducible {
            Change::Different
        } else {
            Change::Undecided
        },
        identical,
        reproducible,
        sides: Sides { a, b },
        games,
        positions: all.disagreements.y,
        disagreements: all.disagreements.x,
        disagreement_rate: all.disagreements.rate(),
        unconfirmed: all.unconfirmed,
        examples: all.examples,
    })
}
