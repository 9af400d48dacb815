//! The positions that some walker is searching, so that the others can take another move.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::solver::node::Question;

const SLOTS: usize = 1 << 10;

/// It only affects the order of moves, so positions may overwrite each other in a slot, and a
/// walker whose question another has answered may leave its marks.
pub struct PositionsInProgress([AtomicU64; SLOTS]);

impl PositionsInProgress {
    pub fn new() -> Self {
        Self([const { AtomicU64::new(0) }; SLOTS])
    }

    #[inline(always)]
    fn slot(&self, question: &Question) -> (&AtomicU64, u64) {
        let key = question.key.0;
        (&self.0[(key >> 32) as usize % SLOTS], key)
    }

    #[inline(always)]
    pub fn has(&self, question: &Question) -> bool {
        let (slot, key) = self.slot(question);
        slot.load(Relaxed) == key
    }

    #[inline(always)]
    pub fn enter(&self, question: &Question) {
        let (slot, key) = self.slot(question);
        slot.store(key, Relaxed);
    }

    #[inline(always)]
    pub fn leave(&self, question: &Question) {
        let (slot, _) = self.slot(question);
        slot.store(0, Relaxed);
    }
}
