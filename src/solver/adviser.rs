//! A second opinion on the order of moves, for the few nodes whose proofs turn out to be long.
//!
//! The network knows which moves have short proofs, but little about which are strong, and near the
//! root a move that fails costs the most. There a depth-limited search pays, and the longer a proof
//! has taken, the deeper the search that it repays. It changes the work, and never a value.

use std::sync::Arc;

use super::order::WEIGHT_SCALE;
use crate::error::Result;
use crate::game::{Pit, Rows, Rules};
use crate::interrupt::Halt;
use crate::search::{Cache, Draws, Lookahead, STONE, Searcher, Terms};

const NODES_BEFORE_FIRST_ADVICE: u64 = 1500;
const FIRST_DEPTH: u8 = 8;
/// Each further advice looks two plies deeper, which costs about this many times as much.
const COST_OF_TWO_PLIES: u64 = 6;

/// Near those that `tune --maximise` finds for Medium.
const TERMS: Terms = Terms {
    weights: [130, 200, 30, 10, 70, 300],
    mobility: 2200,
    ready_pits: 580,
    tempo: 570,
};

/// The score that makes up for one whole unit of the network's promise.
const SCORE_PER_PROMISE: i32 = 5 * STONE / 4;
/// Another move must be better by this, since the current one is partly proved.
const COST_OF_TURNING: i32 = STONE / 5;
/// The search adds from minus this to plus this to each move, as its draw says.
const NOISE: i32 = 16 * STONE;

/// By pit: the network's promise, for the moves that are left to choose from.
pub type Promises = [Option<i32>; Pit::ALL.len()];

/// Counted from the start of the node's proof.
pub fn nodes_before_advice(times_advised: u8) -> u64 {
    NODES_BEFORE_FIRST_ADVICE * COST_OF_TWO_PLIES.pow(times_advised.into())
}

pub struct Adviser {
    cache: Option<Arc<Cache>>,
    halt: Halt,
    rules: Rules,
    /// Most proofs never need one.
    searcher: Option<Searcher>,
}

impl Adviser {
    pub fn new(rules: Rules, cache: Option<Arc<Cache>>, halt: &Halt) -> Self {
        Self {
            cache,
            halt: halt.clone(),
            rules,
            searcher: None,
        }
    }

    /// The move to go on with. It is outside the `promises` only if all those look hopeless.
    pub fn advise(
        &mut self,
        rows: Rows,
        promises: Promises,
        current: Pit,
        times_advised: u8,
    ) -> Result<Pit> {
        let lookahead = Lookahead {
            depth: FIRST_DEPTH + 2 * times_advised,
            pit_weight: 0,
            free_extra_turns: false,
            terms: Some(TERMS),
        };
        let draws = handicaps_as_draws(rows, promises, current);
        let new_searcher = || Searcher::new(self.cache.clone(), self.halt.clone());
        let searcher = self.searcher.get_or_insert_with(new_searcher);
        searcher.choose(rows, self.rules, &lookahead, NOISE, &draws)
    }
}

/// A player's noise is just what weighs the promises against the scores, and with it the search
/// finds the best sum without every exact score.
fn handicaps_as_draws(rows: Rows, promises: Promises, current: Pit) -> Draws {
    let highest = promises.into_iter().flatten().max().unwrap_or(0);
    let draw_per_score = u32::MAX / (2 * NOISE) as u32;
    let mut draws = Draws::default();
    for (draw, pit) in draws.0.iter_mut().zip(rows.own.occupied()) {
        let Some(promise) = promises[pit.index()] else {
            continue;
        };
        let for_promise = (highest - promise).saturating_mul(SCORE_PER_PROMISE) / WEIGHT_SCALE;
        let for_turning = if pit == current { 0 } else { COST_OF_TURNING };
        let handicap = (for_promise + for_turning).min(NOISE);
        *draw = u32::MAX - handicap as u32 * draw_per_score;
    }
    draws
}
