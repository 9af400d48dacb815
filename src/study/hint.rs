//! What a player would do in a position, and why.

use serde::Serialize;

use crate::error::Result;
use crate::game::{Game, Move, Pit, Position, Rules, turns};
use crate::interrupt::Halt;
use crate::player::{MoveChooser, Player};
use crate::progress::Progress;
use crate::search::Draws;
use crate::solver::Solver;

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

/// The final margin for the side to move, found on all threads of the current pool.
pub fn value(solver: &Solver, position: Position) -> Result<i32> {
    Ok(position.lead(position.turn()) + solver.value_together(position.rows())?)
}

pub fn hint(
    chooser: &mut MoveChooser,
    player: &Player,
    position: Position,
    rules: Rules,
    draws: &Draws,
    progress: &dyn Progress,
) -> Result<Hint> {
    let moves: Vec<Move> = position
        .legal_moves()
        .map(|pit| position.play_legal(pit, rules))
        .collect();
    let mut margins = [None; 6];
    for played in moves.iter().filter(|_| player.is_perfect()) {
        let margin = value(chooser.solver(), played.after)?;
        progress.advance(1);
        margins[played.pit.index()] = Some(if played.extra_turn { margin } else { -margin });
    }
    let choice = chooser.choose(player, position, rules, draws)?;
    let value = margins.into_iter().flatten().max();
    let first = Some(choice.pit).filter(|pit| margins[pit.index()] == value);
    let played = position.play_legal(choice.pit, rules);
    let scores = if player.is_perfect() {
        margins.map(|margin| margin.map(f64::from))
    } else {
        chooser.scores(player, position, rules, choice.depth)?
    };
    Ok(Hint {
        position,
        player: player.to_string(),
        pit: choice.pit,
        reason: match (
            played.extra_turn,
            played.captured > 0,
            scores[choice.pit.index()] == scores.into_iter().flatten().reduce(f64::max),
        ) {
            (true, ..) => "extra turn",
            (_, true, _) => "capture",
            (.., true) if scores.iter().any(Option::is_some) => "strongest quiet move",
            _ => "quiet move",
        },
        scores,
        depth: (choice.depth > 0).then_some(choice.depth),
        value,
        line: value
            .map(|margin| best_line(chooser.solver(), position, rules, margin, first))
            .transpose()?,
        moves,
    })
}

fn best_line(
    solver: &Solver,
    start: Position,
    rules: Rules,
    margin: i32,
    mut first: Option<Pit>,
) -> Result<String> {
    let mut line = Game::new(start, rules);
    while !line.position().is_over() {
        let position = line.position();
        let value = if position.turn() == start.turn() {
            margin
        } else {
            -margin
        } - position.lead(position.turn());
        let pit = first.take().map_or_else(
            || solver.best_move(position.rows(), value, &Halt::default()),
            Ok,
        )?;
        line.push(position.play_legal(pit, rules));
    }
    Ok(turns(line.moves()))
}
