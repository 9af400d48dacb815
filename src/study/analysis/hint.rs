//! What a player would do in a position, and why.

use serde::Serialize;

use super::values::{PitMargins, PositionValues, best_of};
use crate::error::Result;
use crate::game::{GradedGame, Move, Pit, Position, Rules};
use crate::interrupt::Halt;
use crate::player::{Kind, MoveChooser, Scores};
use crate::progress::Progress;
use crate::search::{self, STONE};
use crate::settings::commands::hint::HintTask;
use crate::solver::{Solver, Workload};
use crate::study::equipment::Equipment;

#[derive(Serialize)]
pub struct Hint {
    pub position: Position,
    pub player: String,
    pub pit: Pit,
    pub reason: &'static str,
    /// In stones for the side to move. A player that does not search has none.
    pub scores: [Option<f64>; 6],
    /// Reached under a time budget.
    pub depth: Option<u8>,
    /// The final margin under perfect play, and a line that gets it.
    pub value: Option<i32>,
    pub line: Option<GradedGame>,
    #[serde(skip)]
    pub moves: Vec<Move>,
}

#[derive(Serialize)]
pub struct PositionValue {
    pub position: Position,
    /// The final margin for the side to move.
    pub value: i32,
}

pub fn solve(task: &HintTask, equipment: &Equipment) -> Result<PositionValue> {
    let chooser = chooser_for(task, equipment)?;
    let position = task.question.position;
    let search = || chooser.solver().final_margin(position);
    let value = equipment.pool()?.install(search)?;
    Ok(PositionValue { position, value })
}

pub fn advise(task: &HintTask, equipment: &Equipment) -> Result<Hint> {
    let mut chooser = chooser_for(task, equipment)?;
    let work = || hint(&mut chooser, task, equipment.progress());
    equipment.pool()?.install(work)
}

fn chooser_for(task: &HintTask, equipment: &Equipment) -> Result<MoveChooser> {
    let mut solver = None;
    if task.player.is_perfect() {
        let stones = task.question.position.rows().stones();
        solver = Some(equipment.solver(task.rules, stones, Workload::OnePosition)?);
        equipment.progress().begin("positions", 0, 0);
    }
    let resources = equipment.resources(0, solver)?;
    Ok(MoveChooser::new(&resources, &Halt::default()))
}

/// The mover's final margin after each legal pit, found on all threads of the current pool.
pub fn final_margins(
    solver: &Solver,
    position: Position,
    rules: Rules,
    progress: &dyn Progress,
) -> Result<[Option<i32>; 6]> {
    let mut margins = [None; 6];
    for pit in position.legal_moves() {
        let played = position.play_legal(pit, rules);
        let margin = solver.final_margin(played.after)?;
        margins[pit.index()] = Some(if played.extra_turn { margin } else { -margin });
        progress.advance(1);
    }
    Ok(margins)
}

pub fn hint(chooser: &mut MoveChooser, task: &HintTask, progress: &dyn Progress) -> Result<Hint> {
    if !task.player.is_perfect() {
        return from_player(task, chooser);
    }
    let solver = chooser.solver();
    let margins = final_margins(solver, task.question.position, task.rules, progress)?;
    from_margins(task, margins, &PositionValues::new(solver, task.rules))
}

pub(super) fn from_player(task: &HintTask, chooser: &mut MoveChooser) -> Result<Hint> {
    let HintTask {
        player,
        rules,
        question,
        ..
    } = task;
    if player.is_external() {
        let decision = chooser.decide(player, *rules, question)?;
        return Ok(Hint::new(task, decision.pit, decision.scores));
    }
    let choice = chooser.choose(player, *rules, question)?;
    let scores = chooser.scores(player, question.position, *rules, choice.depth)?;
    Ok(Hint {
        depth: (choice.depth > 0).then_some(choice.depth),
        ..Hint::new(task, choice.pit, scores)
    })
}

/// For the perfect player.
pub(super) fn from_margins(
    task: &HintTask,
    margins: PitMargins,
    values: &PositionValues,
) -> Result<Hint> {
    let Kind::Perfect { noise } = task.player.kind else {
        unreachable!("no other player goes by exact margins");
    };
    let position = task.question.position;
    let legal = position.legal_moves();
    let score = |rank| margins[legal.member(rank).index()].unwrap_or(0) * STONE;
    let pit = search::choose_among(
        &std::array::from_fn(score),
        legal,
        &task.question.draws,
        noise,
    );
    // With noise, the choice may not be among the best moves.
    let best_pits = best_of(&margins);
    let first_of_line = if best_pits.contains(pit) {
        pit
    } else {
        best_pits.member(best_pits.len() - 1)
    };
    Ok(Hint {
        value: margins.into_iter().flatten().max(),
        line: Some(values.line_after(position, first_of_line, &margins)?),
        ..Hint::new(task, pit, margins.map(|margin| margin.map(f64::from)))
    })
}

impl Hint {
    fn new(task: &HintTask, pit: Pit, scores: Scores) -> Self {
        let position = task.question.position;
        let play = |pit| position.play_legal(pit, task.rules);
        Self {
            position,
            player: task.player.to_string(),
            pit,
            reason: reason(&play(pit), scores),
            scores,
            depth: None,
            value: None,
            line: None,
            moves: position.legal_moves().map(play).collect(),
        }
    }
}

fn reason(played: &Move, scores: [Option<f64>; 6]) -> &'static str {
    let best_score = scores.into_iter().flatten().reduce(f64::max);
    if played.extra_turn {
        "extra turn"
    } else if played.captured > 0 {
        "capture"
    } else if best_score.is_some() && scores[played.pit.index()] == best_score {
        "strongest quiet move"
    } else {
        "quiet move"
    }
}
