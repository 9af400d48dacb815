//! One game as text: moves, a position, or a position and then moves.

use super::notation::{Notation, WrittenMove, is_separator};
use super::position;
use crate::error::{Error, Result, bad_input, require};
use crate::game::{Game, HouseRule, Position, Rules, Seat};
use crate::text;

/// How games are written, and which rules they were played under.
#[derive(Clone, Copy, Default)]
pub struct Spelling {
    /// `None` reads pits, and refuses what could as well be cells.
    pub notation: Option<Notation>,
    pub rules: Rules,
}

/// A game before its moves are played.
#[derive(Clone, Copy)]
pub struct WrittenGame<'a> {
    /// `None` for the start under the rules, where South begins unless the notation says North.
    pub start: Option<Position>,
    pub moves: &'a str,
}

impl Spelling {
    /// For text that can only be a position, with perhaps some moves after it.
    pub fn position_and_moves<'a>(line: &'a str, remedy: &str) -> Result<WrittenGame<'a>> {
        let (start, moves) = match position::bare(line) {
            Some(start) => (start?, ""),
            None => position::split_off_marked(line)?.ok_or_else(|| {
                bad_input!(
                    "{} is no position, which has three parts between slashes as in {}; {remedy}",
                    text::quoted(line),
                    Position::start(Rules::default())
                )
            })?,
        };
        Ok(WrittenGame {
            start: Some(start),
            moves,
        })
    }

    pub fn split(self, line: &str) -> Result<WrittenGame<'_>> {
        let (start, moves) = match position::split_off_marked(line)? {
            Some((start, moves)) => (Some(start), moves),
            None => match self.bare_position(line) {
                Some(start) => (Some(start), ""),
                None => (None, line),
            },
        };
        Ok(WrittenGame { start, moves })
    }

    /// Fourteen bare numbers are a position if they are all the stones, and cannot be moves.
    fn bare_position(self, line: &str) -> Option<Position> {
        let start = position::bare(line)?.ok()?;
        let stones = |position: Position| position.cells().iter().sum::<u8>();
        let notation = self.notation.unwrap_or_default();
        let could_be_moves = position::words(line).iter().all(|it| notation.is_move(it));
        let as_moves = WrittenGame {
            start: None,
            moves: line,
        };
        let is_legal = |notation| play_as(notation, self.rules, as_moves).is_ok();
        let is_position = stones(start) == stones(Position::start(self.rules))
            && !could_be_moves
            && !Notation::ALL.into_iter().any(is_legal);
        is_position.then_some(start)
    }

    pub fn play(self, written: WrittenGame) -> Result<Game> {
        let game = play_as(self.notation.unwrap_or_default(), self.rules, written)?;
        if self.notation.is_none() {
            self.refuse_cells(written)?;
        }
        Ok(game)
    }

    /// As pits, `12` is two moves. Other notations have it as one.
    fn refuse_cells(self, written: WrittenGame) -> Result<()> {
        let mut words = written.moves.split(is_separator);
        let Some(number) = words.find(|word| ["11", "12", "13"].contains(word)) else {
            return Ok(());
        };
        // Hardly any game that North begins is meant by pits that are run together.
        let written = WrittenGame {
            start: written.start.or(Some(Position::start(self.rules))),
            ..written
        };
        for notation in [Notation::Cells, Notation::CellsFrom1] {
            require!(
                play_as(notation, self.rules, written).is_err(),
                "{number} may be one cell or two pits; add --notation {} or --notation pits",
                notation.name()
            );
        }
        Ok(())
    }

    pub fn with_other_capture(self) -> Self {
        let rules = self
            .rules
            .with_if(HouseRule::EmptyCapture, !self.rules.empty_capture());
        Self { rules, ..self }
    }

    pub fn other_capture_flag(self) -> &'static str {
        if self.rules.empty_capture() {
            "--empty-capture=false"
        } else {
            "--empty-capture"
        }
    }
}

impl WrittenGame<'_> {
    /// For the error of moves that are illegal however they are read.
    pub fn with_hint_of_braces(self, error: Error) -> Error {
        if self.start.is_some() || position::bare(self.moves).is_none() {
            return error;
        }
        bad_input!("{error}. If these numbers are a position, put them in braces")
    }

    /// `moves` are its own.
    pub fn start_under(self, rules: Rules, moves: &[WrittenMove]) -> Position {
        let first_mover = moves.first().and_then(|first| first.seat);
        let usual = || usual_start(rules, first_mover.unwrap_or(Seat::South));
        self.start.unwrap_or_else(usual)
    }
}

pub fn usual_start(rules: Rules, first_mover: Seat) -> Position {
    Position::from_cells(Position::start(rules).cells(), first_mover)
}

pub fn play_as(notation: Notation, rules: Rules, written: WrittenGame) -> Result<Game> {
    let moves = notation.parse(written.moves)?;
    let start = written.start_under(rules, &moves);
    let mut game = Game::new(start.unfinished_under(rules)?, rules);
    for written_move in &moves {
        written_move.play(&mut game)?;
    }
    Ok(game)
}
