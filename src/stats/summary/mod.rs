//! A run's tally as the figures that are reported. Field names are the keys of `summary.json`.

mod distributions;
mod moves;
mod results;

use serde::Serialize;

pub use super::seats::Seats;
pub use distributions::{Length, Margins};
pub use moves::{Captures, ExtraTurns, MoveNumber};
pub use results::{FirstTurnResults, Results};

use super::common_games::{CommonGame, GameCensus};
use super::limits::ALL_STONES;
use super::tally::SideTally;
use super::{Bin, Distinct, Estimate, Merge, Tally};
use crate::game::{BySeat, Seat};

#[derive(Serialize)]
pub struct Summary {
    pub games: u64,
    pub distinct_games: u64,
    pub distinct_games_exact: bool,
    pub reproducible: bool,
    pub moves: u64,
    /// Without the openings' moves: the denominator of the rates.
    pub chosen_moves: u64,
    pub outcomes: Results,
    pub margins: Margins,
    pub extra_turns: ExtraTurns,
    pub captures: Captures,
    pub length: Length,
    pub sweep: Sweep,
    pub seats: Seats<Side>,
    pub first_turns: Vec<FirstTurnResults>,
    pub by_move: Vec<MoveNumber>,
    pub common_games: Vec<CommonGame>,
}

impl Summary {
    pub fn new(
        tally: &Tally,
        distinct: &Distinct,
        census: &GameCensus,
        players: &BySeat<String>,
    ) -> Self {
        let games = tally.outcomes.games();
        let moves = tally
            .lengths
            .bins()
            .map(|bin| bin.value as u64 * bin.count)
            .sum();

        let mut both_sides = tally.sides[Seat::South].clone();
        both_sides.merge(&tally.sides[Seat::North]);
        // Only a player with a time budget records its depths.
        let is_timed = both_sides.depths.bins().next().is_some();

        let south_score = tally.outcomes.score();
        let north_score = south_score.map(|score| 1.0 - score);
        let scores = BySeat([south_score, north_score]);

        Self {
            games,
            distinct_games: distinct.count().min(games),
            distinct_games_exact: distinct.is_exact(),
            reproducible: both_sides.unrepeatable_games == 0 && !is_timed,
            moves,
            chosen_moves: tally.moves.chosen_moves(),
            outcomes: Results::new(&tally.outcomes),
            margins: Margins::new(&tally.margins),
            extra_turns: ExtraTurns::new(&tally.moves, &tally.chains, &both_sides.chain_lengths),
            captures: Captures::new(&tally.moves, &both_sides.capture_sizes),
            length: Length::new(&tally.lengths),
            sweep: Sweep::new(tally),
            seats: Seats::from_fn(|seat| {
                Side::new(&players[seat], scores[seat], &tally.sides[seat])
            }),
            first_turns: FirstTurnResults::list(&tally.first_turns),
            by_move: MoveNumber::list(&tally.by_move),
            common_games: census.most_common(games),
        }
    }
}

/// The sweep of the stones that are left when a game ends.
#[derive(Serialize)]
pub struct Sweep {
    pub south_ran_out: u64,
    pub north_ran_out: u64,
    pub both_ran_out: u64,
    pub stones: u64,
    pub mean: Estimate,
    pub changed_leader: u64,
    pub changed_leader_rate: Estimate,
}

impl Sweep {
    fn new(tally: &Tally) -> Self {
        Self {
            south_ran_out: tally.ran_out.south,
            north_ran_out: tally.ran_out.north,
            both_ran_out: tally.ran_out.both,
            stones: tally.swept.x,
            mean: tally.swept.estimate(0.0..=ALL_STONES),
            changed_leader: tally.changed_leader,
            changed_leader_rate: Estimate::share(tally.changed_leader, tally.outcomes.games()),
        }
    }
}

#[derive(Serialize)]
pub struct Side {
    pub player: String,
    pub score: Estimate,
    pub chosen_moves: u64,
    pub extra_turns: ExtraTurns,
    pub captures: Captures,
    pub mean_swept: Estimate,
    pub depths: Vec<Bin>,
    pub unrepeatable_games: u64,
}

impl Side {
    fn new(player: &str, score: Estimate, tally: &SideTally) -> Self {
        Self {
            player: player.into(),
            score,
            chosen_moves: tally.moves.chosen_moves(),
            extra_turns: ExtraTurns::new(&tally.moves, &tally.chains, &tally.chain_lengths),
            captures: Captures::new(&tally.moves, &tally.capture_sizes),
            mean_swept: tally.swept.estimate(0.0..=ALL_STONES),
            depths: tally.depths.bins().collect(),
            unrepeatable_games: tally.unrepeatable_games,
        }
    }
}
