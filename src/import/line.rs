//! One game as text: moves, a position, or a position and then moves.

use super::notation::{Notation, is_separator};
use super::position;
use crate::arena::Opening;
use crate::error::{Error, Result, bad_input, require};
use crate::game::{Game, Position, Rules, Seat, turns};
use crate::text;

/// A longer game is not spelt out again in a message.
const MAX_RESPELT_MOVES: usize = 12;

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
    /// `None` for the start under the rules.
    pub start: Option<Position>,
    pub moves: &'a str,
}

impl Spelling {
    /// A line that may play the game to its end.
    pub fn game(self, line: &str) -> Result<Game> {
        self.play_or_explain(self.split(line)?)
    }

    pub fn play_or_explain(self, written: WrittenGame) -> Result<Game> {
        self.play(written)
            .map_err(|error| self.explain(written, error))
    }

    pub fn opening(self, line: &str) -> Result<Opening> {
        Opening::new(self.game(line)?)
    }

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
        for notation in [Notation::Cells, Notation::CellsFrom1] {
            require!(
                play_as(notation, self.rules, written).is_err(),
                "{number} may be one cell or two pits; add --notation {} or --notation pits",
                notation.name()
            );
        }
        Ok(())
    }

    /// Adds to the error of an illegal game which flags would make it legal.
    pub fn explain(self, written: WrittenGame, error: Error) -> Error {
        if play_as(self.notation.unwrap_or_default(), self.rules, written).is_ok() {
            return error;
        }
        let mut legal = Vec::new();
        for (flags, other) in self.others(written) {
            legal.extend(other.play(written).map(|game| (flags, game)));
        }
        // A few moves are legal in many ways, but hardly by chance up to the game's end.
        legal.sort_by_key(|(_, game)| !game.position().is_over());
        match legal.first() {
            Some((flags, game)) => {
                bad_input!("{error}. It is legal with {flags}{}", outcome(game))
            }
            None if written.start.is_none() && position::bare(written.moves).is_some() => {
                bad_input!("{error}. If these numbers are a position, put them in braces")
            }
            None => error,
        }
    }

    /// Each with its flags. The likeliest come first.
    fn others(self, written: WrittenGame) -> Vec<(String, Self)> {
        let own_notation = self.notation.unwrap_or_default();
        let mut notations = vec![(String::new(), self.notation)];
        for notation in Notation::ALL.into_iter().filter(|&it| it != own_notation) {
            notations.push((format!("--notation {}", notation.name()), Some(notation)));
        }
        let mut others = Vec::new();
        for (rule_flags, rules) in self.rules_to_try(written) {
            for (notation_flag, notation) in &notations {
                let flags = format!("{notation_flag} {rule_flags}");
                let notation = *notation;
                others.push((flags.trim().to_owned(), Self { notation, rules }));
            }
        }
        others.split_off(1)
    }

    /// Its own come first.
    fn rules_to_try(self, written: WrittenGame) -> Vec<(String, Rules)> {
        let mut all = vec![
            (String::new(), self.rules),
            (
                self.other_capture_flag().into(),
                self.with_other_capture().rules,
            ),
        ];
        let other_stones = Rules::STONES.filter(|&stones| stones != self.rules.stones());
        for stones in other_stones.filter(|_| written.start.is_none()) {
            let rules = Rules::new(stones, self.rules.empty_capture());
            all.extend(rules.map(|rules| (format!("--stones {stones}"), rules)));
        }
        all
    }

    pub fn with_other_capture(self) -> Self {
        let rules = Rules::new(self.rules.stones(), !self.rules.empty_capture());
        Self {
            rules: rules.expect("the stones are the same"),
            ..self
        }
    }

    pub fn other_capture_flag(self) -> &'static str {
        if self.rules.empty_capture() {
            "no --empty-capture"
        } else {
            "--empty-capture"
        }
    }
}

fn play_as(notation: Notation, rules: Rules, written: WrittenGame) -> Result<Game> {
    let start = written.start.unwrap_or(Position::start(rules));
    start.require_unfinished()?;
    let mut game = Game::new(start, rules);
    notation.play(written.moves, &mut game)?;
    Ok(game)
}

/// The end of a sentence.
fn outcome(game: &Game) -> String {
    let end = game.position();
    if !end.is_over() {
        let is_short = game.moves().len() <= MAX_RESPELT_MOVES;
        let respelt = is_short.then(|| format!(", as {}", turns(game.moves())));
        return respelt.unwrap_or_default();
    }
    let Some(winner) = game.winner() else {
        return format!("; it is then a draw, {0}-{0}", end.store(Seat::South));
    };
    let [won, lost] = [winner, winner.other()].map(|seat| end.store(seat));
    format!("; {winner} then wins {won}-{lost}")
}
