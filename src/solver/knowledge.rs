//! What all of a solver's threads know and share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::database::Database;
use super::options::SolverOptions;
use super::table::{PositionKey, ProofTable};
use crate::error::Result;
use crate::game::{Rows, Rules};
use crate::progress::Progress;

const BUSY_SLOTS: usize = 1 << 12;

/// It holds for one set of rules, which is why the table's keys leave them out.
pub struct SharedKnowledge {
    pub rules: Rules,
    pub database: Database,
    pub table: ProofTable,
    /// The keys of positions that some thread is searching.
    busy: Vec<AtomicU64>,
}

impl SharedKnowledge {
    pub fn open(rules: Rules, options: &SolverOptions, progress: &dyn Progress) -> Result<Self> {
        let folder = options.folder.as_deref();
        let database = Database::open(rules, options.database_stones, folder, progress)?;
        let table = ProofTable::new(options.table_megabytes)?;
        Ok(Self {
            rules,
            database,
            table,
            busy: (0..BUSY_SLOTS).map(|_| AtomicU64::new(0)).collect(),
        })
    }

    /// The haul, if it takes no search.
    #[inline]
    pub fn known_haul(&self, rows: Rows) -> Option<i32> {
        if rows.is_over() {
            return Some(rows.own.stones().into());
        }
        if rows.stones() > self.database.stones {
            return None;
        }
        let number = self.database.index.of(rows);
        Some(self.database.hauls[number].into())
    }

    #[inline]
    pub fn busy_marker(&self, key: PositionKey) -> BusyMarker<'_> {
        BusyMarker {
            slot: &self.busy[key.0 as usize % self.busy.len()],
            key,
        }
    }
}

/// Tells other threads that a position is being searched. It only affects the order of moves, so
/// positions may share a slot and overwrite each other.
#[derive(Clone, Copy)]
pub struct BusyMarker<'a> {
    slot: &'a AtomicU64,
    key: PositionKey,
}

impl BusyMarker<'_> {
    #[inline]
    pub fn is_set(self) -> bool {
        self.slot.load(Relaxed) == self.key.0
    }

    #[inline]
    pub fn set(self) {
        self.slot.store(self.key.0, Relaxed);
    }

    #[inline]
    pub fn clear(self) {
        self.slot.store(0, Relaxed);
    }
}
