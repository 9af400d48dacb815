//! The requests of the JSON Lines protocol, version 1. `docs/external-players.md` specifies it.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::game::layout::{CELLS, CELLS_PER_SIDE, STORE};
use crate::game::{Position, Rules};
use crate::player::question::Question;

pub const VERSION: u8 = 1;
/// Dividing a draw by this gives a fraction from 0 to below 1, like `Math.random`.
const DRAW_RANGE: f64 = (1u64 << u32::BITS) as f64;

/// What a player did wrong, as the end of a sentence that begins with its name.
pub type Fault = String;

#[derive(Serialize)]
struct Request<'a> {
    protocol: u8,
    id: u64,
    position: Position,
    board: [u8; CELLS],
    turn: u8,
    legal: Vec<u8>,
    draws: Vec<f64>,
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

pub fn legal_cells(position: Position) -> impl Iterator<Item = u8> {
    let first_cell = position.turn().first_cell();
    let pits = position.legal_moves();
    pits.map(move |pit| first_cell + pit.index() as u8)
}

/// The draw of each legal cell.
pub fn fractions(question: &Question) -> impl Iterator<Item = f64> {
    let draws = &question.draws.0[..question.position.legal_moves().len()];
    draws.iter().map(|&draw| f64::from(draw) / DRAW_RANGE)
}

pub fn add_request(
    id: u64,
    question: &Question,
    rules: Rules,
    params: &Map<String, Value>,
    out: &mut Vec<u8>,
) {
    let position = question.position;
    let from_mover = position.cells_from_mover();
    let (own, other) = from_mover.split_at(CELLS_PER_SIDE);
    let request = Request {
        protocol: VERSION,
        id,
        position,
        board: position.cells(),
        turn: position.turn() as u8,
        legal: legal_cells(position).collect(),
        draws: fractions(question).collect(),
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
    serde_json::to_writer(&mut *out, &request).expect("a request has only text keys");
    out.push(b'\n');
}
