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
        let (start, moves) = match line.rfind('/') {
            Some(slash) => {
                let turn = line[slash + 1..].trim_start();
                let moves = turn.trim_start_matches(char::is_alphabetic);
                (
                    line[..line.len() - moves.len()].parse::<Position>()?,
                    moves.trim_start_matches('"'),
                )
            }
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

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (start, moves) = (self.0.start(), turns(self.0.moves()));
        if moves.is_empty() {
            start.fmt(f)
        } else if self.0.has_usual_start() {
            moves.fmt(f)
        } else {
            write!(f, "{start} {moves}")
        }
    }
}
