//! A hint for one position, or only its value.

use serde::Serialize;

use super::settings::HintCommand;
use crate::arena::{Arena, Worker};
use crate::commands::exact_values::watched_margin;
use crate::commands::move_advice::{self, Hint, HintRequest, by_legal_pit};
use crate::error::Result;
use crate::game::Position;
use crate::interrupt::Halt;
use crate::job::Runtime;
use crate::player::{MoveChooser, Question};
use crate::search::Odds;
use crate::solver::Workload;

#[derive(Serialize)]
pub struct PositionValue {
    pub position: Position,
    /// The final margin for the side to move.
    pub value: i32,
}

pub fn solve(request: &HintRequest, runtime: &Runtime) -> Result<PositionValue> {
    let chooser = chooser_for(request, runtime)?;
    let position = request.question.position;
    let search = || watched_margin(chooser.solver(), position, runtime.progress());
    let value = runtime.pool()?.install(search)?;
    Ok(PositionValue { position, value })
}

pub fn advise(command: &HintCommand, runtime: &Runtime) -> Result<Hint> {
    let request = &command.request;
    let mut chooser = chooser_for(request, runtime)?;
    let work = || move_advice::hint(&mut chooser, request, runtime.progress());
    let mut hint = runtime.pool()?.install(work)?;
    if hint.probability == [None; 6] && command.samples > 0 {
        let odds = sampled_odds(command, &runtime.arena(0, None)?)?;
        hint.probability = by_legal_pit(Some(odds), hint.position);
        hint.samples = Some(command.samples);
    }
    Ok(hint)
}

/// Each answer comes from a fresh process, since a player may remember its last.
fn sampled_odds(command: &HintCommand, arena: &Arena) -> Result<Odds> {
    let HintRequest {
        question,
        rules,
        player,
    } = &command.request;
    let ask = |worker: &mut Worker, index| {
        let question = Question {
            // Not the odd sets of draws, which depend on the even ones.
            draws: command.setup.draws_in(question.position, 2 * index),
            ..question.clone()
        };
        worker.chooser.choose_afresh(player, *rules, [&question])
    };
    let mut picks = [0.0; 6];
    arena.for_each("moves", command.samples, ask, |pits| {
        picks[pits[0].index()] += 1.0
    })?;
    Ok(Odds::in_proportion_to(picks))
}

fn chooser_for(request: &HintRequest, runtime: &Runtime) -> Result<MoveChooser> {
    let mut solver = None;
    if request.player.is_perfect() {
        let stones = request.question.position.rows().stones();
        solver = Some(runtime.solver(request.rules, stones, Workload::OnePosition)?);
        runtime.progress().begin("positions", 0, 0);
    }
    let resources = runtime.resources(0, solver)?;
    Ok(MoveChooser::new(&resources, &Halt::default()))
}
