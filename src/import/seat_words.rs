//! How logs name the seats.

use super::columns::Column;
use crate::error::{Result, bad_input};
use crate::game::Seat;
use crate::text;

const SOUTH_WORDS: [&str; 6] = ["south", "s", "süd", "sued", "first", "bottom"];
const NORTH_WORDS: [&str; 5] = ["north", "n", "nord", "second", "top"];

pub fn seat_named(word: &str) -> Option<Seat> {
    let word = text::key(word);
    let is_south = SOUTH_WORDS.contains(&word.as_str());
    let is_north = NORTH_WORDS.contains(&word.as_str());
    (is_south.then_some(Seat::South)).or(is_north.then_some(Seat::North))
}

/// Whether a file numbers the seats 0 and 1, or 1 and 2.
#[derive(Clone, Copy, Default)]
pub struct SeatNumbers {
    has_zero: bool,
    has_two: bool,
}

impl SeatNumbers {
    pub fn note(&mut self, word: &str) {
        self.has_zero |= number(word) == Some(0);
        self.has_two |= number(word) == Some(2);
    }

    /// `None` for a word that is no seat's, such as a player's name.
    pub fn seat(self, word: &str, column: Column) -> Result<Option<Seat>> {
        match (number(word), self.has_zero, self.has_two) {
            (None, ..) => Ok(seat_named(word)),
            (Some(0), _, false) | (Some(1), false, true) => Ok(Some(Seat::South)),
            (Some(1), true, false) | (Some(2), false, _) => Ok(Some(Seat::North)),
            _ => Err(bad_input!(
                "the column {} has {word}, and the file does not show whether the seats are 0 and \
                 1 or 1 and 2; write south and north, or {}",
                column.name(),
                column.how_to_leave_out()
            )),
        }
    }
}

fn number(word: &str) -> Option<u8> {
    let digits = word.strip_suffix(".0").unwrap_or(word);
    digits.parse().ok().filter(|&number| number <= 2)
}
