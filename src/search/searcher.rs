//! One thread's way into the search: the cache first, then the best kernel for the processor.

use std::sync::Arc;

use super::cache::{Cache, Trail};
use super::cache_key::CacheKey;
use super::choice::{Bounds, Scorer, choose, choose_among};
use super::draws::Draws;
use super::instructions::Instructions;
use super::kernel::{Kernel, KernelTask};
use super::odds::{Odds, contenders};
use super::plain::{always_finishes, depth_within};
use super::score::{INFINITY, Lookahead};
use super::shallow::FivePlies;
use super::shortcut::Shortcut;
use super::standings::Standings;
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
    shallow: FivePlies,
    halt: Halt,
    instructions: Instructions,
    /// The cache's numbers for the latest terms. There are two, as players take turns.
    known_terms: [Option<(Terms, Option<u16>)>; 2],
}

impl Searcher {
    pub fn new(cache: Option<Arc<Cache>>, halt: Halt) -> Self {
        Self {
            cache,
            table: TranspositionTable::new(),
            shallow: FivePlies::default(),
            halt,
            instructions: Instructions::chosen(),
            known_terms: [None; 2],
        }
    }

    #[cfg(test)]
    pub fn on(instructions: Instructions) -> Self {
        Self {
            instructions,
            ..Self::new(None, Halt::default())
        }
    }

    /// The move that the player with this lookahead and noise makes on these draws.
    pub fn choose(
        &mut self,
        rows: Rows,
        rules: Rules,
        lookahead: &Lookahead,
        noise: i32,
        draws: &Draws,
    ) -> Result<Pit> {
        self.choose_along(&mut Trail::default(), rows, rules, lookahead, noise, draws)
    }

    /// The same, and it links the cache's entries along this trail for a [`Shortcut`].
    #[inline(always)]
    pub fn choose_along(
        &mut self,
        trail: &mut Trail,
        rows: Rows,
        rules: Rules,
        lookahead: &Lookahead,
        noise: i32,
        draws: &Draws,
    ) -> Result<Pit> {
        let legal = rows.own.occupied();
        if lookahead.depth == 2 && !lookahead.free_extra_turns {
            let task = TwoPlyChoice { rows, noise, draws };
            return Ok(self.instructions.run(lookahead, rules, task));
        }
        if legal.len() == 1 {
            return Ok(legal.member(0));
        }
        self.look_up_or_search(trail, rows, rules, lookahead, noise, draws)
    }

    /// `None` if such searches are not cached.
    pub fn shortcut(
        &mut self,
        rules: Rules,
        lookahead: &Lookahead,
        noise: i32,
    ) -> Option<Shortcut> {
        let (_, key) = self.place_in_cache(Rows::default(), rules, lookahead)?;
        let cache = self.cache.clone()?;
        Some(Shortcut { cache, key, noise })
    }

    #[inline(never)]
    fn look_up_or_search(
        &mut self,
        trail: &mut Trail,
        rows: Rows,
        rules: Rules,
        lookahead: &Lookahead,
        noise: i32,
        draws: &Draws,
    ) -> Result<Pit> {
        let legal = rows.own.occupied();
        let place = self.place_in_cache(rows, rules, lookahead);
        let found = place.and_then(|(cache, key)| cache.find(key, trail));
        let known = found.map_or(Bounds::UNKNOWN, |(_, standings)| standings.bounds());
        let mut bounds = known;
        let pit = match found.and_then(|(_, standings)| standings.decide(draws, noise)) {
            Some(rank) => legal.member(rank),
            None => self.search(rows, rules, lookahead, |scorer| {
                choose(scorer, &mut bounds, legal, draws, noise)
            })?,
        };
        let Some((cache, key)) = self.place_in_cache(rows, rules, lookahead) else {
            return Ok(pit);
        };
        let number = match found {
            Some((number, _)) if bounds == known => number,
            Some((number, _)) => {
                cache.write(number, key, Standings::new(&bounds, legal));
                number
            }
            None => cache.add(key, Standings::new(&bounds, legal)),
        };
        cache.arrive(trail, number);
        cache.leave(trail, number, legal.rank_of(pit));
        Ok(pit)
    }

    /// The depth that the plain search finishes within a budget of so many positions.
    pub fn depth_reached(
        &mut self,
        budget: u64,
        rows: Rows,
        rules: Rules,
        lookahead: &Lookahead,
    ) -> Result<u8> {
        if always_finishes(budget, lookahead) {
            return Ok(lookahead.depth);
        }
        let place = self.place_in_cache(rows, rules, lookahead);
        if let Some(known) = place.and_then(|(cache, key)| cache.depths.get(key, budget)) {
            return Ok(known);
        }
        let depth = depth_within(
            self.instructions,
            budget,
            rows,
            rules,
            *lookahead,
            &self.halt,
        )?;
        if let Some((cache, key)) = self.place_in_cache(rows, rules, lookahead) {
            cache.depths.put(key, budget, depth);
        }
        Ok(depth)
    }

    /// How likely [`Self::choose`] is to pick each pit.
    pub fn odds(
        &mut self,
        rows: Rows,
        rules: Rules,
        lookahead: &Lookahead,
        noise: i32,
    ) -> Result<Odds> {
        let legal = rows.own.occupied();
        self.search(rows, rules, lookahead, |scorer| {
            Odds::of_scorer(scorer, legal, noise)
        })
    }

    pub fn best_score(&mut self, rows: Rows, rules: Rules, lookahead: &Lookahead) -> Result<i32> {
        let legal = rows.own.occupied();
        let scores = self.search(rows, rules, lookahead, |scorer| {
            contenders(scorer, legal, 0)
        })?;
        Ok(scores.into_iter().flatten().fold(-INFINITY, i32::max))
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

    #[inline(always)]
    fn place_in_cache(
        &mut self,
        rows: Rows,
        rules: Rules,
        lookahead: &Lookahead,
    ) -> Option<(&Cache, CacheKey)> {
        if lookahead.depth < MIN_CACHED_DEPTH {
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
        self.table.clear();
        let instructions = self.instructions;
        let task = TreeSearch {
            searcher: self,
            root: rows,
            lookahead,
            work,
        };
        instructions.run(lookahead, rules, task)
    }
}

/// The whole of a search two plies deep, which needs no tree.
struct TwoPlyChoice<'a> {
    rows: Rows,
    noise: i32,
    draws: &'a Draws,
}

impl KernelTask for TwoPlyChoice<'_> {
    type Output = Pit;

    #[inline(always)]
    fn run(self, kernel: &impl Kernel) -> Pit {
        let legal = self.rows.own.occupied();
        let scores = kernel.two_ply_scores(self.rows, legal);
        choose_among(&scores, legal, self.draws, self.noise)
    }
}

/// Gives `work` the tree below `root`.
struct TreeSearch<'a, W> {
    searcher: &'a mut Searcher,
    root: Rows,
    lookahead: &'a Lookahead,
    work: W,
}

impl<T, W: FnOnce(&mut dyn Scorer) -> T> KernelTask for TreeSearch<'_, W> {
    type Output = T;

    #[inline(always)]
    fn run(self, kernel: &impl Kernel) -> T {
        (self.work)(&mut Tree {
            kernel,
            free_extra_turns: self.lookahead.free_extra_turns,
            root: self.root,
            depth: self.lookahead.depth,
            table: &mut self.searcher.table,
            shallow: &mut self.searcher.shallow,
            halt: &self.searcher.halt,
            abandoned: false,
        })
    }
}
