//! A run's tally as the figures that are reported. Field names are the keys of `summary.json`.

mod depths;
mod distributions;
mod moves;
mod results;

use serde::Serialize;

pub use super::seats::Seats;
pub use depths::PhaseDepths;
pub use distributions::{Length, Margins};
pub use moves::{Captures, ExtraTurns, MoveNumber};
pub use results::{FirstTurnResults, Results};

use super::common_games::{CommonGame, GameCensus};
use super::limits::ALL_STONES;
use super::tally::SideTally;
use super::{Bin, Distinct, Estimate, Evidence, Merge, Tally, Worth};
use crate::game::{BySeat, Seat};

#[derive(Serialize)]
pub struct Summary {
    pub games: u64,
    pub distinct_games: u64,
    pub distinct_games_exact: bool,
    pub reproducible: bool,
    /// Only if replays widen the intervals.
    pub evidence: Option<Evidence>,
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
    pub fn worth(&self) -> Worth {
        self.evidence.map_or(Worth::FULL, |evidence| evidence.worth)
    }

    pub fn new(
        tally: &Tally,
        distinct: &Distinct,
        census: &GameCensus,
        players: &BySeat<String>,
        evidence: Option<Evidence>,
    ) -> Self {
        let worth = evidence.map_or(Worth::FULL, |evidence| evidence.worth);
        let games = tally.outcomes.games();
        let moves = tally
            .lengths
            .bins()
            .map(|bin| bin.value as u64 * bin.count)
            .sum();

        let mut both_sides = tally.sides[Seat::South].clone();
        both_sides.merge(&tally.sides[Seat::North]);

        let south_score = tally.outcomes.score(worth);
        let north_score = south_score.map(|score| 1.0 - score);
        let scores = BySeat([south_score, north_score]);

        Self {
            games,
            distinct_games: distinct.count().min(games),
            distinct_games_exact: distinct.is_exact(),
            reproducible: both_sides.unrepeatable_games == 0,
            evidence,
            moves,
            chosen_moves: tally.moves.chosen_moves(),
            outcomes: Results::new(&tally.outcomes, worth),
            margins: Margins::new(&tally.margins, worth),
            extra_turns: ExtraTurns::new(
                &tally.moves,
                &tally.chains,
                &both_sides.chain_lengths,
                worth,
            ),
            captures: Captures::new(&tally.moves, &both_sides.capture_sizes, worth),
            length: Length::new(&tally.lengths, worth),
            sweep: Sweep::new(tally, worth),
            seats: Seats::from_fn(|seat| {
                Side::new(&players[seat], scores[seat], &tally.sides[seat], worth)
            }),
            first_turns: FirstTurnResults::list(&tally.first_turns, worth),
            by_move: MoveNumber::list(&tally.by_move, worth),
            common_games: census.most_common(games, worth),
        }
    }
}

/// The sweep of the stones that are left when a game ends.
#[derive(Serialize)]
pub struct Sweep {
    pub south_ran_out: u64,
    pub north_ran_out: u64,
    pub both_ran_out: u64,
    /// Only under that rule can there be any.
    pub stopped_at_majority: Option<u64>,
    pub stones: u64,
    pub mean: Estimate,
    /// From or to level stores too.
    pub changed_leader: u64,
    pub changed_leader_rate: Estimate,
    /// The side that led before the sweep lost.
    pub reversed_leader: u64,
    pub reversed_leader_rate: Estimate,
}

impl Sweep {
    fn new(tally: &Tally, worth: Worth) -> Self {
        let share = |games| Estimate::share_of(games, tally.outcomes.games(), worth);
        Self {
            south_ran_out: tally.ran_out.south,
            north_ran_out: tally.ran_out.north,
            both_ran_out: tally.ran_out.both,
            stopped_at_majority: Some(tally.ran_out.stopped_at_majority).filter(|&it| it > 0),
            stones: tally.swept.x,
            mean: tally.swept.discounted(worth).estimate(0.0..=ALL_STONES),
            changed_leader: tally.changed_leader,
            changed_leader_rate: share(tally.changed_leader),
            reversed_leader: tally.reversed_leader,
            reversed_leader_rate: share(tally.reversed_leader),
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub depths_by_phase: Vec<PhaseDepths>,
    pub unrepeatable_games: u64,
}

impl Side {
    fn new(player: &str, score: Estimate, tally: &SideTally, worth: Worth) -> Self {
        Self {
            player: player.into(),
            score,
            chosen_moves: tally.moves.chosen_moves(),
            extra_turns: ExtraTurns::new(&tally.moves, &tally.chains, &tally.chain_lengths, worth),
            captures: Captures::new(&tally.moves, &tally.capture_sizes, worth),
            mean_swept: tally.swept.discounted(worth).estimate(0.0..=ALL_STONES),
            depths: depths::in_all_phases(&tally.depths),
            depths_by_phase: PhaseDepths::list(&tally.depths),
            unrepeatable_games: tally.unrepeatable_games,
        }
    }
}
