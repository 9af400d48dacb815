//! One thread's way into the search: the cache first, then the best kernel for the processor.

use std::hint::select_unpredictable as select;
use std::sync::Arc;
use std::time::{Duration, Instant};

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
#[cfg(target_arch = "x86_64")]
use super::avx2_terms::Avx2Terms;
use super::cache::{Cache, CacheKey};
use super::choice::{Bounds, Scorer, choose};
#[cfg(target_arch = "x86_64")]
use super::digits::Digits;
use super::draws::Draws;
use super::evaluation::{Evaluation, PitWeight};
use super::kernel::{Kernel, Portable};
use super::score::{INFINITY, Lookahead};
use super::table::TranspositionTable;
use super::terms::Terms;
use super::tree::Tree;
use crate::error::Result;
use crate::game::{Pit, Rows, Rules};
use crate::interrupt::Halt;

/// Shallower searches are faster than a miss in the processor's cache.
const MIN_CACHED_DEPTH: u8 = 4;

pub struct Searcher {
    cache: Option<Arc<Cache>>,
    table: TranspositionTable,
    halt: Halt,
    deadline: Option<Instant>,
    may_use_vectors: bool,
    /// The cache's numbers for the latest terms. There are two, as players take turns.
    known_terms: [Option<(Terms, Option<u16>)>; 2],
}

impl Searcher {
    pub fn new(cache: Option<Arc<Cache>>, halt: Halt) -> Self {
        let may_use_vectors = std::env::var_os("KALAH_LAB_PORTABLE").is_none();
        Self {
            cache,
            table: TranspositionTable::new(),
            halt,
            deadline: None,
            may_use_vectors,
            known_terms: [None; 2],
        }
    }

    #[cfg(test)]
    pub fn portable() -> Self {
        Self {
            may_use_vectors: false,
            ..Self::new(None, Halt::default())
        }
    }

    /// The move that the player with this lookahead and noise makes on these draws.
    #[inline(always)]
    pub fn choose(
        &mut self,
        rows: Rows,
        rules: Rules,
        lookahead: &Lookahead,
        noise: i32,
        draws: &Draws,
    ) -> Result<Pit> {
        let legal = rows.own.occupied();
        if legal.len() == 1 {
            return Ok(legal.member(0));
        }
        let place = self.place_in_cache(rows, rules, lookahead);
        let known = place.and_then(|(cache, key)| cache.get(key));
        if let Some(pit) = known.and_then(|bounds| bounds.decide(legal, draws, noise)) {
            return Ok(pit);
        }
        self.choose_by_search(rows, rules, lookahead, noise, draws)
    }

    /// Starts loading what [`Self::choose`] will look up.
    #[inline(always)]
    pub fn prefetch(&mut self, rows: Rows, rules: Rules, lookahead: &Lookahead) {
        // A forced move needs no look-up, but asking for a line at hand beats a branch.
        let rows = select(rows.own.occupied().len() == 1, Rows::default(), rows);
        if let Some((cache, key)) = self.place_in_cache(rows, rules, lookahead) {
            cache.prefetch(key);
        }
    }

    /// Apart from [`Self::choose`], so that a hit keeps its bounds in registers.
    #[inline(never)]
    fn choose_by_search(
        &mut self,
        rows: Rows,
        rules: Rules,
        lookahead: &Lookahead,
        noise: i32,
        draws: &Draws,
    ) -> Result<Pit> {
        let legal = rows.own.occupied();
        let place = self.place_in_cache(rows, rules, lookahead);
        let known = place.and_then(|(cache, key)| cache.get(key));
        let mut bounds = known.unwrap_or(Bounds::UNKNOWN);
        let pit = self.search(rows, rules, lookahead, |scorer| {
            choose(scorer, &mut bounds, legal, draws, noise)
        })?;
        if let Some((cache, key)) = self.place_in_cache(rows, rules, lookahead)
            && known != Some(bounds)
        {
            cache.put(key, &bounds);
        }
        Ok(pit)
    }

    /// Deepens until the budget is spent, and gives the last finished depth with its move.
    pub fn choose_within(
        &mut self,
        budget: Duration,
        rows: Rows,
        rules: Rules,
        lookahead: &Lookahead,
        noise: i32,
        draws: &Draws,
    ) -> Result<(Pit, u8)> {
        let deadline = Instant::now() + budget;
        let to_depth = |depth| Lookahead {
            depth,
            ..*lookahead
        };
        // The first depth has no deadline, so that there is always a move.
        let mut pit = self.choose(rows, rules, &to_depth(1), noise, draws)?;
        let mut depth_reached = 1;
        self.deadline = Some(deadline);
        for depth in 2..=lookahead.depth {
            match self.choose(rows, rules, &to_depth(depth), noise, draws) {
                Ok(deeper_pit) if Instant::now() < deadline => {
                    pit = deeper_pit;
                    depth_reached = depth;
                }
                _ => break,
            }
        }
        self.deadline = None;
        self.halt.check()?;
        Ok((pit, depth_reached))
    }

    /// Every legal pit's exact score.
    pub fn scores(
        &mut self,
        rows: Rows,
        rules: Rules,
        lookahead: &Lookahead,
    ) -> Result<[Option<i32>; 6]> {
        self.search(rows, rules, lookahead, |scorer| {
            let mut scores = [None; 6];
            for pit in rows.own.occupied() {
                scores[pit.index()] = Some(scorer.score(pit, -INFINITY, INFINITY)?);
            }
            Ok(scores)
        })
    }

    /// A timed search never uses the cache, which would let it reach depths it has no time for.
    #[inline(always)]
    fn place_in_cache(
        &mut self,
        rows: Rows,
        rules: Rules,
        lookahead: &Lookahead,
    ) -> Option<(&Cache, CacheKey)> {
        if lookahead.depth < MIN_CACHED_DEPTH || self.deadline.is_some() {
            return None;
        }
        let evaluation = match &lookahead.terms {
            None => lookahead.pit_weight as u16,
            Some(terms) => self.number_of(terms)?,
        };
        let cache = self.cache.as_deref()?;
        Some((cache, CacheKey::new(rows, lookahead, evaluation, rules)))
    }

    #[inline(never)]
    fn number_of(&mut self, terms: &Terms) -> Option<u16> {
        let mut known = self.known_terms.iter().flatten();
        if let Some(&(_, number)) = known.find(|(known, _)| known == terms) {
            return number;
        }
        let number = self.cache.as_ref()?.number_of(terms);
        self.known_terms = [Some((*terms, number)), self.known_terms[0]];
        number
    }

    fn search<T>(
        &mut self,
        rows: Rows,
        rules: Rules,
        lookahead: &Lookahead,
        work: impl FnOnce(&mut dyn Scorer) -> T,
    ) -> T {
        let evaluation = Evaluation::new(lookahead, rules);
        self.table.clear();
        let depth = lookahead.depth;
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = Avx2::new().filter(|_| self.may_use_vectors) {
            if let Some(terms) = lookahead.terms {
                let digits = &Digits::new(terms);
                return work(&mut self.tree(Avx2Terms { cpu, digits }, evaluation, rows, depth));
            }
            if Avx2::can_score(&evaluation) {
                return work(&mut self.tree(cpu, evaluation, rows, depth));
            }
        }
        match &lookahead.terms {
            Some(terms) => work(&mut self.tree(Portable(terms), evaluation, rows, depth)),
            None => work(&mut self.tree(Portable(PitWeight), evaluation, rows, depth)),
        }
    }

    fn tree<K: Kernel>(
        &mut self,
        kernel: K,
        evaluation: Evaluation,
        root: Rows,
        depth: u8,
    ) -> Tree<'_, K> {
        Tree {
            kernel,
            evaluation,
            root,
            depth,
            table: &mut self.table,
            halt: &self.halt,
            deadline: self.deadline,
            abandoned: false,
        }
    }
}
