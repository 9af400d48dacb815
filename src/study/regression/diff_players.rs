//! Do two players choose the same moves, given the same positions and draws?

use std::ops::ControlFlow;

use serde::Serialize;
use serde_json::json;

use super::change::{Change, Fork, SideSummary, Sides};
use crate::arena::{Setup, Worker};
use crate::error::Result;
use crate::game::{BySeat, Game, Pit, Position};
use crate::player::Player;
use crate::search::Draws;
use crate::settings::Task;
use crate::settings::commands::diff::{DiffTask, PlayerDiffTask};
use crate::stats::{Estimate, Merge, Ratio};
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::output::Output;

const LISTED_EXAMPLES: usize = 6;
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

pub fn diff(
    task: &PlayerDiffTask,
    equipment: &Equipment,
    output: &mut Output,
) -> Result<PlayerDiff> {
    let setup = &task.setup;
    let players = task.players.each_ref();
    // Both players choose in every position, which fills the cache like twice the games.
    let arena = equipment.plan_arena(setup, players, 2 * task.games)?;
    output.open_for_play(&arena)?;
    let arena = arena.start()?;

    let mut total = DisagreementTally::default();
    arena.progress.begin("games", 0, task.games);
    arena.fold(
        0..task.games,
        Vec::new,
        |worker, index, batch| {
            let number = index + 1;
            let tally = Examiner::new(worker, setup, players)
                .examine_game(number)
                .map_err(|error| error.at(format!("game {number}")))?;
            batch.push(tally);
            Ok(())
        },
        |batch, _| {
            arena.progress.advance(batch.len() as u64);
            for tally in batch {
                total.absorb(tally);
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;
    Ok(total.finish(task))
}

#[derive(Default)]
struct DisagreementTally {
    /// Confirmed disagreements over positions.
    confirmed: Ratio,
    unconfirmed: u64,
    /// How often each player changed its answer.
    changed_answers: [u64; 2],
    examples: Vec<Example>,
}

impl DisagreementTally {
    fn absorb(&mut self, other: Self) {
        self.confirmed.merge(&other.confirmed);
        self.unconfirmed += other.unconfirmed;
        self.changed_answers.merge(&other.changed_answers);
        for example in other.examples {
            if self.examples.len() < LISTED_EXAMPLES && !self.has_example_in(example.fork.position)
            {
                self.examples.push(example);
            }
        }
    }

    fn has_example_in(&self, position: Position) -> bool {
        self.examples
            .iter()
            .any(|example| example.fork.position == position)
    }

    fn finish(self, task: &PlayerDiffTask) -> PlayerDiff {
        let summary = |side: usize| SideSummary {
            name: task.players[side].to_string(),
            games: task.games,
            reproducible: self.changed_answers[side] == 0 && !task.players[side].is_timed(),
        };
        let sides = Sides {
            a: summary(0),
            b: summary(1),
        };
        let reproducible = sides.a.reproducible && sides.b.reproducible;
        let disagreements = self.confirmed.x;
        let identical = disagreements == 0 && self.unconfirmed == 0;
        let verdict = if identical {
            Change::Identical
        } else if reproducible {
            Change::Different
        } else {
            Change::Undecided
        };
        PlayerDiff {
            verdict,
            identical,
            reproducible,
            sides,
            games: task.games,
            positions: self.confirmed.y,
            disagreements,
            disagreement_rate: self.confirmed.rate(),
            unconfirmed: self.unconfirmed,
            examples: self.examples,
        }
    }
}

/// What a player is given to choose a move.
struct Prompt {
    position: Position,
    draws: Draws,
}

impl Prompt {
    fn example(&self, game: u64, ply: usize, [a, b]: [Pit; 2]) -> Example {
        let fork = Fork {
            game,
            ply,
            seat: self.position.turn(),
            position: self.position,
            position_b: None,
            a,
            b,
        };
        let used_draws = self.position.legal_moves().len();
        Example {
            fork,
            draws: self.draws.0[..used_draws].to_vec(),
        }
    }
}

/// Puts the positions of one game to both players.
struct Examiner<'a> {
    worker: &'a mut Worker,
    setup: &'a Setup,
    players: [&'a Player; 2],
    tally: DisagreementTally,
}

impl<'a> Examiner<'a> {
    fn new(worker: &'a mut Worker, setup: &'a Setup, players: [&'a Player; 2]) -> Self {
        Self {
            worker,
            setup,
            players,
            tally: DisagreementTally::default(),
        }
    }

    /// The players take turns to play a game against themselves, and the other is asked every move.
    fn examine_game(mut self, number: u64) -> Result<DisagreementTally> {
        let leader = if number.is_multiple_of(2) { 1 } else { 0 };
        let follower = 1 - leader;
        let game = self.play_alone(leader, number)?;
        let draws: Vec<Draws> = self.setup.draws_of(&game, number).collect();

        let mut positions = 0;
        let mut disagreements = 0;
        for (index, played) in game.chosen() {
            let question = Prompt {
                position: game.before(index),
                draws: draws[index],
            };
            let mut answers = [played.pit; 2];
            answers[follower] = self.ask(follower, &question)?;
            positions += 1;
            if answers[follower] == answers[leader] {
                continue;
            }
            if !self.confirm(&question, answers)? {
                self.tally.unconfirmed += 1;
                continue;
            }
            disagreements += 1;
            if self.tally.examples.is_empty() {
                let example = question.example(number, index + 1, answers);
                self.tally.examples.push(example);
            }
        }
        self.tally.confirmed.add(disagreements, positions);
        Ok(self.tally)
    }

    fn play_alone(&mut self, side: usize, number: u64) -> Result<Game> {
        let players = BySeat([self.players[side]; 2]);
        let record = self.worker.play(self.setup, players, number)?;
        if record.unrepeatable.0.contains(&true) {
            self.tally.changed_answers[side] += 1;
        }
        Ok(record.game.clone())
    }

    fn ask(&mut self, side: usize, question: &Prompt) -> Result<Pit> {
        let Prompt { position, draws } = question;
        let chooser = &mut self.worker.chooser;
        let choice = chooser.choose(self.players[side], *position, self.setup.rules, draws)?;
        Ok(choice.pit)
    }

    /// Whether both players keep to their answers. Only an external or a timed one might not.
    fn confirm(&mut self, question: &Prompt, answers: [Pit; 2]) -> Result<bool> {
        let mut confirmed = true;
        for (side, player) in self.players.into_iter().enumerate() {
            if !player.is_external() && !player.is_timed() {
                continue;
            }
            for _ in 0..CONFIRMATIONS {
                if self.ask(side, question)? != answers[side] {
                    self.tally.changed_answers[side] += 1;
                    confirmed = false;
                }
            }
        }
        Ok(confirmed)
    }
}
