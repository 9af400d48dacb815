//! The pairs of games in which the candidate did worse, and where their games part.

use serde::Serialize;

use crate::error::Result;
use crate::game::{Game, Pit, Position, Rules, Seat};
use crate::interrupt::Halt;
use crate::job::Runtime;
use crate::job::journal::LoggedGame;
use crate::progress::Silent;
use crate::solver::{Solver, SolverConfig, Workload};

/// With more in play, the solver would keep the user waiting.
pub const MOST_STONES_PRICED: u8 = 30;
/// Small enough to build in a moment, and so not worth keeping on disk.
const DATABASE_STONES: u8 = 10;

#[derive(Clone, Serialize)]
pub struct WorsePair {
    pub pair: u64,
    /// The game in which the candidate made the first differing move.
    pub game: u64,
    pub baseline_game: u64,
    pub ply: usize,
    pub seat: Seat,
    pub position: Position,
    pub candidate: Pit,
    pub baseline: Pit,
    /// What the candidate's move loses against the baseline's under perfect play.
    pub stones_lost: Option<i32>,
    /// The candidate's, then the baseline's.
    #[serde(skip)]
    pub games: [Game; 2],
}

impl WorsePair {
    /// The candidate has `seat` in the first game. `None` if the two have the same moves.
    pub fn find(games: &[LoggedGame], seat: Seat) -> Option<Self> {
        let index = games[0].record.game.parts_from(&games[1].record.game)?;
        let position = games[0].record.game.before(index);
        let is_first = seat == position.turn();
        let candidates = &games[usize::from(!is_first)];
        let baselines = &games[usize::from(is_first)];
        Some(Self {
            pair: candidates.number.div_ceil(2),
            game: candidates.number,
            baseline_game: baselines.number,
            ply: index + 1,
            seat: position.turn(),
            position,
            candidate: candidates.record.game.moves()[index].pit,
            baseline: baselines.record.game.moves()[index].pit,
            stones_lost: None,
            games: [candidates, baselines].map(|it| it.record.game.clone()),
        })
    }

    pub fn stones_in_play(&self) -> u8 {
        self.position.rows().stones()
    }

    fn price(&mut self, solver: &Solver, rules: Rules) -> Result<()> {
        let final_margin = |pit| -> Result<i32> {
            let after = self.position.play_legal(pit, rules).after;
            let value = solver.value(after.rows(), &Halt::default())?;
            let sign = if after.turn() == self.seat { 1 } else { -1 };
            Ok(after.lead(self.seat) + sign * value)
        };
        self.stones_lost = Some(final_margin(self.baseline)? - final_margin(self.candidate)?);
        Ok(())
    }
}

/// Keeps the few pairs with the lowest rank, and one for each position.
pub struct Shortlist {
    pub pairs: Vec<WorsePair>,
    length: usize,
    rank: fn(&WorsePair) -> usize,
}

impl Shortlist {
    pub fn new(length: usize, rank: fn(&WorsePair) -> usize) -> Self {
        Self {
            pairs: Vec::new(),
            length,
            rank,
        }
    }

    pub fn consider(&mut self, pair: Option<WorsePair>) {
        let is_new = |new: &WorsePair| self.pairs.iter().all(|old| old.position != new.position);
        if let Some(pair) = pair.filter(is_new) {
            self.pairs.push(pair);
            self.pairs.sort_by_key(self.rank);
            self.pairs.truncate(self.length);
        }
    }
}

/// Fills in the cost of each move that the solver can give at once.
pub fn price<'a>(
    pairs: impl Iterator<Item = &'a mut WorsePair>,
    rules: Rules,
    runtime: &Runtime,
) -> Result<()> {
    let solvable = pairs.filter(|pair| pair.stones_in_play() <= MOST_STONES_PRICED);
    let mut solvable = solvable.peekable();
    if solvable.peek().is_none() {
        return Ok(());
    }
    let small = SolverConfig {
        database_stones: Some(DATABASE_STONES),
        ..SolverConfig::default()
    };
    let pool = runtime.pool()?;
    let solver = small.open(
        rules,
        MOST_STONES_PRICED,
        Workload::OnePosition,
        &pool,
        &Silent,
    )?;
    for pair in solvable {
        pair.price(&solver, rules)?;
    }
    Ok(())
}
