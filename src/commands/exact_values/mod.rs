//! The exact values of many positions and their pits.
//!
//! Each distinct position is solved once, and kept on disk, so that interrupted or repeated work
//! goes on from where it was.

mod headway;
mod lines;
mod start;
mod wanted;

use std::ops::ControlFlow;
use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;

use self::headway::Headway;
use self::wanted::Unsolved;
use crate::arena::Arena;
use crate::error::Result;
use crate::game::{Game, Grade, GradedGame, Pit, Pits, Position, Rows, Rules};
use crate::interrupt::Halt;
use crate::solver::{Solved, SolvedValues, Solver};

pub use self::headway::watched_margin;
pub use self::start::start_margin;
pub use self::wanted::Wanted;

/// The mover's final margin after each legal pit.
pub type PitMargins = [Option<i32>; Pit::ALL.len()];

pub struct PositionValues<'a> {
    solver: &'a Solver,
    rules: Rules,
    /// For positions with too many stones for the solver's database.
    above_database: RwLock<FxHashMap<Rows, Solved>>,
}

impl<'a> PositionValues<'a> {
    /// With only what the database knows.
    pub fn new(solver: &'a Solver, rules: Rules) -> Self {
        Self {
            solver,
            rules,
            above_database: RwLock::default(),
        }
    }

    pub fn solve(arena: &Arena, wanted: Wanted<'a>) -> Result<Self> {
        let Wanted { solver, rules, .. } = wanted;
        let folder = solver.folder.as_deref();
        let (file, known) = SolvedValues::open(folder, rules, |rows| wanted.has(rows));
        let total = wanted.count();
        let unsolved = wanted.unsolved_in_order(&known);
        let progress = &*arena.progress;
        let mut headway = Headway::begin(&unsolved, total, progress);
        let values = Self {
            above_database: RwLock::new(known),
            ..Self::new(solver, rules)
        };
        arena.fold(
            0..unsolved.len() as u64,
            || (),
            |_, index, ()| {
                values.solve_one(&unsolved[index as usize], &file)?;
                progress.advance(1);
                Ok(())
            },
            |(), indices| {
                headway.note(&unsolved[indices.start as usize..indices.end as usize]);
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(values)
    }

    fn solve_one(&self, position: &Unsolved, file: &SolvedValues) -> Result<()> {
        let rows = position.rows;
        let solved = match self.solved_by_its_moves(rows) {
            Some(solved) => solved,
            None => self.search(position)?,
        };
        file.add(rows, solved);
        let lock = self.above_database.write();
        let mut all = lock.unwrap_or_else(PoisonError::into_inner);
        all.insert(rows, solved);
        Ok(())
    }

    fn search(&self, position: &Unsolved) -> Result<Solved> {
        let Unsolved { rows, is_graded } = *position;
        let halt = Halt::default();
        // Only a move that was played needs a grade, and with it the best pits.
        if !is_graded {
            return Ok(Solved {
                value: self.solver.value(rows, &halt)? as i8,
                best_pits: Pits::NONE,
            });
        }
        let mut known = PitMargins::default();
        for pit in rows.own.occupied() {
            known[pit.index()] = self.of_move(rows, pit);
        }
        let floor = match self.of(rows).or(known.into_iter().flatten().max()) {
            Some(floor) => floor,
            None => self.solver.value(rows, &halt)?,
        };
        self.solver.best_moves(rows, floor, known, &halt)
    }

    fn stored(&self, rows: Rows) -> Option<Solved> {
        let lock = self.above_database.read();
        let all = lock.unwrap_or_else(PoisonError::into_inner);
        all.get(&rows).copied()
    }

    fn of(&self, rows: Rows) -> Option<i32> {
        let stored = || Some(self.stored(rows)?.value.into());
        self.solver.look_up(rows).or_else(stored)
    }

    /// What the position is worth to its mover after this move.
    fn of_move(&self, rows: Rows, pit: Pit) -> Option<i32> {
        let step = rows.play(pit, self.rules);
        let rest = self.of(step.next())?;
        let movers_rest = if step.ends_in_store() { rest } else { -rest };
        Some(i32::from(step.gain) + movers_rest)
    }

    /// `None` unless every move's value is known.
    fn of_each_move(&self, rows: Rows) -> Option<PitMargins> {
        let mut values = PitMargins::default();
        for pit in rows.own.occupied() {
            values[pit.index()] = Some(self.of_move(rows, pit)?);
        }
        Some(values)
    }

    fn solved_by_its_moves(&self, rows: Rows) -> Option<Solved> {
        let values = self.of_each_move(rows)?;
        Some(Solved {
            value: values.into_iter().flatten().max()? as i8,
            best_pits: best_of(&values),
        })
    }

    /// With its best pits.
    fn solved(&self, rows: Rows) -> Option<Solved> {
        let stored = self.stored(rows).filter(|it| !it.best_pits.is_empty());
        stored.or_else(|| self.solved_by_its_moves(rows))
    }

    /// The mover's final margin, if [`Wanted::position`] asked for it.
    pub fn margin(&self, position: Position) -> Option<i32> {
        Some(position.lead(position.turn()) + self.of(position.rows())?)
    }

    /// If [`Wanted::every_pit`] asked for them.
    pub fn pit_margins(&self, position: Position) -> Option<PitMargins> {
        let lead = position.lead(position.turn());
        let values = self.of_each_move(position.rows())?;
        Some(values.map(|value| Some(lead + value?)))
    }

    /// If [`Wanted::grade`] or [`Wanted::every_pit`] asked for it.
    pub fn grade(&self, before: Position, pit: Pit) -> Option<Grade> {
        let lead = before.lead(before.turn());
        let Solved { value, best_pits } = self.solved(before.rows())?;
        Some(Grade {
            best_margin: lead + i32::from(value),
            margin: lead + self.of_move(before.rows(), pit)?,
            best_pits,
        })
    }

    /// With a grade for each chosen move that has at most `max_stones` in play.
    pub fn graded(&self, game: Game, max_stones: u8) -> GradedGame {
        let grade = |(index, before, pit)| Some((index, self.grade(before, pit)?));
        let grades = moves_within(&game, max_stones).filter_map(grade).collect();
        GradedGame { game, grades }
    }
}

/// The chosen moves with at most `max_stones` in play: each one's index, position and pit.
pub fn moves_within(game: &Game, max_stones: u8) -> impl Iterator<Item = (usize, Position, Pit)> {
    let chosen = game.chosen();
    let all = chosen.map(|(index, played)| (index, game.before(index), played.pit));
    all.filter(move |(_, before, _)| before.rows().stones() <= max_stones)
}

/// The pits with the highest margin.
pub fn best_of(margins: &PitMargins) -> Pits {
    let best = margins.iter().max();
    let pits = Pit::ALL.into_iter();
    pits.filter(|pit| Some(&margins[pit.index()]) == best)
        .collect()
}
