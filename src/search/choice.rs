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

    /// Whether `challenger` beats `rival` at that one's lower bound.
    fn beats_floor(
        &mut self,
        scorer: &mut dyn Scorer,
        challenger: &Candidate,
        rival: &Candidate,
    ) -> Result<bool> {
        let needed = challenger.score_to_beat(rival, self.lower[rival.rank]);
        // An empty range asks only on which side the score lies, which is cheapest.
        self.narrow(scorer, challenger, needed, needed - 1)?;
        Ok(self.lower[challenger.rank] >= needed)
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

/// The move that [`choose`] picks, when every score is known. They are in the order of the draws.
#[inline(always)]
pub fn choose_among(scores: &[i32; 6], legal: Pits, draws: &Draws, noise: i32) -> Pit {
    let merit = |rank: usize| {
        let draw = draws.0[rank];
        let noisy_score = noisy(scores[rank], noise_term(draw, noise));
        i128::from(noisy_score) << u64::BITS | i128::from(draw)
    };
    let mut best_rank = 0;
    let mut best = merit(0);
    for rank in 1..scores.len() {
        let is_better = (rank < legal.len()) & (merit(rank) > best);
        best_rank = select(is_better, rank, best_rank);
        best = select(is_better, merit(rank), best);
    }
    legal.member(best_rank)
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
    /// Rough scores in the order of the draws, to try the likely winner first.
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

/// The ranks of the legal pits by noisy guess, and then the unused ranks.
#[inline]
fn likeliest_first(guesses: &[i32; 6], legal: Pits, draws: &Draws, noise: i32) -> [usize; 6] {
    /// Pairs to put in order, which sorts any six with no branch.
    const NETWORK: [[usize; 2]; 12] = [
        [0, 5],
        [1, 3],
        [2, 4],
        [1, 2],
        [3, 4],
        [0, 3],
        [2, 5],
        [0, 1],
        [2, 3],
        [4, 5],
        [1, 2],
        [3, 4],
    ];
    const RANK_MASK: i64 = 7;

    let mut keys: [i64; 6] = std::array::from_fn(|rank| {
        let guess = noisy(guesses[rank], noise_term(draws.0[rank], noise));
        select(rank < legal.len(), guess, i64::MIN) & !RANK_MASK | rank as i64
    });
    for [first, second] in NETWORK {
        let pair = [keys[first], keys[second]];
        keys[first] = pair[0].max(pair[1]);
        keys[second] = pair[0].min(pair[1]);
    }
    keys.map(|key| (key & RANK_MASK) as usize)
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
    let guesses = if *bounds == Bounds::UNKNOWN {
        scorer.guesses()
    } else {
        bounds.lower
    };
    let candidate = |rank: usize| Candidate {
        pit: legal.member(rank),
        rank,
        draw: draws.0[rank],
        noise_term: noise_term(draws.0[rank], noise),
    };
    let ranks = likeliest_first(&guesses, legal, draws, noise);
    let mut best = candidate(ranks[0]);
    for &rank in &ranks[1..legal.len()] {
        let challenger = candidate(rank);
        // The least that the best move scores often beats a challenger, and spares an exact score.
        let has_floor = bounds.lower[best.rank] > -INFINITY;
        if has_floor && !bounds.beats_floor(scorer, &challenger, &best)? {
            continue;
        }
        bounds.narrow(scorer, &best, -INFINITY, INFINITY)?;
        if bounds.beats_floor(scorer, &challenger, &best)? {
            best = challenger;
        }
    }
    Ok(best.pit)
}
