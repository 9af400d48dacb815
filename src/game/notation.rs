//! Positions and moves as text.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::layout::{CELLS, CELLS_PER_SIDE, STORE};
use super::{MAX_STONES, Move, Pit, Position, Seat};
use crate::error::{Error, Result, bad_input, require};

const EXAMPLE: &str = "4,4,4,4,4,4,0/4,4,4,4,4,4,0/s";

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse_position(text)
            .map_err(|error| error.at(format!("position {}", crate::text::quoted(text))))
    }
}

fn parse_position(text: &str) -> Result<Position> {
    let parts: Vec<&str> = text.split('/').map(str::trim).collect();
    let [south, north, turn] = parts[..] else {
        return Err(bad_input!(
            "it needs three parts between slashes, as in {EXAMPLE}"
        ));
    };
    let halves = [south, north].map(|half| Vec::from_iter(half.split([',', ';', '\t'])));
    let with_turn = |turn| Position::from_counts(halves.each_ref().map(Vec::as_slice), turn);
    match turn.to_lowercase().as_str() {
        "s" | "south" => with_turn(Seat::South),
        "n" | "north" => with_turn(Seat::North),
        _ => Err(bad_input!("the side to move is {turn:?}; write s or n")),
    }
}

impl Position {
    /// From the text of each seat's pits and store.
    pub(crate) fn from_counts(halves: [&[&str]; 2], turn: Seat) -> Result<Self> {
        let mut cells = [0; CELLS];
        for (seat, counts) in Seat::BOTH.into_iter().zip(halves) {
            require!(
                counts.len() == CELLS_PER_SIDE,
                "{seat} has {} numbers, not six pits and a store as in {EXAMPLE}",
                counts.len()
            );
            for (cell, count) in cells[seat.first_cell().into()..].iter_mut().zip(counts) {
                let count = count.trim();
                *cell = count.parse().map_err(|_| {
                    bad_input!(
                        "{count:?} on {seat}'s side is not a number of stones from 0 to \
                         {MAX_STONES}"
                    )
                })?;
            }
        }
        let total: u32 = cells.iter().copied().map(u32::from).sum();
        require!(
            total <= MAX_STONES.into(),
            "it holds {total} stones, and the limit is {MAX_STONES}"
        );
        Ok(Self::from_cells(cells, turn))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // In one piece, since a quick external player gets millions of these.
        let mut text = String::with_capacity(3 * CELLS + 1);
        for (cell, stones) in self.cells().into_iter().enumerate() {
            if stones >= 10 {
                text.push(char::from(b'0' + stones / 10));
            }
            text.push(char::from(b'0' + stones % 10));
            let is_store = cell % CELLS_PER_SIDE == STORE;
            text.push(if is_store { '/' } else { ',' });
        }
        text.push_str(&self.turn().key()[..1]);
        f.write_str(&text)
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Reads pits 1-6 as our own files have them. `import` reads those of people.
pub fn parse_moves(text: &str) -> Result<Vec<Pit>> {
    let mut pits = Vec::with_capacity(text.len());
    for (column, symbol) in text.chars().enumerate() {
        match symbol {
            '1'..='6' => pits.push(Pit::from_index(symbol as usize - '1' as usize)),
            '+' | '-' | ',' | ';' => {}
            _ if symbol.is_whitespace() => {}
            _ => {
                return Err(bad_input!(
                    "{symbol:?} at character {} is not a pit; write pits 1 to 6, as in 3+6 2+1 5",
                    column + 1
                ));
            }
        }
    }
    Ok(pits)
}

/// Appends moves as `3+6 2+1 5`.
pub fn write_turns(moves: &[Move], out: &mut Vec<u8>) {
    let start = out.len();
    out.resize(start + 2 * moves.len(), 0);
    for (text, played) in out[start..].chunks_exact_mut(2).zip(moves) {
        text[0] = b'0' + played.pit.number();
        // A plus or a space, by arithmetic, since no processor predicts an extra turn.
        text[1] = b' ' + (b'+' - b' ') * u8::from(played.extra_turn);
    }
    // The last move needs no separator.
    out.truncate(start + (2 * moves.len()).saturating_sub(1));
}

/// The moves as `3+6 2+1 5`.
pub fn turns(moves: &[Move]) -> String {
    let mut text = Vec::new();
    write_turns(moves, &mut text);
    text.into_iter().map(char::from).collect()
}
