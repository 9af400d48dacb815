//! Two passes over the games: one for the positions to solve, and one to grade the moves.

use super::marks::{GameMarks, MarkBook, Phase, SplitBy};
use super::mistakes::MistakeBook;
use super::position_values::{PositionValues, WantedPositions};
use super::summary::Review;
use crate::arena::Arena;
use crate::error::{Result, bad_input};
use crate::game::{Game, Move, Position};
use crate::solver::Solver;
use crate::store::{Grade, GradesFile};
use crate::study::game_source::{GameSource, SourceGame};

pub struct Reviewer<'a> {
    pub source: &'a GameSource,
    /// Positions with more stones in play are not graded.
    pub max_stones: u8,
    pub solver: &'a Solver,
}

struct MoveToGrade<'a> {
    /// Counted from 1.
    ply: usize,
    before: Position,
    played: &'a Move,
}

#[derive(Default)]
struct ReviewTally {
    games: u64,
    chosen_moves: u64,
    marks: MarkBook,
    mistakes: MistakeBook,
}

impl Reviewer<'_> {
    pub fn review(&self, arena: &Arena, file: &mut GradesFile) -> Result<Review> {
        let wanted = self.positions_to_solve()?;
        let values = PositionValues::solve(arena, self.solver, self.source.rules(), wanted)?;
        let mut tally = ReviewTally::default();
        self.source
            .visit_games(|game| self.grade_game(game, &values, &mut tally, file))?;
        file.flush()?;
        self.summarize(tally)
    }

    fn moves_to_grade<'g>(&self, game: &'g Game) -> impl Iterator<Item = MoveToGrade<'g>> {
        let chosen = game.chosen().map(|(index, played)| MoveToGrade {
            ply: index + 1,
            before: game.before(index),
            played,
        });
        chosen.filter(|chosen| chosen.before.rows().stones() <= self.max_stones)
    }

    fn positions_to_solve(&self) -> Result<WantedPositions> {
        let mut wanted = WantedPositions::new();
        let mut want = |rows, played_pit| {
            if self.solver.look_up(rows).is_none() {
                let known_pit = wanted.entry(rows).or_default();
                *known_pit = known_pit.or(played_pit);
            }
        };
        self.source.visit_games(|SourceGame { game, .. }| {
            for MoveToGrade { before, played, .. } in self.moves_to_grade(game) {
                want(before.rows(), Some(played.pit));
                want(played.after.rows(), None);
            }
            Ok(())
        })?;
        Ok(wanted)
    }

    fn grade_game(
        &self,
        SourceGame {
            number,
            game,
            players,
        }: SourceGame,
        values: &PositionValues,
        tally: &mut ReviewTally,
        file: &mut GradesFile,
    ) -> Result<()> {
        let mut marks = GameMarks::default();
        for MoveToGrade {
            ply,
            before,
            played,
        } in self.moves_to_grade(game)
        {
            let Some(grade) = grade_move(before, played, values) else {
                return Err(bad_input!(
                    "game {number} changed during the review; start it again"
                ));
            };
            let Move { seat, pit, .. } = *played;
            let player = players[seat];
            let phase = Phase::of(before);
            marks.add(seat, phase, grade);
            file.add((number, ply), player, phase.name(), before, pit, grade)?;
            if grade.stones_lost() > 0 {
                tally.mistakes.add(number, ply, before, pit, grade);
            }
        }
        tally.marks.add(players, &marks);
        tally.games += 1;
        tally.chosen_moves += game.chosen().count() as u64;
        Ok(())
    }

    fn summarize(&self, tally: ReviewTally) -> Result<Review> {
        let mistakes = tally.mistakes.into_lists(self.solver)?;
        let overall = tally.marks.overall();
        Ok(Review {
            games: tally.games,
            files: self.source.files(),
            skipped_rows: self.source.skipped_rows(),
            chosen_moves: tally.chosen_moves,
            coverage: overall.moves as f64 / tally.chosen_moves.max(1) as f64,
            overall,
            players: tally.marks.split(SplitBy::Player),
            seats: tally.marks.split(SplitBy::Seat),
            phases: tally.marks.split(SplitBy::Phase),
            groups: tally.marks.split(SplitBy::AllThree),
            worst_mistakes: mistakes.worst,
            repeated_mistakes: mistakes.repeated,
        })
    }
}

/// `None` if the first pass did not meet this move.
fn grade_move(before: Position, played: &Move, values: &PositionValues) -> Option<Grade> {
    let lead = before.lead(played.seat);
    Some(Grade {
        best_margin: lead + values.of(before.rows())?,
        margin: lead + values.of_move(before.rows(), played.pit)?,
    })
}
