//! What a player would do in a position, and why.

use serde::Serialize;

use crate::commands::exact_values::{PitMargins, PositionValues, best_of};
use crate::error::Result;
use crate::game::{GradedGame, Move, Pit, Position, Rules};
use crate::player::{Kind, MoveChooser, Player, Question, Scores};
use crate::progress::Progress;
use crate::search::{self, Odds, STONE};
use crate::solver::Solver;

pub struct HintRequest {
    pub question: Question,
    pub rules: Rules,
    pub player: Player,
}

#[derive(Serialize)]
pub struct Hint {
    pub position: Position,
    pub player: String,
    pub pit: Pit,
    pub reason: &'static str,
    /// In stones for the side to move. A player that does not search has none.
    pub scores: [Option<f64>; 6],
    /// Of each legal pit, over all draws. An external player's is an estimate, if it has any.
    pub probability: [Option<f64>; 6],
    /// The answers behind an estimate.
    pub samples: Option<u64>,
    /// Reached under a time budget, or told by a program.
    pub depth: Option<u8>,
    /// The final margin under perfect play, and a line that gets it.
    pub value: Option<i32>,
    pub line: Option<GradedGame>,
    #[serde(skip)]
    pub moves: Vec<Move>,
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
        progress.status(&format!("solving pit {pit}"));
        let margin = solver.final_margin(played.after)?;
        margins[pit.index()] = Some(played.for_mover(margin));
        progress.advance(1);
    }
    Ok(margins)
}

pub fn hint(
    chooser: &mut MoveChooser,
    request: &HintRequest,
    progress: &dyn Progress,
) -> Result<Hint> {
    if !request.player.is_perfect() {
        return from_player(request, chooser);
    }
    let solver = chooser.solver();
    let margins = final_margins(solver, request.question.position, request.rules, progress)?;
    from_margins(
        request,
        margins,
        &PositionValues::new(solver, request.rules),
    )
}

pub fn from_player(request: &HintRequest, chooser: &mut MoveChooser) -> Result<Hint> {
    let HintRequest {
        player,
        rules,
        question,
        ..
    } = request;
    let decision = chooser.decide_with_scores(player, *rules, question)?;
    let odds = chooser.odds(player, question.position, *rules)?;
    Ok(Hint {
        probability: by_legal_pit(odds, question.position),
        depth: (decision.depth > 0).then_some(decision.depth),
        ..Hint::new(request, decision.pit, decision.scores)
    })
}

/// For the perfect player.
pub fn from_margins(
    request: &HintRequest,
    margins: PitMargins,
    values: &PositionValues,
) -> Result<Hint> {
    let noise = match request.player.kind {
        Kind::Perfect { noise } => noise,
        _ => 0,
    };
    let position = request.question.position;
    let legal = position.legal_moves();
    let score = |rank| margins[legal.member(rank).index()].unwrap_or(0) * STONE;
    let pit = search::choose_among(
        &std::array::from_fn(score),
        legal,
        &request.question.draws,
        noise,
    );
    // With noise, the choice may not be among the best moves.
    let best_pits = best_of(&margins);
    let first_of_line = if best_pits.contains(pit) {
        pit
    } else {
        best_pits.member(best_pits.len() - 1)
    };
    let odds = Odds::of_scores(margins.map(|margin| Some(margin? * STONE)), noise);
    Ok(Hint {
        probability: by_legal_pit(Some(odds), position),
        value: margins.into_iter().flatten().max(),
        line: Some(values.line_after(position, first_of_line, &margins)?),
        ..Hint::new(request, pit, margins.map(|margin| margin.map(f64::from)))
    })
}

pub fn by_legal_pit(odds: Option<Odds>, position: Position) -> [Option<f64>; 6] {
    let legal = position.legal_moves();
    Pit::ALL.map(|pit| Some(odds?.0[pit.index()]).filter(|_| legal.contains(pit)))
}

impl Hint {
    fn new(request: &HintRequest, pit: Pit, scores: Scores) -> Self {
        let position = request.question.position;
        let play = |pit| position.play_legal(pit, request.rules);
        Self {
            position,
            player: request.player.to_string(),
            pit,
            reason: reason(&play(pit), scores),
            scores,
            probability: [None; 6],
            samples: None,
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
