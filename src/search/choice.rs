//! Choosing a move from scores and draws, while asking for as few exact scores as possible.

use std::hint::select_unpredictable as select;

use super::draws::Draws;
use super::score::INFINITY;
use crate::error::Result;
use crate::game::{Pit, Pits};

/// Noisy scores have this many bits below a score's unit, so that a whole draw counts, exactly.
const FRACTION_BITS: u32 = u32::BITS;

/// What is known about each legal pit's score, in the order of the draws. Both ends are inclusive.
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
        let mut floor = i64::MIN;
        let mut leader = 0;
        let mut ceilings = [i64::MIN; 6];
        for (rank, ceiling) in ceilings.iter_mut().enumerate() {
            // An unused place sinks below any noise, which is cheaper than a branch.
            let term = select(
                rank < legal.len(),
                noise_term(draws.0[rank], noise),
                i64::MIN / 2,
            );
            let at_least = noisy(self.lower[rank], term);
            leader = select(at_least > floor, rank, leader);
            floor = floor.max(at_least);
            *ceiling = noisy(self.upper[rank], term);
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
        let lower = &mut self.lower[candidate.rank];
        let upper = &mut self.upper[candidate.rank];
        let alpha = (from - 1).max(*lower);
        let beta = (to + 1).min(*upper);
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

/// `(2u - 1) × noise`, where `u` is the draw as a fraction, in the units of a noisy score.
#[inline]
fn noise_term(draw: u32, noise: i32) -> i64 {
    (2 * i64::from(draw) - (1 << FRACTION_BITS)) * i64::from(noise)
}

#[inline(always)]
fn noisy(score: i32, noise_term: i64) -> i64 {
    (i64::from(score) << FRACTION_BITS) + noise_term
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
    noise_term: i64,
}

impl Candidate {
    /// The lowest score with which this move beats `rival` at `rival_score`.
    fn score_to_beat(&self, rival: &Self, rival_score: i32) -> i32 {
        // The higher draw wins a tie, and then the lower pit.
        let wins_ties = (self.draw, rival.pit) > (rival.draw, self.pit);
        let gap = noisy(rival_score, rival.noise_term) - self.noise_term;
        ((gap - i64::from(wins_ties)) >> FRACTION_BITS) as i32 + 1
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
        noise_term: noise_term(draws.0[rank], noise),
    });
    let candidates = &mut candidates[..legal.len()];
    let guesses = if *bounds == Bounds::UNKNOWN {
        let by_pit = scorer.guesses();
        std::array::from_fn(|rank| by_pit[legal.member(rank).index()])
    } else {
        bounds.lower
    };
    candidates
        .sort_unstable_by_key(|candidate| -noisy(guesses[candidate.rank], candidate.noise_term));

    let mut best = candidates[0];
    for challenger in &candidates[1..] {
        bounds.narrow(scorer, &best, -INFINITY, INFINITY)?;
        let needed = challenger.score_to_beat(&best, bounds.lower[best.rank]);
        // An empty range asks only on which side the score lies, which is cheapest.
        bounds.narrow(scorer, challenger, needed, needed - 1)?;
        if bounds.lower[challenger.rank] >= needed {
            best = *challenger;
        }
    }
    Ok(best.pit)
}
