//! The moves that lost stones, and which of them to list.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;

use crate::error::Result;
use crate::game::layout::CELLS;
use crate::game::{Pit, Position, Seat};
use crate::interrupt::Halt;
use crate::solver::Solver;
use crate::store::Grade;

const LISTED_MISTAKES: usize = 6;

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

pub struct ListedMistakes {
    pub worst: Vec<Mistake>,
    pub repeated: Vec<Mistake>,
}

/// Each distinct mistake, with how often it was made. There may be millions, so they are packed.
#[derive(Default)]
pub struct MistakeBook(HashMap<PackedMove, Occurrences>);

type PackedMove = ([u8; CELLS], Seat, Pit);

struct Occurrences {
    /// Of the first.
    game: u64,
    ply: u16,
    /// The best, and that of the move.
    margins: [i8; 2],
    times: u32,
}

impl MistakeBook {
    pub fn add(&mut self, game: u64, ply: usize, position: Position, pit: Pit, grade: Grade) {
        let first = Occurrences {
            game,
            ply: ply as u16,
            margins: [grade.best_margin as i8, grade.margin as i8],
            times: 0,
        };
        let packed = (position.cells(), position.turn(), pit);
        let known = self.0.entry(packed).or_insert(first);
        known.times = known.times.saturating_add(1);
    }

    pub fn into_lists(self, solver: &Solver) -> Result<ListedMistakes> {
        let all = self
            .0
            .iter()
            .map(|(packed, made)| Mistake::new(packed, made));
        let worst = first_by(all.clone(), |it| [it.stones_lost.into(), it.times]);
        let repeated = all.filter(|mistake| mistake.times > 1);
        let repeated = first_by(repeated, |it| [it.times, it.stones_lost.into()]);
        Ok(ListedMistakes {
            worst: with_best_moves(worst, solver)?,
            repeated: with_best_moves(repeated, solver)?,
        })
    }
}

impl Mistake {
    fn new(&(cells, turn, pit): &PackedMove, made: &Occurrences) -> Self {
        let [best_margin, margin] = made.margins.map(i32::from);
        let grade = Grade {
            best_margin,
            margin,
        };
        Self {
            game: made.game,
            ply: made.ply.into(),
            position: Position::from_cells(cells, turn),
            pit,
            // A grade needs only two values, so the better move is found just for those listed.
            best_pit: pit,
            grade,
            stones_lost: grade.stones_lost(),
            blunder: grade.is_blunder(),
            times: made.times.into(),
        }
    }
}

/// Those with the highest `weight`, and among equals the earliest.
fn first_by(all: impl Iterator<Item = Mistake>, weight: fn(&Mistake) -> [u64; 2]) -> Vec<Mistake> {
    let rank = |mistake: &Mistake| (Reverse(weight(mistake)), mistake.game, mistake.ply);
    let mut first = Vec::new();
    for mistake in all {
        let place = first.partition_point(|listed| rank(listed) < rank(&mistake));
        first.insert(place, mistake);
        first.truncate(LISTED_MISTAKES);
    }
    first
}

fn with_best_moves(mut mistakes: Vec<Mistake>, solver: &Solver) -> Result<Vec<Mistake>> {
    for mistake in &mut mistakes {
        let position = mistake.position;
        let still_to_gain = mistake.grade.best_margin - position.lead(position.turn());
        mistake.best_pit = solver.best_move(position.rows(), still_to_gain, &Halt::default())?;
    }
    Ok(mistakes)
}
