//! The JSON Lines protocol, version 1. `docs/external-players.md` specifies it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::game::{Pit, Position, Rules};
use crate::search::Draws;
use crate::text;

/// What a player did wrong, as the end of a sentence that begins with its name.
pub type Fault = String;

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

fn legal_cells(position: Position) -> Vec<u8> {
    position
        .legal_moves()
        .map(|pit| position.turn().first_cell() + pit.index() as u8)
        .collect()
}

pub fn request(
    id: u64,
    position: Position,
    rules: Rules,
    draws: &Draws,
    params: &Map<String, Value>,
) -> Vec<u8> {
    let (legal, draws) = (
        legal_cells(position),
        draws.0.map(|word| f64::from(word) / 2f64.powi(32)),
    );
    let (board, turn) = (position.cells(), position.turn() as u8);
    let request = Request {
        protocol: 1,
        id,
        position,
        board,
        turn,
        legal: &legal,
        draws: &draws[..legal.len()],
        params,
        rules,
    };
    let mut line = Vec::with_capacity(512);
    serde_json::to_writer(&mut line, &request).expect("a request has only text keys");
    line.push(b'\n');
    line
}

pub fn read_reply(line: &[u8], id: u64, position: Position, rules: Rules) -> Result<Pit, Fault> {
    let shown = || text::quoted(String::from_utf8_lossy(line).trim_end());
    let reply = serde_json::from_slice::<Reply>(line).ok().filter(|_| line.trim_ascii_start().starts_with(b"{")).ok_or_else(|| {
        format!("wrote {} instead of a reply like {{\"id\":{id},\"move\":2}}; other output belongs on standard error", shown())
    })?;
    if reply.id != id {
        return Err(format!(
            "wrote {} in answer to request {id}; write one reply for each request, with its id",
            shown()
        ));
    }
    let legal = legal_cells(position);
    let rank = legal
        .iter()
        .position(|&cell| reply.cell.as_f64() == Some(cell.into()));
    let rank = rank.ok_or_else(|| {
        format!(
            "made an illegal move in {}; the legal cells are {legal:?}",
            shown()
        )
    })?;
    let pit = position.legal_moves().member(rank);
    if let Some(theirs) = reply.board {
        let ours = position.play_legal(pit, rules).after.cells();
        if !theirs
            .iter()
            .map(Value::as_f64)
            .eq(ours.map(|stones| Some(stones.into())))
        {
            let theirs = text::quoted(&Value::from(theirs).to_string());
            return Err(format!(
                "disagrees on the rules: after cell {} and any sweep the board is {ours:?}, but it gave {theirs}",
                legal[rank]
            ));
        }
    }
    Ok(pit)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn a_mutated_reply_is_a_legal_move_or_a_fault(line in crate::testing::fuzz::mutations(&[r#"{"id":1,"move":2}"#, r#"{"id":1,"move":0,"board":[0,1,2,0,0,3,5,4,4,0,4,4,4,1]}"#])) {
            let position: Position = "1,0,2,0,0,3,5/4,4,0,4,4,4,1/s".parse().unwrap();
            prop_assert!(read_reply(line.as_bytes(), 1, position, Rules::default()).map_or_else(|fault| !fault.contains('\n'), |pit| position.legal_moves().contains(pit)));
        }

        #[test]
        fn only_a_legal_cell_with_the_right_id_is_a_move(id in 0u64..3, cell in -2i32..15, tail in "[ \\]}x0]{0,2}") {
            let position: Position = "1,0,2,0,0,3,5/4,4,0,4,4,4,1/n".parse().unwrap();
            let line = format!("{{\"id\":{id},\"move\":{cell}}}{tail}\n");
            let expected = (id == 1 && tail.trim().is_empty() && [7, 8, 10, 11, 12].contains(&cell)).then_some(cell - 6);
            let pit = read_reply(line.as_bytes(), 1, position, Rules::default());
            prop_assert_eq!(pit.ok().map(|pit| i32::from(pit.number())), expected);
        }
    }
}
