//! What a player would do in a position, and why.

use serde::Serialize;

use crate::error::Result;
use crate::game::{Game, Move, Pit, Position, Rules, turns};
use crate::interrupt::Halt;
use crate::player::MoveChooser;
use crate::progress::Progress;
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
    pub line: Option<String>,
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
    let position = task.position;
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
        let stones = task.position.rows().stones();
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
    let HintTask {
        position, rules, ..
    } = *task;
    let player = &task.player;
    // The margins come first, since they use all threads and leave the choice little to do.
    let mut margins = [None; 6];
    if player.is_perfect() {
        margins = final_margins(chooser.solver(), position, rules, progress)?;
    }
    let choice = chooser.choose(player, position, rules, &task.draws)?;
    let scores = if player.is_perfect() {
        margins.map(|margin| margin.map(f64::from))
    } else {
        chooser.reported_scores(player, position, rules, &task.draws, choice.depth)?
    };

    let value = margins.into_iter().flatten().max();
    let mut line = None;
    if let Some(margin) = value {
        let mut game = Game::new(position, rules);
        // With noise, the choice may not be among the best moves.
        if margins[choice.pit.index()] == value {
            game.push(position.play_legal(choice.pit, rules));
        }
        line = Some(best_line(chooser.solver(), game, margin)?);
    }
    let play = |pit| position.play_legal(pit, rules);
    Ok(Hint {
        position,
        player: player.to_string(),
        pit: choice.pit,
        reason: reason(&play(choice.pit), scores),
        scores,
        depth: (choice.depth > 0).then_some(choice.depth),
        value,
        line,
        moves: position.legal_moves().map(play).collect(),
    })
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

/// Plays `game` to its end, where the side that began it has this `margin`.
fn best_line(solver: &Solver, mut game: Game, margin: i32) -> Result<String> {
    let first_mover = game.start().turn();
    while !game.position().is_over() {
        let position = game.position();
        let mover = position.turn();
        let movers_margin = if mover == first_mover {
            margin
        } else {
            -margin
        };
        let still_to_gain = movers_margin - position.lead(mover);
        let pit = solver.best_move(position.rows(), still_to_gain, &Halt::default())?;
        game.push(position.play_legal(pit, game.rules()));
    }
    Ok(turns(game.moves()))
}
