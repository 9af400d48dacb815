//! The requests of the JSON Lines protocol, version 1. `docs/external-players.md` specifies it.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::game::layout::{CELLS, CELLS_PER_SIDE, STORE};
use crate::game::{Position, Rules};
use crate::player::question::Question;

const VERSION: u8 = 1;
/// Dividing a draw by this gives a fraction from 0 to below 1, like `Math.random`.
const DRAW_RANGE: f64 = (1u64 << u32::BITS) as f64;
/// Enough for a request with a few parameters.
const USUAL_REQUEST_BYTES: usize = 768;

/// What a player did wrong, as the end of a sentence that begins with its name.
pub type Fault = String;

#[derive(Serialize)]
struct Request<'a> {
    protocol: u8,
    id: u64,
    position: Position,
    board: [u8; CELLS],
    turn: u8,
    legal: &'a [u8],
    draws: &'a [f64],
    params: &'a Map<String, Value>,
    rules: Rules,
    own: &'a [u8],
    other: &'a [u8],
    own_store: u8,
    other_store: u8,
    game: u64,
    ply: usize,
    start: Position,
    moves: &'a [u8],
}

fn legal_cells(position: Position) -> Vec<u8> {
    let first_cell = position.turn().first_cell();
    position
        .legal_moves()
        .map(|pit| first_cell + pit.index() as u8)
        .collect()
}

pub fn request(id: u64, question: &Question, rules: Rules, params: &Map<String, Value>) -> Vec<u8> {
    let position = question.position;
    let legal = legal_cells(position);
    let fractions = question.draws.0.map(|draw| f64::from(draw) / DRAW_RANGE);
    let from_mover = position.cells_from_mover();
    let (own, other) = from_mover.split_at(CELLS_PER_SIDE);
    let request = Request {
        protocol: VERSION,
        id,
        position,
        board: position.cells(),
        turn: position.turn() as u8,
        legal: &legal,
        draws: &fractions[..legal.len()],
        params,
        rules,
        own: &own[..STORE],
        other: &other[..STORE],
        own_store: own[STORE],
        other_store: other[STORE],
        game: question.game,
        ply: question.moves.len(),
        start: question.start,
        moves: &question.moves,
    };
    let mut line = Vec::with_capacity(USUAL_REQUEST_BYTES);
    serde_json::to_writer(&mut line, &request).expect("a request has only text keys");
    line.push(b'\n');
    line
}
