//! A hint for one position, or only its value.

use serde::Serialize;

use crate::commands::move_advice::{self, Hint, HintRequest};
use crate::error::Result;
use crate::game::Position;
use crate::interrupt::Halt;
use crate::job::Runtime;
use crate::player::MoveChooser;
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
    let search = || chooser.solver().final_margin(position);
    let value = runtime.pool()?.install(search)?;
    Ok(PositionValue { position, value })
}

pub fn advise(request: &HintRequest, runtime: &Runtime) -> Result<Hint> {
    let mut chooser = chooser_for(request, runtime)?;
    let work = || move_advice::hint(&mut chooser, request, runtime.progress());
    runtime.pool()?.install(work)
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
