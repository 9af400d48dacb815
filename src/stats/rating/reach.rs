//! Which players a perfect score separates.

use std::cmp::Ordering;

use super::rounds::pairings;
use crate::stats::Ratio;

/// Whether a chain of points won leads from one player to another. Ratings are finite exactly
/// when every player reaches every other (Ford, 1957).
pub struct Reachability(Vec<Vec<bool>>);

impl Reachability {
    /// `scores` are in the order of [`pairings`].
    pub fn new(players: usize, scores: &[Ratio]) -> Self {
        let mut reaches = vec![vec![false; players]; players];
        for ((player, opponent), score) in pairings(players).zip(scores) {
            reaches[player][opponent] = score.x > 0;
            reaches[opponent][player] = score.x < score.y;
        }
        // Warshall's transitive closure.
        for via in 0..players {
            let onward = reaches[via].clone();
            for row in reaches.iter_mut().filter(|row| row[via]) {
                for (reached, reached_onward) in row.iter_mut().zip(&onward) {
                    *reached |= reached_onward;
                }
            }
        }
        Self(reaches)
    }

    /// Whether only `upper` reaches the other, so that their gap has no upper limit.
    pub fn is_wholly_above(&self, upper: usize, lower: usize) -> bool {
        self.0[upper][lower] && !self.0[lower][upper]
    }

    pub fn is_mutual(&self, one: usize, other: usize) -> bool {
        self.0[one][other] && self.0[other][one]
    }

    /// Groups that a perfect score separates are in order whatever their strengths.
    pub fn weakest_first<K: PartialOrd>(&self, strength: impl Fn(usize) -> K) -> Vec<usize> {
        let key = |player: usize| (self.others_reached(player), strength(player));
        let mut order: Vec<usize> = (0..self.0.len()).collect();
        order.sort_by(|&a, &b| key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal));
        order
    }

    fn others_reached(&self, player: usize) -> usize {
        (0..self.0.len())
            .filter(|&other| other != player && self.0[player][other])
            .count()
    }
}
