//! A given beginning of a game.

use std::fmt;

use crate::error::{Result, require};
use crate::game::{Game, Position, Rules, parse_moves, turns};

/// A position, a list of moves from the start, or a position and then moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening(pub Game);

impl Opening {
    /// Reads a line that may play the game to its end.
    pub fn parse_line(line: &str, rules: Rules) -> Result<Game> {
        let (start, moves) = match split_after_position(line) {
            Some((position, moves)) => (position.parse()?, moves),
            None => (Position::start(rules), line),
        };
        start.require_unfinished()?;
        let mut game = Game::new(start, rules);
        game.extend(parse_moves(moves)?)?;
        Ok(game)
    }

    pub fn parse(line: &str, rules: Rules) -> Result<Self> {
        let game = Self::parse_line(line, rules)?;
        require!(
            !game.position().is_over(),
            "these moves finish the game; drop the last ones"
        );
        Ok(Self(game))
    }
}

/// The position that a line begins with, if any, and the moves after it.
fn split_after_position(line: &str) -> Option<(&str, &str)> {
    let (_, after_last_slash) = line.rsplit_once('/')?;
    let after_turn = after_last_slash
        .trim_start()
        .trim_start_matches(char::is_alphabetic);
    let position = &line[..line.len() - after_turn.len()];
    // A position copied from a CSV file may still have its closing quote.
    let moves = after_turn.trim_start_matches('"');
    Some((position, moves))
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = self.0.start();
        let moves = turns(self.0.moves());
        if moves.is_empty() {
            start.fmt(f)
        } else if self.0.has_usual_start() {
            moves.fmt(f)
        } else {
            write!(f, "{start} {moves}")
        }
    }
}
