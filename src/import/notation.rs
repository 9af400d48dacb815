//! The ways in which people and programs name a move.

use crate::error::{Result, bad_input, require};
use crate::game::layout::{CELLS_PER_SIDE, PITS};
use crate::game::{Game, Pit, Seat};
use crate::text;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// 1 to 6, from the mover's seat.
    #[default]
    Pits,
    /// 0 to 5, from the mover's seat.
    ZeroBased,
    /// 0 to 5 for South, and 7 to 12 for North.
    Cells,
    /// 1 to 6 for South, and 8 to 13 for North.
    CellsFrom1,
    /// a to f for South, and A to F for North.
    Letters,
}

/// Either follows a move that gives an extra turn.
const EXTRA_TURN_MARKS: [char; 2] = ['+', '*'];

/// One move as it was written.
pub struct WrittenMove<'a> {
    text: &'a str,
    pub pit: Pit,
    /// If the notation tells it.
    pub seat: Option<Seat>,
    /// A mark of an extra turn after it, with its column.
    mark: Option<(char, usize)>,
}

impl Notation {
    pub const ALL: [Self; 5] = [
        Self::Pits,
        Self::ZeroBased,
        Self::Cells,
        Self::CellsFrom1,
        Self::Letters,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Pits => "pits",
            Self::ZeroBased => "zero-based",
            Self::Cells => "cells",
            Self::CellsFrom1 => "cells-from-1",
            Self::Letters => "letters",
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Pits => "pits 1 to 6, as in 3+6 2+1 5",
            Self::ZeroBased => "pits 0 to 5, as in 2+5 1+0 4",
            Self::Cells => "0 to 5 for South and 7 to 12 for North, as in 2+5 8+7 4",
            Self::CellsFrom1 => "1 to 6 for South and 8 to 13 for North, as in 3+6 9+8 5",
            Self::Letters => "a to f for South and A to F for North, as in c+f B+A e",
        }
    }

    fn has_cells(self) -> bool {
        matches!(self, Self::Cells | Self::CellsFrom1)
    }

    /// The pit, and its seat if the notation tells it.
    fn pit_of(self, symbol: &str) -> Option<(Pit, Option<Seat>)> {
        let cell = match (self, symbol.as_bytes()) {
            (Self::Letters, &[letter @ b'a'..=b'f']) => usize::from(letter - b'a'),
            (Self::Letters, &[letter @ b'A'..=b'F']) => CELLS_PER_SIDE + usize::from(letter - b'A'),
            (Self::Letters, _) => return None,
            (Self::ZeroBased | Self::Cells, _) => symbol.parse().ok()?,
            (Self::Pits | Self::CellsFrom1, _) => symbol.parse::<usize>().ok()?.checked_sub(1)?,
        };
        let seat = *Seat::BOTH.get(cell / CELLS_PER_SIDE)?;
        let index = cell % CELLS_PER_SIDE;
        let tells_seat = self.has_cells() || self == Self::Letters;
        let is_pit = index < PITS && (tells_seat || seat == Seat::South);
        is_pit.then(|| (Pit::from_index(index), tells_seat.then_some(seat)))
    }

    pub fn is_move(self, symbol: &str) -> bool {
        self.pit_of(symbol).is_some()
    }

    /// Takes a list of moves apart. The rules decide whose move each is, so all separators mean
    /// the same.
    pub fn parse(self, moves: &str) -> Result<Vec<WrittenMove<'_>>> {
        require!(
            !(moves.contains("E+") && moves.starts_with(|it: char| it.is_ascii_digit())),
            "{} is a number that a spreadsheet has rounded; format the column as text, and enter \
             the moves again",
            text::quoted(moves)
        );
        // Digits may be run together, unless that could be one number.
        let has_long_numbers = self.has_cells() || moves.trim_start().starts_with('[');
        let mut written: Vec<WrittenMove> = Vec::new();
        let mut end = 0;
        for ((start, first), column) in moves.char_indices().zip(1..) {
            if start < end {
                continue;
            }
            end = start + first.len_utf8();
            if has_long_numbers && first.is_ascii_digit() {
                end += leading_digits(&moves[end..]).len();
            }
            if let Some(last) = written.last_mut()
                && EXTRA_TURN_MARKS.contains(&first)
            {
                last.mark = Some((first, column));
            } else if !is_separator(first) || is_minus_sign(moves, start) {
                written.push(self.written_move(&moves[start..end], column)?);
                end += zero_fraction(&moves[end..]).len();
            }
        }
        Ok(written)
    }

    fn written_move(self, text: &str, column: usize) -> Result<WrittenMove<'_>> {
        let Some((pit, seat)) = self.pit_of(text) else {
            return Err(bad_input!(
                "'{}' at character {column} is not a pit; write {}",
                text.escape_debug(),
                self.description()
            ));
        };
        Ok(WrittenMove {
            text,
            pit,
            seat,
            mark: None,
        })
    }
}

impl WrittenMove<'_> {
    pub fn play(&self, game: &mut Game) -> Result<()> {
        let position = game.position();
        let mover = position.turn();
        require!(
            self.seat.is_none_or(|seat| seat == mover) || position.is_over(),
            "move {}: {} is on {}'s side, but {mover} is to move in {position}",
            game.moves().len() + 1,
            self.text,
            mover.other()
        );
        game.extend([self.pit])?;
        match self.mark {
            Some((mark, column)) => require_extra_turn(game, mark, column),
            None => Ok(()),
        }
    }

    pub fn claims_extra_turn(&self) -> bool {
        self.mark.is_some()
    }
}

fn leading_digits(text: &str) -> &str {
    let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    &text[..text.len() - rest.len()]
}

/// The `.0` that pandas writes after a whole number, if the text begins with one.
fn zero_fraction(text: &str) -> &str {
    let has_one = text.strip_prefix('.').map(leading_digits) == Some("0");
    if has_one { ".0" } else { "" }
}

/// Brackets and quotes are those of a list that a program printed.
pub fn is_separator(symbol: char) -> bool {
    let is_punctuation = matches!(symbol, '-' | ',' | ';' | '[' | ']' | '"' | '\'');
    is_punctuation || symbol.is_whitespace() || EXTRA_TURN_MARKS.contains(&symbol)
}

/// Programs log -1 for a pass or a resignation.
fn is_minus_sign(moves: &str, start: usize) -> bool {
    let (before, rest) = moves.split_at(start);
    let number = rest.strip_prefix('-');
    number.is_some_and(|it| it.starts_with(|digit: char| digit.is_ascii_digit()))
        && !before.ends_with(char::is_alphanumeric)
}

fn require_extra_turn(game: &Game, mark: char, column: usize) -> Result<()> {
    let played = game.moves().last().expect("a move comes before the mark");
    let store = played.seat.first_cell() + PITS as u8;
    require!(
        played.landing_cell() == store,
        "the {mark} at character {column} marks an extra turn, but {}'s pit {} gives none in move \
         {}; write a space",
        played.seat,
        played.pit,
        game.moves().len()
    );
    Ok(())
}
