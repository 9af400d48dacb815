//! What all of a solver's threads know and share.

use std::sync::Arc;

use super::database::Database;
use super::options::SolverOptions;
use super::transpositions::ProofTable;
use super::winnings::Unit;
use crate::error::Result;
use crate::game::{Rows, Rules};
use crate::progress::Progress;
use crate::search::Cache;

const ADVICE_MEGABYTES: u64 = 4;

/// It holds for one set of rules, which is why the table's keys leave them out.
pub struct SharedKnowledge {
    pub rules: Rules,
    pub unit: Unit,
    pub database: Database,
    pub table: ProofTable,
    /// For the adviser, since several walkers and several targets lead it to the same nodes.
    pub advice: Option<Arc<Cache>>,
}

impl SharedKnowledge {
    pub fn open(rules: Rules, options: &SolverOptions, progress: &dyn Progress) -> Result<Self> {
        let folder = options.folder.as_deref();
        let database = Database::open(rules, options.database_stones, folder, progress)?;
        let table = ProofTable::new(options.table_megabytes)?;
        Ok(Self {
            rules,
            unit: Unit::of(rules),
            database,
            table,
            advice: Cache::for_games(u64::MAX, ADVICE_MEGABYTES)?,
        })
    }

    /// The winnings, if that takes no search.
    #[inline]
    pub fn known_winnings(&self, rows: Rows) -> Option<i32> {
        if rows.is_over(self.rules) {
            return Some((self.unit.at_the_end(rows.own.stones(), rows.other.stones())).into());
        }
        if rows.stones() > self.database.stones {
            return None;
        }
        let number = self.database.index.of(rows);
        Some(self.database.winnings[number].into())
    }
}
