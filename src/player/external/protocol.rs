//! The JSON Lines protocol, version 1. `docs/external-players.md` specifies it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::game::{Pit, Position, Rules};
use crate::search::Draws;
use crate::text;

const VERSION: u8 = 1;
/// Dividing a draw by this gives a fraction from 0 to below 1, like `Math.random`.
const DRAW_RANGE: f64 = (1u64 << u32::BITS) as f64;
/// Enough for a request with a few parameters.
const USUAL_REQUEST_BYTES: usize = 512;

/// What a player did wrong, as the end of a sentence that begins with its name.
pub type Fault = String;

/// Everything that a program is told for one move.
pub struct Question<'a> {
    pub position: Position,
    pub rules: Rules,
    pub draws: &'a Draws,
    pub params: &'a Map<String, Value>,
}

#[derive(Serialize)]
struct Request<'a> {
    protocol: u8,
    id: u64,
    position: Position,
    board: [u8; 14],
    turn: u8,
    legal: &'a [u8],
    draws: &'a [f64],
    params: &'a Map<String, Value>,
    rules: Rules,
}

#[derive(Deserialize)]
struct Reply {
    id: u64,
    #[serde(rename = "move", default)]
    cell: Value,
    board: Option<Vec<Value>>,
}

impl Reply {
    fn parse(line: &[u8]) -> Option<Self> {
        // Serde would also fill the fields from an array.
        if !line.trim_ascii_start().starts_with(b"{") {
            return None;
        }
        serde_json::from_slice(line).ok()
    }
}

fn legal_cells(position: Position) -> Vec<u8> {
    let first_cell = position.turn().first_cell();
    position
        .legal_moves()
        .map(|pit| first_cell + pit.index() as u8)
        .collect()
}

pub fn request(id: u64, question: &Question) -> Vec<u8> {
    let position = question.position;
    let legal = legal_cells(position);
    let fractions = question.draws.0.map(|draw| f64::from(draw) / DRAW_RANGE);
    let request = Request {
        protocol: VERSION,
        id,
        position,
        board: position.cells(),
        turn: position.turn() as u8,
        legal: &legal,
        draws: &fractions[..legal.len()],
        params: question.params,
        rules: question.rules,
    };
    let mut line = Vec::with_capacity(USUAL_REQUEST_BYTES);
    serde_json::to_writer(&mut line, &request).expect("a request has only text keys");
    line.push(b'\n');
    line
}

pub fn read_reply(line: &[u8], id: u64, position: Position, rules: Rules) -> Result<Pit, Fault> {
    let Some(reply) = Reply::parse(line) else {
        return Err(format!(
            "wrote {} instead of a reply like {{\"id\":{id},\"move\":2}}; other output belongs on \
             standard error",
            quoted_line(line)
        ));
    };
    if reply.id != id {
        return Err(format!(
            "wrote {} in answer to request {id}; write one reply for each request, with its id",
            quoted_line(line)
        ));
    }
    let legal = legal_cells(position);
    let Some(rank) = legal.iter().position(|&cell| is_number(&reply.cell, cell)) else {
        return Err(format!(
            "made an illegal move in {}; the legal cells are {legal:?}",
            quoted_line(line)
        ));
    };
    let pit = position.legal_moves().member(rank);
    if let Some(their_board) = reply.board {
        let our_board = position.play_legal(pit, rules).after.cells();
        require_same_board(&our_board, their_board, legal[rank])?;
    }
    Ok(pit)
}

fn require_same_board(ours: &[u8], theirs: Vec<Value>, played_cell: u8) -> Result<(), Fault> {
    let mut cells = theirs.iter().zip(ours);
    if theirs.len() == ours.len() && cells.all(|(value, &stones)| is_number(value, stones)) {
        return Ok(());
    }
    let theirs = text::quoted(&Value::from(theirs).to_string());
    Err(format!(
        "disagrees on the rules: after cell {played_cell} and any sweep the board is {ours:?}, but \
         it gave {theirs}"
    ))
}

/// Compares as floats, since some languages write 2 as `2.0`.
fn is_number(value: &Value, number: u8) -> bool {
    value.as_f64() == Some(number.into())
}

fn quoted_line(line: &[u8]) -> String {
    text::quoted(String::from_utf8_lossy(line).trim_end())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::fuzz::mutations;

    const VALID_REPLIES: &[&str] = &[
        r#"{"id":1,"move":2}"#,
        r#"{"id":1,"move":0,"board":[0,1,2,0,0,3,5,4,4,0,4,4,4,1]}"#,
    ];
    const REQUEST_ID: u64 = 1;
    const NORTH_FIRST_CELL: i32 = 7;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn a_mutated_reply_is_a_legal_move_or_a_fault(line in mutations(VALID_REPLIES)) {
            let position: Position = "1,0,2,0,0,3,5/4,4,0,4,4,4,1/s".parse().unwrap();
            match read_reply(line.as_bytes(), REQUEST_ID, position, Rules::default()) {
                Ok(pit) => prop_assert!(position.legal_moves().contains(pit)),
                Err(fault) => prop_assert!(!fault.contains('\n')),
            }
        }

        #[test]
        fn only_a_legal_cell_with_the_right_id_is_a_move(
            id in 0u64..3,
            cell in -2i32..15,
            tail in "[ \\]}x0]{0,2}",
        ) {
            let position: Position = "1,0,2,0,0,3,5/4,4,0,4,4,4,1/n".parse().unwrap();
            let line = format!("{{\"id\":{id},\"move\":{cell}}}{tail}\n");
            let is_legal = [7, 8, 10, 11, 12].contains(&cell);
            let is_move = id == REQUEST_ID && tail.trim().is_empty() && is_legal;
            let expected = is_move.then_some(cell - NORTH_FIRST_CELL + 1);

            let pit = read_reply(line.as_bytes(), REQUEST_ID, position, Rules::default());
            prop_assert_eq!(pit.ok().map(|pit| i32::from(pit.number())), expected);
        }
    }
}
