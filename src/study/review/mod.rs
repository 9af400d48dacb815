//! Grading every move against perfect play.

mod marks;
mod source;
mod values;

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;

pub use self::marks::Marks;
use self::marks::{GameMarks, MarkBook, Phase};
pub use self::source::Source;
use self::values::Values;
use crate::arena::Arena;
use crate::error::{Result, bad_input};
use crate::game::{Game, Move, Pit, Position, Rules};
use crate::interrupt::Halt;
use crate::solver::Solver;
use crate::store::{Grade, GradesFile};

const LISTED_MISTAKES: usize = 6;

pub struct Reviewer<'a> {
    pub source: &'a Source,
    pub rules: Rules,
    /// Positions with more stones in play are not graded.
    pub max_stones: u8,
    pub solver: &'a Solver,
}

#[derive(Serialize)]
pub struct Review {
    pub games: u64,
    #[serde(flatten)]
    pub overall: Marks,
    /// Graded or not.
    pub chosen_moves: u64,
    pub coverage: f64,
    pub players: Vec<Marks>,
    pub seats: Vec<Marks>,
    pub phases: Vec<Marks>,
    /// By player, seat and phase together.
    pub groups: Vec<Marks>,
    pub worst_mistakes: Vec<Mistake>,
    pub repeated_mistakes: Vec<Mistake>,
}

#[derive(Clone, Serialize)]
pub struct Mistake {
    /// Where it was first made.
    pub game: u64,
    pub ply: usize,
    pub position: Position,
    pub pit: Pit,
    pub best_pit: Pit,
    #[serde(flatten)]
    pub grade: Grade,
    pub stones_lost: u8,
    pub blunder: bool,
    pub times: u64,
}

impl Reviewer<'_> {
    /// Each move to grade, with its index and the position before it.
    fn graded<'g>(&self, game: &'g Game) -> impl Iterator<Item = (usize, Position, &'g Move)> {
        game.chosen()
            .map(|(index, played)| (index, game.before(index), played))
            .filter(|(_, position, _)| position.rows().stones() <= self.max_stones)
    }

    fn positions_to_solve(&self) -> Result<HashMap<crate::game::Rows, Option<Pit>>> {
        let mut wanted = HashMap::new();
        self.source.for_each(|_, game| {
            for (_, position, played) in self.graded(game) {
                for (rows, pit) in [
                    (position.rows(), Some(played.pit)),
                    (played.after.rows(), None),
                ] {
                    if self.solver.look_up(rows).is_none() {
                        let known = wanted.entry(rows).or_insert(pit);
                        *known = known.or(pit);
                    }
                }
            }
            Ok(())
        })?;
        Ok(wanted)
    }

    pub fn review(&self, arena: &Arena, file: &mut GradesFile) -> Result<Review> {
        let values = Values::solve(arena, self.solver, self.rules, self.positions_to_solve()?)?;
        let (mut book, mut mistakes, mut games, mut chosen_moves) =
            (MarkBook::default(), HashMap::new(), 0, 0);
        self.source.for_each(|number, game| {
            let (players, mut marks) = (self.source.players(number), GameMarks::default());
            for (index, position, played) in self.graded(game) {
                let margin = |value: Option<i32>| {
                    value
                        .map(|value| position.lead(played.seat) + value)
                        .ok_or_else(|| {
                            bad_input!("game {number} changed during the review; start it again")
                        })
                };
                let grade = Grade {
                    best_margin: margin(values.of(position.rows()))?,
                    margin: margin(values.of_move(position.rows(), played.pit, self.rules))?,
                };
                let (ply, pit, phase) = (index + 1, played.pit, Phase::of(position));
                marks.add(played.seat, phase, grade);
                file.add(
                    (number, ply),
                    &players[played.seat],
                    phase.name(),
                    position,
                    pit,
                    grade,
                )?;
                if grade.stones_lost() > 0 {
                    let first = Mistake {
                        game: number,
                        ply,
                        position,
                        pit,
                        best_pit: pit,
                        grade,
                        stones_lost: grade.stones_lost(),
                        blunder: grade.is_blunder(),
                        times: 0,
                    };
                    mistakes.entry((position, pit)).or_insert(first).times += 1;
                }
            }
            book.add(&players, &marks);
            (games, chosen_moves) = (games + 1, chosen_moves + game.chosen().count() as u64);
            Ok(())
        })?;
        file.flush()?;

        let mut mistakes: Vec<Mistake> = mistakes.into_values().collect();
        mistakes.sort_by_key(|mistake| {
            (
                Reverse((mistake.stones_lost, mistake.times)),
                mistake.game,
                mistake.ply,
            )
        });
        let worst_mistakes = self.with_best_moves(mistakes.iter())?;
        mistakes.sort_by_key(|mistake| Reverse(mistake.times));
        let overall = book.overall();
        Ok(Review {
            games,
            chosen_moves,
            coverage: overall.moves as f64 / chosen_moves.max(1) as f64,
            overall,
            players: book.split_by([true, false, false]),
            seats: book.split_by([false, true, false]),
            phases: book.split_by([false, false, true]),
            groups: book.split_by([true; 3]),
            worst_mistakes,
            repeated_mistakes: self
                .with_best_moves(mistakes.iter().filter(|mistake| mistake.times > 1))?,
        })
    }

    /// A grade needs only two values, so the better move is found just for the mistakes listed.
    fn with_best_moves<'m>(
        &self,
        mistakes: impl Iterator<Item = &'m Mistake>,
    ) -> Result<Vec<Mistake>> {
        let complete = |mistake: &Mistake| {
            let value = mistake.grade.best_margin - mistake.position.lead(mistake.position.turn());
            Ok(Mistake {
                best_pit: self.solver.best_move(
                    mistake.position.rows(),
                    value,
                    &Halt::default(),
                )?,
                ..mistake.clone()
            })
        };
        mistakes.take(LISTED_MISTAKES).map(complete).collect()
    }
}
