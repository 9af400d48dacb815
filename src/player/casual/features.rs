//! What people notice in a move.

use std::iter::zip;

use crate::game::{Pit, Rows, Rules};
use crate::search::STONE;

/// The keys of the weights, in the order of [`Features`]. Those that need a search come last.
pub const FEATURE_KEYS: [&str; 16] = [
    "extra-turn",
    "nearest-extra-turn",
    "capture",
    "capture-size",
    "big-pit",
    "miscount",
    "threat",
    "sown",
    "reaches-store",
    "near-store",
    "nearest",
    "fullest",
    "score",
    "best",
    "late-score",
    "late-best",
];
const OF_SEARCH: usize = 4;
const AT_A_GLANCE: usize = FEATURE_KEYS.len() - OF_SEARCH;

/// Features are counted in these parts, which keeps a score whole.
pub const TENTHS: i16 = 10;
/// A pit with this many stones is hard to count.
const BIG_PIT_STONES: u8 = 8;
/// It is one step later whenever the stones in play fall to one of these.
const LATE_STONES: [u8; 3] = [36, 24, 12];

pub type Features = [i16; FEATURE_KEYS.len()];
/// For each legal pit in order, and zero beyond them.
pub type ByMove<T> = [T; Pit::ALL.len()];

/// What a position shows without a search.
pub struct Glance {
    counts: ByMove<[u8; AT_A_GLANCE]>,
    moves: usize,
    lateness: i16,
}

impl Glance {
    pub fn new(rows: Rows, rules: Rules) -> Self {
        let legal = rows.own.occupied();
        let gives_extra_turn = |&pit: &Pit| rows.play(pit, rules).is_extra_turn(rules);
        let nearest_extra_turn = legal.filter(gives_extra_turn).last();
        let most_stones = legal.map(|pit| rows.own.get(pit)).max();

        let mut counts: ByMove<[u8; AT_A_GLANCE]> = ByMove::default();
        for (of_move, pit) in counts.iter_mut().zip(legal) {
            let step = rows.play(pit, rules);
            let is_capture = step.captured > 0;
            let sown = rows.own.get(pit);
            let is_big = sown >= BIG_PIT_STONES;
            *of_move = [
                step.is_extra_turn(rules).into(),
                (nearest_extra_turn == Some(pit)).into(),
                is_capture.into(),
                step.captured,
                is_big.into(),
                (is_big && (step.is_extra_turn(rules) || is_capture)).into(),
                step.threat(rules),
                sown,
                (step.gain > step.captured).into(),
                pit.index() as u8,
                (legal.last() == Some(pit)).into(),
                (most_stones == Some(sown)).into(),
            ];
        }
        let steps = LATE_STONES.iter().filter(|&&late| rows.stones() <= late);
        Self {
            counts,
            moves: legal.len(),
            lateness: steps.count() as i16,
        }
    }

    /// `scores` are in tenths.
    pub fn features(&self, scores: &ByMove<i16>) -> ByMove<Features> {
        let best_score = scores[..self.moves].iter().max();
        let mut all: ByMove<Features> = ByMove::default();
        for (rank, score) in scores[..self.moves].iter().enumerate() {
            let (seen, searched) = all[rank].split_at_mut(AT_A_GLANCE);
            for (feature, &count) in zip(seen, &self.counts[rank]) {
                *feature = TENTHS * i16::from(count);
            }
            let best = TENTHS * i16::from(best_score == Some(score));
            searched.copy_from_slice(&[*score, best, self.lateness * score, self.lateness * best]);
        }
        all
    }
}

/// From the search's scores by pit.
pub fn in_tenths(scores: [Option<i32>; Pit::ALL.len()]) -> ByMove<i16> {
    let mut tenths = ByMove::default();
    for (of_move, score) in zip(&mut tenths, scores.into_iter().flatten()) {
        *of_move = (score * i32::from(TENTHS) / STONE) as i16;
    }
    tenths
}
