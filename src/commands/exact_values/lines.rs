//! Lines of perfect play to the end of the game.

use super::{PitMargins, PositionValues, best_of};
use crate::error::Result;
use crate::game::{Game, Grade, GradedGame, Pit, Pits, Position, Rows};
use crate::interrupt::Halt;

impl PositionValues<'_> {
    /// A move, and then perfect play.
    pub fn line_after(
        &self,
        position: Position,
        pit: Pit,
        margins: &PitMargins,
    ) -> Result<GradedGame> {
        let best_pits = best_of(margins);
        let margin_of = |pit: Pit| margins[pit.index()].expect("a legal pit has a margin");
        let grade = Grade {
            best_margin: margin_of(best_pits.member(0)),
            margin: margin_of(pit),
            best_pits,
        };
        let mut line = GradedGame::ungraded(Game::new(position, self.rules));
        line.game.push(position.play_legal(pit, self.rules));
        line.grades.insert(0, grade);
        self.play_out(line, grade.margin)
    }

    /// Perfect play from a position in which the mover can get this `margin`.
    pub fn best_line(&self, position: Position, margin: i32) -> Result<GradedGame> {
        self.play_out(
            GradedGame::ungraded(Game::new(position, self.rules)),
            margin,
        )
    }

    /// Adds perfect play, by which the side that began the line ends with this `margin`.
    fn play_out(&self, mut line: GradedGame, margin: i32) -> Result<GradedGame> {
        let first_mover = line.game.start().turn();
        while !line.game.position().is_over() {
            let position = line.game.position();
            let mover = position.turn();
            let movers_margin = if mover == first_mover {
                margin
            } else {
                -margin
            };
            let grade = Grade {
                best_margin: movers_margin,
                margin: movers_margin,
                best_pits: Pits::NONE,
            };
            line.grades.insert(line.game.moves().len(), grade);
            let pit = self.best_move(position.rows(), movers_margin - position.lead(mover))?;
            line.game.push(position.play_legal(pit, self.rules));
        }
        Ok(line)
    }

    /// The highest pit that keeps the position's known `value`.
    fn best_move(&self, rows: Rows, value: i32) -> Result<Pit> {
        match self.solved(rows).and_then(|solved| solved.best_pits.last()) {
            Some(pit) => Ok(pit),
            None => self.solver.best_move(rows, value, &Halt::default()),
        }
    }
}
