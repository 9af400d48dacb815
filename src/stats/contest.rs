//! A player's results against an opponent.

use serde::{Deserialize, Serialize};

use super::summary::{LENGTH_CAP, Seats};
use super::tally::Outcomes;
use super::{Estimate, GameCounts, MoveTally, Ratio, merge_fields};
use crate::game::{BySeat, Seat};

/// Sums over sampling units. A unit is the games on one stream: a seat-swapped pair, or one game.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Contest {
    pub score: Ratio,
    /// The player's results by the seat it had.
    pub seats: BySeat<Outcomes>,
    /// Pairs by the player's half points.
    pub pairs: [u64; 5],
    /// Pairs whose two games have different moves.
    pub differing_pairs: u64,
    /// The player's, then the opponent's.
    pub behaviour: [MoveTally; 2],
    pub unrepeatable_games: [u64; 2],
    pub length: Ratio,
}

merge_fields!(Contest: score, seats, pairs, differing_pairs, behaviour, unrepeatable_games, length);

#[derive(Clone, Serialize)]
pub struct SeatResults {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub score: Estimate,
}

#[derive(Clone, Copy, Serialize)]
pub struct MoveRates {
    pub extra_turn_rate: Estimate,
    pub capture_rate: Estimate,
    pub mean_capture: Estimate,
}

impl Contest {
    /// Adds a unit, each game with the player's seat. Gives the player's half points.
    pub fn add(&mut self, games: &[(Seat, GameCounts)]) -> u8 {
        let half_points: u8 = games
            .iter()
            .map(|(seat, facts)| facts.half_points[*seat])
            .sum();
        self.score.add(half_points.into(), 2 * games.len() as u64);
        self.length.add(
            games.iter().map(|(_, facts)| facts.length).sum(),
            games.len() as u64,
        );
        for (seat, facts) in games {
            self.seats[*seat].add(facts.half_points[*seat]);
        }
        for side in 0..2 {
            let seated = games
                .iter()
                .map(|(seat, facts)| (if side == 0 { *seat } else { seat.other() }, facts));
            self.behaviour[side].add(
                seated
                    .clone()
                    .fold(Default::default(), |sum, (seat, facts)| {
                        sum + facts.by_seat[seat]
                    }),
            );
            self.unrepeatable_games[side] += seated
                .filter(|(seat, facts)| facts.unrepeatable[*seat])
                .count() as u64;
        }
        if let [(_, first), (_, second)] = games {
            self.pairs[usize::from(half_points)] += 1;
            self.differing_pairs += u64::from(first.hash != second.hash);
        }
        half_points
    }

    /// Adds a game that the player had both seats of.
    pub fn add_self_play(&mut self, facts: &GameCounts) {
        self.score.add(1, 2);
        self.length.add(facts.length, 1);
        Seat::BOTH
            .into_iter()
            .for_each(|seat| self.seats[seat].add(facts.half_points[seat]));
        self.behaviour[0].add(facts.both_seats());
        self.unrepeatable_games[0] += u64::from(facts.unrepeatable.0.contains(&true));
    }

    pub fn games(&self) -> u64 {
        self.length.y
    }

    pub fn is_repeatable(&self) -> bool {
        self.unrepeatable_games == [0, 0]
    }

    pub fn mean_length(&self) -> Estimate {
        self.length.estimate(0.0..=LENGTH_CAP)
    }

    pub fn rates(&self) -> [MoveRates; 2] {
        self.behaviour.each_ref().map(|behaviour| MoveRates {
            extra_turn_rate: behaviour.extra_turns.rate(),
            capture_rate: behaviour.captures.rate(),
            mean_capture: behaviour.mean_capture(),
        })
    }

    pub fn by_seat(&self) -> Seats<SeatResults> {
        Seats::from_fn(|seat| {
            let [losses, draws, wins] = self.seats[seat].by_half_points;
            SeatResults {
                wins,
                draws,
                losses,
                score: self.seats[seat].score(),
            }
        })
    }
}
