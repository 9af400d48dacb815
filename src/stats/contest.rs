//! A player's results against an opponent.

use serde::{Deserialize, Serialize};

use super::early_choices::EarlyChoices;
use super::limits::LENGTH_CAP;
use super::move_figures::MoveCounts;
use super::outcomes::{DRAW, Outcomes, WIN};
use super::replays::Replays;
use super::seats::Seats;
use super::{DepthTally, Estimate, GameCounts, MoveRates, MoveTally, Ratio, Worth, merge_fields};
use crate::game::{BySeat, Seat};
use crate::player::Player;

// Places in the arrays that have an entry for each side.
const PLAYER: usize = 0;
const OPPONENT: usize = 1;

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
    #[serde(rename = "behaviour")]
    moves: [MoveTally; 2],
    /// The player's, then the opponent's.
    pub unrepeatable_games: [u64; 2],
    pub length: Ratio,
    /// For each of the [`WatchedOpenings`](super::WatchedOpenings).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replays: Vec<BySeat<Replays>>,
    /// Of an external player, if the other is built in and has no noise.
    #[serde(default, skip_serializing_if = "EarlyChoices::is_empty")]
    pub external_choices: EarlyChoices,
    /// The player's, then the opponent's.
    #[serde(default, skip_serializing_if = "DepthTally::are_empty")]
    pub depths: [DepthTally; 2],
}

merge_fields!(
    Contest: score, seats, pairs, differing_pairs, moves, unrepeatable_games, length, replays,
    external_choices, depths
);

#[derive(Clone, Default, Serialize)]
pub struct SeatResults {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub score: Estimate,
}

impl Contest {
    /// Adds a unit, each game with the player's seat. Gives the player's half points.
    pub fn add(&mut self, games: &[(Seat, GameCounts)]) -> u8 {
        let mut half_points = 0;
        let mut length = 0;
        let mut player_moves = MoveCounts::default();
        let mut opponent_moves = MoveCounts::default();
        for &(seat, ref counts) in games {
            half_points += counts.half_points[seat];
            length += counts.length;
            player_moves = player_moves + counts.by_seat[seat];
            opponent_moves = opponent_moves + counts.by_seat[seat.other()];
            self.seats[seat].add(counts.half_points[seat]);
            self.depths[PLAYER].add(counts.depths[seat]);
            self.depths[OPPONENT].add(counts.depths[seat.other()]);
            self.unrepeatable_games[PLAYER] += u64::from(counts.unrepeatable[seat]);
            self.unrepeatable_games[OPPONENT] += u64::from(counts.unrepeatable[seat.other()]);
        }

        let game_count = games.len() as u64;
        self.score
            .add(half_points.into(), u64::from(WIN) * game_count);
        self.length.add(length, game_count);
        self.moves[PLAYER].add(player_moves);
        self.moves[OPPONENT].add(opponent_moves);
        if let [(_, first), (_, second)] = games {
            self.pairs[usize::from(half_points)] += 1;
            self.differing_pairs += u64::from(first.hash != second.hash);
        }
        half_points
    }

    /// Adds a game that the player had both seats of.
    pub fn add_self_play(&mut self, counts: &GameCounts) {
        // Over both seats, any result comes to a draw.
        self.score.add(DRAW.into(), WIN.into());
        self.length.add(counts.length, 1);
        for seat in Seat::BOTH {
            self.seats[seat].add(counts.half_points[seat]);
            self.depths[PLAYER].add(counts.depths[seat]);
        }
        self.moves[PLAYER].add(counts.both_seats());
        self.unrepeatable_games[PLAYER] += u64::from(counts.unrepeatable.0.contains(&true));
    }

    pub fn games(&self) -> u64 {
        self.length.y
    }

    /// The share of the games that the opponent won.
    pub fn opponent_wins(&self) -> Ratio {
        let units = self.score.units;
        let games_per_unit = self.games() / units.max(1);
        let losses: u64 = self.seats.0.iter().map(Outcomes::losses).sum();
        let lost_twice = self.pairs[0];
        let lost_once = losses - 2 * lost_twice;
        let mut wins = Ratio::default();
        wins.add_times(2, games_per_unit, lost_twice);
        wins.add_times(1, games_per_unit, lost_once);
        wins.add_times(0, games_per_unit, units - lost_twice - lost_once);
        wins
    }

    pub fn is_reproducible(&self, players: [&Player; 2]) -> bool {
        self.unrepeatable_games == [0, 0] && !players.into_iter().any(Player::is_timed)
    }

    pub fn mean_length(&self, worth: Worth) -> Estimate {
        self.length.discounted(worth).estimate(0.0..=LENGTH_CAP)
    }

    /// The player's, then the opponent's.
    pub fn rates(&self, worth: Worth) -> [MoveRates; 2] {
        self.moves.each_ref().map(|moves| moves.rates(worth))
    }

    pub fn by_seat(&self, worth: Worth) -> Seats<SeatResults> {
        Seats::from_fn(|seat| {
            let outcomes = &self.seats[seat];
            SeatResults {
                wins: outcomes.wins(),
                draws: outcomes.draws(),
                losses: outcomes.losses(),
                score: outcomes.score.discounted(worth).score(),
            }
        })
    }
}
