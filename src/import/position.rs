//! The usual spellings of a position.

use crate::error::{Result, bad_input, require};
use crate::game::layout::{CELLS, CELLS_PER_SIDE, PITS};
use crate::game::{Position, Seat};
use crate::text;

/// The position that a line begins with, if slashes or brackets mark one, and the rest of the line.
pub fn split_off_marked(line: &str) -> Result<Option<(Position, &str)>> {
    let line = line.trim_start();
    let closing = match line.chars().next() {
        Some('<') => '>',
        Some('{') => '}',
        Some('(') => ')',
        _ => return split_off_with_slashes(line),
    };
    let in_line = |error: crate::Error| error.at(format!("position {}", text::quoted(line)));
    let Some((inside, rest)) = line[1..].split_once(closing) else {
        return Err(in_line(bad_input!("it has no closing {closing}; add one")));
    };
    let mut counts = words(inside);
    if closing == '>' {
        counts = from_game_protocol(&counts).map_err(in_line)?;
    }
    let (turn, moves) = split_off_turn(rest);
    let position = from_counts(&counts, turn).map_err(in_line)?;
    Ok(Some((position, moves)))
}

fn split_off_with_slashes(line: &str) -> Result<Option<(Position, &str)>> {
    let Some((_, after_last_slash)) = line.rsplit_once('/') else {
        return Ok(None);
    };
    // Without a side to move, the rest is a part of the position that is refused.
    let from_turn = after_last_slash.trim_start();
    let mut after_turn = from_turn.trim_start_matches(char::is_alphabetic);
    if after_turn.len() == from_turn.len() {
        after_turn = "";
    }
    let position = line[..line.len() - after_turn.len()].parse()?;
    Ok(Some((position, after_turn)))
}

/// South moves, unless the text begins with another side.
fn split_off_turn(text: &str) -> (Seat, &str) {
    let from_word = text.trim_start_matches([' ', '\t', '/', ',', ';']);
    let rest = from_word.trim_start_matches(char::is_alphabetic);
    match from_word[..from_word.len() - rest.len()]
        .to_lowercase()
        .as_str()
    {
        "s" | "south" => (Seat::South, rest),
        "n" | "north" => (Seat::North, rest),
        _ => (Seat::South, text),
    }
}

/// Fourteen numbers and perhaps a side, with nothing to mark them as a position.
pub fn bare(line: &str) -> Option<Result<Position>> {
    let numbers = line.trim_end().trim_end_matches(char::is_alphabetic);
    let (turn, rest) = split_off_turn(&line[numbers.len()..]);
    let counts = words(numbers);
    let is_number = |word: &&str| word.bytes().all(|digit| digit.is_ascii_digit());
    let is_position = counts.len() == CELLS && counts.iter().all(is_number);
    (is_position && rest.trim().is_empty()).then(|| from_counts(&counts, turn))
}

pub fn words(text: &str) -> Vec<&str> {
    let is_gap = |symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';' | '[' | ']');
    text.split(is_gap).filter(|word| !word.is_empty()).collect()
}

/// The Kalah Game Protocol has the size, both stores, South's pits and North's pits.
fn from_game_protocol<'a>(numbers: &[&'a str]) -> Result<Vec<&'a str>> {
    let size = numbers.first().copied().unwrap_or_default();
    require!(
        size.parse() == Ok(PITS),
        "its size is {}, and only boards with {PITS} pits a side are played here",
        text::quoted(size)
    );
    require!(
        numbers.len() == 1 + CELLS,
        "it has {} numbers; write the size, both stores, South's pits and North's pits",
        numbers.len()
    );
    let (stores, pits) = numbers[1..].split_at(Seat::BOTH.len());
    let (south, north) = pits.split_at(PITS);
    Ok([south, &stores[..1], north, &stores[1..]].concat())
}

fn from_counts(counts: &[&str], turn: Seat) -> Result<Position> {
    require!(
        counts.len() == CELLS,
        "it has {} numbers; write South's six pits and store, and then North's",
        counts.len()
    );
    let (south, north) = counts.split_at(CELLS_PER_SIDE);
    Position::from_counts([south, north], turn)
}
