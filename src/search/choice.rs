//! Choosing a move from scores and draws, while asking for as few exact scores as possible.

use std::hint::select_unpredictable as select;

use super::INFINITY;
use crate::error::Result;
use crate::game::{Pit, Pits};

/// One move's random words: the first for the lowest legal pit, and so on. The rest are unused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Draws(pub [u32; 6]);

impl Draws {
    /// The legal pit with the highest draw, and the lower pit among equals.
    #[inline]
    pub fn highest(&self, legal: Pits) -> Pit {
        let (mut best, mut records) = (self.0[0], 0);
        for word in &self.0[1..] {
            records = 2 * records + usize::from(*word > best);
            best = select(*word > best, *word, best);
        }
        HIGHEST[legal.bits()][records]
    }
}

/// By legal pits, and by which of the second to sixth draws beat all before them: the pit with the
/// last such draw. So the draws can be compared before the legal pits are known.
static HIGHEST: [[Pit; 32]; 64] = {
    let mut table = [[Pit::from_index(0); 32]; 64];
    let mut entry = 0;
    while entry < 64 * 32 * 6 {
        let (legal, records, pit) = (entry / 6 / 32, entry / 6 % 32, entry % 6);
        let rank = usize::count_ones(legal & ((1 << pit) - 1));
        if legal >> pit & 1 == 1 && (32 | records) >> (5 - rank) & 1 == 1 {
            table[legal][records] = Pit::from_index(pit);
        }
        entry += 1;
    }
    table
};

/// What is known about each legal pit's score, in the order of the draws, and inclusive on both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: [i32; 6],
    pub upper: [i32; 6],
}

impl Bounds {
    pub const UNKNOWN: Self = Self {
        lower: [-INFINITY; 6],
        upper: [INFINITY; 6],
    };

    /// The move to play, if these bounds leave no doubt.
    #[inline(always)]
    pub fn decide(&self, legal: Pits, draws: &Draws, noise: i32) -> Option<Pit> {
        let (mut floor, mut leader) = (i64::MIN, 0);
        let mut ceilings = [i64::MIN; 6];
        for (rank, ceiling) in ceilings.iter_mut().enumerate() {
            // An unused place sinks below any noise, which is cheaper than a branch.
            let term = select(
                rank < legal.len(),
                noise_term(draws.0[rank], noise),
                i64::MIN / 2,
            );
            let at_least = (i64::from(self.lower[rank]) << 32) + term;
            leader = select(at_least > floor, rank, leader);
            floor = floor.max(at_least);
            *ceiling = (i64::from(self.upper[rank]) << 32) + term;
        }
        let contenders = ceilings
            .into_iter()
            .filter(|&ceiling| ceiling >= floor)
            .count();
        (contenders == 1).then(|| legal.member(leader))
    }

    /// Settles a score if it is in `from..=to`, or else shows on which side it lies.
    fn narrow(
        &mut self,
        scorer: &mut dyn Scorer,
        candidate: &Candidate,
        from: i32,
        to: i32,
    ) -> Result<()> {
        let (lower, upper) = (
            &mut self.lower[candidate.rank],
            &mut self.upper[candidate.rank],
        );
        let (alpha, beta) = ((from - 1).max(*lower), (to + 1).min(*upper));
        if alpha < beta {
            let score = scorer.score(candidate.pit, alpha, beta)?;
            if score > alpha {
                *lower = score;
            }
            if score < beta {
                *upper = score;
            }
        }
        Ok(())
    }
}

/// `(2u - 1) × noise`, in units of 2^-32 of a score.
#[inline]
fn noise_term(draw: u32, noise: i32) -> i64 {
    (2 * i64::from(draw) - (1 << 32)) * i64::from(noise)
}

/// A source of exact move scores for one position.
pub trait Scorer {
    /// Rough scores, to try the likely winner first.
    fn guesses(&mut self) -> [i32; 6];

    /// The score if it lies strictly between `alpha` and `beta`, or else a bound on it that is
    /// at or beyond the end it passed.
    fn score(&mut self, pit: Pit, alpha: i32, beta: i32) -> Result<i32>;
}

#[derive(Clone, Copy)]
struct Candidate {
    pit: Pit,
    rank: usize,
    draw: u32,
    term: i64,
}

impl Candidate {
    /// The lowest score with which this move beats `rival` at `rival_score`.
    fn score_to_beat(&self, rival: &Self, rival_score: i32) -> i32 {
        let wins_ties = (self.draw, rival.pit) > (rival.draw, self.pit);
        let gap = (i64::from(rival_score) << 32) + rival.term - self.term;
        ((gap - i64::from(wins_ties)) >> 32) as i32 + 1
    }
}

/// The legal pit with the highest score plus noise, then the highest draw, then the lowest number.
/// Tightens `bounds` only as far as these draws need.
pub fn choose(
    scorer: &mut dyn Scorer,
    bounds: &mut Bounds,
    legal: Pits,
    draws: &Draws,
    noise: i32,
) -> Result<Pit> {
    let mut candidates: [Candidate; 6] = std::array::from_fn(|rank| Candidate {
        pit: legal.member(rank),
        rank,
        draw: draws.0[rank],
        term: noise_term(draws.0[rank], noise),
    });
    let candidates = &mut candidates[..legal.len()];
    let guesses = if *bounds == Bounds::UNKNOWN {
        let by_pit = scorer.guesses();
        std::array::from_fn(|rank| by_pit[legal.member(rank).index()])
    } else {
        bounds.lower
    };
    candidates.sort_unstable_by_key(|candidate| {
        -((i64::from(guesses[candidate.rank]) << 32) + candidate.term)
    });

    let mut best = candidates[0];
    for challenger in &candidates[1..] {
        bounds.narrow(scorer, &best, -INFINITY, INFINITY)?;
        let needed = challenger.score_to_beat(&best, bounds.lower[best.rank]);
        bounds.narrow(scorer, challenger, needed, needed - 1)?;
        if bounds.lower[challenger.rank] >= needed {
            best = *challenger;
        }
    }
    Ok(best.pit)
}
