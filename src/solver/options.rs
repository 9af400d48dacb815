//! The solver's limits, and how much memory it takes for a job.

use std::path::PathBuf;

use crate::game::{HouseRule, Rules};
use crate::solver::transpositions::MIN_TABLE_MEGABYTES;

/// 5.6 GB.
pub const MAX_DATABASE_STONES: u64 = 28;

/// That of the largest start which takes no more than minutes. Every few stones beyond it multiply
/// the time.
pub fn most_stones_solved(rules: Rules, workload: Workload) -> u8 {
    match workload {
        _ if rules.has(HouseRule::NoCapture) => 36,
        Workload::ManyGames => 48,
        Workload::OnePosition => 60,
    }
}

/// Many large positions repay a larger database and table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Workload {
    OnePosition,
    ManyGames,
}

/// What a user may choose. A size that is left out suits the work.
#[derive(Clone, Default)]
pub struct SolverConfig {
    pub database_stones: Option<u8>,
    pub table_megabytes: Option<u64>,
    /// Where the database is kept. Without one, it stays in memory.
    pub folder: Option<PathBuf>,
}

impl SolverConfig {
    /// For positions with up to `stones` in play.
    pub fn options(&self, rules: Rules, stones: u8, workload: Workload) -> SolverOptions {
        let usual = SolverOptions::new(rules, stones, workload);
        SolverOptions {
            database_stones: self.database_stones.unwrap_or(usual.database_stones),
            table_megabytes: self.table_megabytes.unwrap_or(usual.table_megabytes),
            folder: self.folder.clone(),
        }
    }
}

pub struct SolverOptions {
    pub database_stones: u8,
    pub folder: Option<PathBuf>,
    pub table_megabytes: u64,
}

impl SolverOptions {
    /// For positions with up to `stones` in play. There are few sizes, so that a cache folder
    /// does not fill with near copies.
    pub fn new(rules: Rules, stones: u8, workload: Workload) -> Self {
        if rules.has(HouseRule::NoCapture) {
            // Stones then leave play one by one, so a search gets only a few beyond the database.
            return match stones {
                ..=20 => Self::sized(12, MIN_TABLE_MEGABYTES),
                21..=24 => Self::sized(16, MIN_TABLE_MEGABYTES),
                25..=28 => Self::sized(20, 256),
                _ => Self::sized(24, 1024),
            };
        }
        match stones {
            ..=24 => Self::sized(12, MIN_TABLE_MEGABYTES),
            25..=36 => Self::sized(16, MIN_TABLE_MEGABYTES),
            37..=42 if workload == Workload::ManyGames => Self::sized(20, 256),
            // For one position, a table that the processor's caches can follow beats a roomy one.
            37..=48 if workload == Workload::OnePosition => Self::sized(20, MIN_TABLE_MEGABYTES),
            // Memory does more for many positions in the database than in the table.
            43..=48 => Self::sized(24, 128),
            _ => Self::sized(24, 1024),
        }
    }

    fn sized(database_stones: u8, table_megabytes: u64) -> Self {
        Self {
            database_stones,
            folder: None,
            table_megabytes,
        }
    }
}
