//! Exact values: an endgame database, and a full search above it.
//!
//! A position's *value* is what perfect play adds to the mover's lead from there on. Inside, the
//! solver counts the *haul* instead: the mover's share of the stones in play.

mod build;
mod database;
mod files;
mod index;
mod order;
mod proof;
mod solved_values;
mod table;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::atomic::AtomicU64;

use self::database::Database;
use self::proof::Proof;
pub use self::solved_values::SolvedValues;
pub use self::table::MIN_MEGABYTES as MIN_TABLE_MEGABYTES;
use self::table::ProofTable;
use crate::error::{Error, Result};
use crate::game::{Pit, Rows, Rules};
use crate::interrupt::Halt;
use crate::progress::Progress;
use crate::search::{self, Bounds, Draws, STONE, Scorer};

/// 1.2 GB.
pub const MAX_DATABASE_STONES: u64 = 24;

/// The four-stone start. Every few stones beyond it multiply the time.
pub const MOST_STONES_SOLVED: u8 = 48;

/// Many large positions repay a larger database and table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Workload {
    OnePosition,
    ManyGames,
}

pub struct SolverOptions {
    pub database_stones: u8,
    pub folder: Option<PathBuf>,
    pub table_megabytes: u64,
}

impl SolverOptions {
    /// For positions with up to `stones` in play. There are few sizes, so that a cache folder
    /// does not fill with near copies.
    pub fn new(stones: u8, workload: Workload) -> Self {
        let (database_stones, table_megabytes) = match stones {
            ..=24 => (12, MIN_TABLE_MEGABYTES),
            25..=36 => (16, MIN_TABLE_MEGABYTES),
            37..=42 if workload == Workload::ManyGames => (20, 256),
            // For one position, a table that the processor's caches can follow beats a roomy one.
            37..=48 if workload == Workload::OnePosition => (20, MIN_TABLE_MEGABYTES),
            _ => (22, 1024),
        };
        Self {
            database_stones,
            folder: None,
            table_megabytes,
        }
    }
}

pub struct Solver {
    rules: Rules,
    database: Database,
    table: ProofTable,
    /// The keys of positions that some thread is searching.
    busy: Vec<AtomicU64>,
    pub folder: Option<PathBuf>,
}

impl Solver {
    /// Builds the database, if need be, on the current rayon pool.
    pub fn open(rules: Rules, options: SolverOptions, progress: &dyn Progress) -> Result<Self> {
        Ok(Self {
            rules,
            database: Database::open(
                rules,
                options.database_stones,
                options.folder.as_deref(),
                progress,
            )?,
            table: ProofTable::new(options.table_megabytes)?,
            busy: (0..1 << 12).map(|_| AtomicU64::new(0)).collect(),
            folder: options.folder,
        })
    }

    #[inline]
    fn known_haul(&self, rows: Rows) -> Option<i32> {
        if rows.is_over() {
            return Some(rows.own.stones().into());
        }
        (rows.stones() <= self.database.stones)
            .then(|| self.database.hauls[self.database.index.of(rows)].into())
    }

    /// The value, if it takes no search.
    pub fn look_up(&self, rows: Rows) -> Option<i32> {
        self.known_haul(rows).map(|haul| value_of(rows, haul))
    }

    /// The value, on this thread. The nearer `guess` is to it, the faster.
    pub fn value(&self, rows: Rows, guess: Option<i32>, halt: &Halt) -> Result<i32> {
        self.search_value(rows, guess, Proof::new(self, halt, false))
    }

    /// The value, on all threads of the current rayon pool.
    pub fn value_together(&self, rows: Rows) -> Result<i32> {
        let solved = Halt::default();
        let answers = rayon::broadcast(|thread| {
            self.search_value(
                rows,
                None,
                Proof::new(self, &solved, thread.num_threads() > 1),
            )
            .inspect(|_| solved.set(true))
        });
        answers
            .into_iter()
            .flatten()
            .next()
            .ok_or(Error::Interrupted)
    }

    fn search_value(&self, rows: Rows, guess: Option<i32>, mut proof: Proof) -> Result<i32> {
        let stones = i32::from(rows.stones());
        proof
            .haul(
                rows,
                (guess.unwrap_or_else(|| rough_value(rows)) + stones) / 2,
                0,
                stones,
            )
            .map(|haul| value_of(rows, haul))
    }

    /// The perfect player's move.
    pub fn choose(&self, rows: Rows, noise: i32, draws: &Draws, halt: &Halt) -> Result<Pit> {
        let mut scorer = ExactScorer {
            proof: Proof::new(self, halt, false),
            rules: self.rules,
            rows,
        };
        search::choose(
            &mut scorer,
            &mut Bounds::UNKNOWN.clone(),
            rows.own.occupied(),
            draws,
            noise,
        )
    }

    /// The highest pit that keeps the position's known `value`.
    pub fn best_move(&self, rows: Rows, value: i32, halt: &Halt) -> Result<Pit> {
        let mut scorer = ExactScorer {
            proof: Proof::new(self, halt, false),
            rules: self.rules,
            rows,
        };
        let legal = rows.own.occupied();
        for pit in (1..legal.len()).rev().map(|rank| legal.member(rank)) {
            if scorer.score(pit, value * STONE - 1, value * STONE)? >= value * STONE {
                return Ok(pit);
            }
        }
        Ok(legal.member(0))
    }
}

fn value_of(rows: Rows, haul: i32) -> i32 {
    2 * haul - i32::from(rows.stones())
}

/// Stones tend to stay on their side, and the move is worth a few.
fn rough_value(rows: Rows) -> i32 {
    rows.balance() / 2 + 4
}

struct ExactScorer<'a> {
    proof: Proof<'a>,
    rules: Rules,
    rows: Rows,
}

impl Scorer for ExactScorer<'_> {
    fn guesses(&mut self) -> [i32; 6] {
        Pit::ALL.map(|pit| {
            let step = self.rows.play(pit, self.rules);
            let rest = rough_value(step.next());
            (i32::from(step.gain) + if step.ends_in_store() { rest } else { -rest }) * STONE
        })
    }

    fn score(&mut self, pit: Pit, alpha: i32, beta: i32) -> Result<i32> {
        let step = self.rows.play(pit, self.rules);
        let (child, gain, sign) = (
            step.next(),
            i32::from(step.gain),
            if step.ends_in_store() { 1 } else { -1 },
        );
        // The window as thousandths of twice the child's haul, in which the score is linear.
        let stones = i32::from(child.stones());
        let ends = [alpha, beta].map(|score| sign * (score - gain * STONE) + stones * STONE);
        let from = ends[0].min(ends[1]).div_euclid(2 * STONE) + 1;
        let to = (ends[0].max(ends[1]) - 1).div_euclid(2 * STONE);
        let haul = self
            .proof
            .haul(child, (rough_value(child) + stones) / 2, from, to)?;
        Ok((gain + sign * value_of(child, haul)) * STONE)
    }
}
