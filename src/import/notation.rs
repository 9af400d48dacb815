//! The ways in which people and programs name a move.

use crate::error::{Error, Result, bad_input, require};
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

/// One move as it was written.
struct Symbol<'a> {
    text: &'a str,
    /// Counted from 1.
    column: usize,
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

    /// Plays a list of moves. The rules decide whose move each is, so all separators mean the same,
    /// but a `+` must follow a last stone in the store.
    pub fn play(self, moves: &str, game: &mut Game) -> Result<()> {
        require!(
            !(moves.contains("E+") && moves.starts_with(|it: char| it.is_ascii_digit())),
            "{} is a number that a spreadsheet has rounded; format the column as text, and enter \
             the moves again",
            text::quoted(moves)
        );
        // Digits may be run together, unless that could be one number.
        let has_long_numbers = self.has_cells() || moves.trim_start().starts_with('[');
        let moves_before = game.moves().len();
        let mut symbols = moves.char_indices().zip(1..).peekable();
        while let Some(((start, first), column)) = symbols.next() {
            let mut end = start + first.len_utf8();
            if has_long_numbers && first.is_ascii_digit() {
                while symbols
                    .next_if(|((_, it), _)| it.is_ascii_digit())
                    .is_some()
                {
                    end += 1;
                }
            }
            let symbol = Symbol {
                text: &moves[start..end],
                column,
            };
            if first == '+' && game.moves().len() > moves_before {
                require_extra_turn(game, column)?;
            } else if !is_separator(first) || is_minus_sign(moves, start) {
                self.play_symbol(&symbol, game)?;
            }
        }
        Ok(())
    }

    fn play_symbol(self, symbol: &Symbol, game: &mut Game) -> Result<()> {
        let Some((pit, seat)) = self.pit_of(symbol.text) else {
            return Err(self.no_pit(symbol));
        };
        let position = game.position();
        let mover = position.turn();
        require!(
            seat.is_none_or(|seat| seat == mover) || position.is_over(),
            "move {}: {} is on {}'s side, but {mover} is to move in {position}",
            game.moves().len() + 1,
            symbol.text,
            mover.other()
        );
        game.extend([pit])
    }

    #[cold]
    fn no_pit(self, symbol: &Symbol) -> Error {
        bad_input!(
            "'{}' at character {} is not a pit; write {}",
            symbol.text.escape_debug(),
            symbol.column,
            self.description()
        )
    }
}

/// Brackets and quotes are those of a list that a program printed.
pub fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '+' | '-' | ',' | ';' | '[' | ']' | '"' | '\'')
}

/// Programs log -1 for a pass or a resignation.
fn is_minus_sign(moves: &str, start: usize) -> bool {
    let (before, rest) = moves.split_at(start);
    let number = rest.strip_prefix('-');
    number.is_some_and(|it| it.starts_with(|digit: char| digit.is_ascii_digit()))
        && !before.ends_with(char::is_alphanumeric)
}

fn require_extra_turn(game: &Game, column: usize) -> Result<()> {
    let played = game.moves().last().expect("a move comes before the plus");
    let store = played.seat.first_cell() + PITS as u8;
    require!(
        played.landing_cell() == store,
        "the + at character {column} marks an extra turn, but {}'s pit {} gives none in move {}; \
         write a space",
        played.seat,
        played.pit,
        game.moves().len()
    );
    Ok(())
}
