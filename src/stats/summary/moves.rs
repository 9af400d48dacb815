//! Extra turns and captures.

use serde::Serialize;

use crate::stats::limits::ALL_STONES;
use crate::stats::move_figures::{CAPTURE_RATE, EXTRA_TURN_RATE, MEAN_CAPTURE};
use crate::stats::tally::MoveKinds;
use crate::stats::{Bin, Counts, Estimate, MoveTally, Ratio, Worth};

#[derive(Serialize)]
pub struct ExtraTurns {
    pub count: u64,
    pub rate: Estimate,
    pub chains: Chains,
}

impl ExtraTurns {
    pub(super) fn new(
        moves: &MoveTally,
        chains: &Ratio,
        chain_lengths: &Counts,
        worth: Worth,
    ) -> Self {
        Self {
            count: moves.total(&EXTRA_TURN_RATE),
            rate: moves.estimate(&EXTRA_TURN_RATE, worth),
            chains: Chains::new(chains, chain_lengths, worth),
        }
    }
}

#[derive(Serialize)]
pub struct Chains {
    pub count: u64,
    pub mean: Estimate,
    pub max: i64,
    pub histogram: Vec<Bin>,
}

impl Chains {
    fn new(chains: &Ratio, lengths: &Counts, worth: Worth) -> Self {
        let histogram = positive_bins(lengths);
        Self {
            count: chains.y,
            // Each extra turn puts a stone in a store.
            mean: chains.discounted(worth).estimate(0.0..=ALL_STONES),
            max: histogram.last().map_or(0, |bin| bin.value),
            histogram,
        }
    }
}

#[derive(Serialize)]
pub struct Captures {
    pub count: u64,
    pub stones: u64,
    pub rate: Estimate,
    pub mean: Estimate,
    pub histogram: Vec<Bin>,
}

impl Captures {
    pub(super) fn new(moves: &MoveTally, sizes: &Counts, worth: Worth) -> Self {
        Self {
            count: moves.total(&CAPTURE_RATE),
            stones: moves.total(&MEAN_CAPTURE),
            rate: moves.estimate(&CAPTURE_RATE, worth),
            mean: moves.estimate(&MEAN_CAPTURE, worth),
            histogram: positive_bins(sizes),
        }
    }
}

#[derive(Serialize)]
pub struct MoveNumber {
    pub ply: usize,
    pub moves: u64,
    pub extra_turn_rate: Estimate,
    pub capture_rate: Estimate,
}

impl MoveNumber {
    /// Leaves out the move numbers at which no player chose a move.
    pub(super) fn list(by_move: &[MoveKinds], worth: Worth) -> Vec<Self> {
        let mut list = Vec::new();
        for (ply, kinds) in (1..).zip(by_move) {
            let moves = kinds.moves();
            if moves > 0 {
                list.push(Self {
                    ply,
                    moves,
                    extra_turn_rate: Estimate::share_of(kinds.extra_turns(), moves, worth),
                    capture_rate: Estimate::share_of(kinds.captures(), moves, worth),
                });
            }
        }
        list
    }
}

fn positive_bins(counts: &Counts) -> Vec<Bin> {
    counts.bins().filter(|bin| bin.value > 0).collect()
}
