//! The depths that a side's searches reached.

use serde::Serialize;

use crate::game::Phase;
use crate::stats::counts::Counts;
use crate::stats::{Bin, Merge};

/// Of the moves for which it searched.
#[derive(Serialize)]
pub struct PhaseDepths {
    pub phase: Phase,
    pub moves: u64,
    pub mean: f64,
    pub min: i64,
    pub max: i64,
    pub histogram: Vec<Bin>,
}

impl PhaseDepths {
    /// It leaves out a phase with no such move.
    pub fn list(by_phase: &[Counts]) -> Vec<Self> {
        let phases = Phase::ALL.into_iter().zip(by_phase);
        phases
            .filter_map(|(phase, counts)| Self::new(phase, counts))
            .collect()
    }

    fn new(phase: Phase, counts: &Counts) -> Option<Self> {
        let histogram: Vec<Bin> = counts.bins().collect();
        let moves: u64 = histogram.iter().map(|bin| bin.count).sum();
        let plies: u64 = histogram
            .iter()
            .map(|bin| bin.value as u64 * bin.count)
            .sum();
        Some(Self {
            phase,
            moves,
            mean: plies as f64 / moves as f64,
            min: histogram.first()?.value,
            max: histogram.last()?.value,
            histogram,
        })
    }
}

pub fn in_all_phases(by_phase: &[Counts]) -> Vec<Bin> {
    let mut all = Counts::default();
    by_phase.iter().for_each(|counts| all.merge(counts));
    all.bins().collect()
}
