//! The tally of a round robin.

use serde::{Deserialize, Serialize};

use crate::stats::elo::HALF_POINTS_PER_PAIR;
use crate::stats::{Contest, DepthTally, Merge, merge_fields};

/// Each pairing once, as `(player, opponent)` with the player later in the list.
pub fn pairings(players: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (1..players).flat_map(|player| (0..player).map(move |opponent| (player, opponent)))
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Rounds {
    /// In the order of [`pairings`].
    pub contests: Vec<Contest>,
    /// Sums over rounds of each player's half points.
    pub(super) totals: Vec<u64>,
    /// Sums over rounds of one player's half points times another's, row by row.
    products: Vec<u64>,
}

merge_fields!(Rounds: contests, totals, products);

impl Rounds {
    /// Adds a round. `enter` adds one pairing's pair to its contest and gives the player's half
    /// points.
    pub fn add(&mut self, players: usize, mut enter: impl FnMut(usize, &mut Contest) -> u8) {
        self.contests
            .resize_with(pairings(players).count(), Contest::default);
        self.totals.resize(players, 0);
        self.products.resize(players * players, 0);

        let mut this_round = vec![0; players];
        for (pairing, (player, opponent)) in pairings(players).enumerate() {
            let half_points = u64::from(enter(pairing, &mut self.contests[pairing]));
            this_round[player] += half_points;
            this_round[opponent] += HALF_POINTS_PER_PAIR - half_points;
        }
        for player in 0..players {
            self.totals[player] += this_round[player];
            for other in 0..players {
                self.products[player * players + other] += this_round[player] * this_round[other];
            }
        }
    }

    /// Over all of the player's pairings.
    pub fn depths_of(&self, player: usize) -> DepthTally {
        let mut depths = DepthTally::default();
        for (contest, (first, second)) in self.contests.iter().zip(pairings(self.players())) {
            if let Some(side) = [first, second].iter().position(|&it| it == player) {
                depths.merge(&contest.depths[side]);
            }
        }
        depths
    }

    pub(super) fn players(&self) -> usize {
        self.totals.len()
    }

    pub(super) fn count(&self) -> u64 {
        self.contests[0].score.units
    }

    /// The covariance of two players' mean scores per round, each summed over its pairings.
    pub(super) fn score_covariance(&self, one: usize, other: usize) -> f64 {
        let rounds = self.count() as f64;
        let products = self.products[one * self.players() + other] as f64;
        let centred = products - self.totals[one] as f64 * self.totals[other] as f64 / rounds;
        let in_scores = centred / HALF_POINTS_PER_PAIR.pow(2) as f64;
        in_scores / (rounds * (rounds - 1.0).max(1.0))
    }
}
