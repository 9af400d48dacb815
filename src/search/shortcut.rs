//! Reading one player's moves off the cache, which is how most moves of a long run are made.

use std::sync::Arc;

use super::cache::{Cache, Trail};
use super::cache_key::CacheKey;
use super::draws::Draws;
use crate::game::{Pit, Rows};

pub struct Shortcut {
    pub(super) cache: Arc<Cache>,
    /// That of the empty board.
    pub(super) key: CacheKey,
    pub(super) noise: i32,
}

impl Shortcut {
    /// The move, if it is forced or if the entry that the trail expects decides it. Otherwise it
    /// starts loading what the searcher will look at first.
    #[inline(always)]
    pub fn choose(&self, trail: &mut Trail, rows: Rows, draws: &Draws) -> Option<Pit> {
        let legal = rows.own.occupied();
        if legal.len() == 1 {
            return Some(legal.member(0));
        }
        let key = self.key.with_rows(rows);
        let Some(standings) = self.cache.read(trail.expected, key) else {
            self.cache.prefetch_index(key);
            return None;
        };
        let rank = standings.decide(draws, self.noise)?;
        self.cache.leave(trail, trail.expected, rank);
        Some(legal.member(rank))
    }
}
