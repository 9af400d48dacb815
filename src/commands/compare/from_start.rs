//! The part of a comparison that holds the candidate to the game that people play. Both players
//! meet the same noisy opponent from the start position, in each seat.

use serde::Serialize;

use super::worse_pairs::{Shortlist, WorsePair};
use crate::game::Seat;
use crate::job::journal::{LoggedGame, Referee};
use crate::stats::Estimate;
use crate::stats::seats::Seats;
use crate::stats::sprt::Verdict;
use crate::stats::start_test::{PairedGames, StartTest};

const LISTED_PAIRS: usize = 2;

#[derive(Default, Serialize)]
pub struct FromStart {
    pub verdict: Verdict,
    pub opponent: String,
    /// Of both players in both seats.
    pub games: u64,
    pub seats: Seats<SeatFromStart>,
    /// Among a snapshot's first positions, which are asked only if all the games were the same.
    pub differing_first_moves: Option<u64>,
}

#[derive(Default, Serialize)]
pub struct SeatFromStart {
    pub verdict: Verdict,
    /// If so, the verdict is undecided.
    pub opponent_too_strong: bool,
    /// Each has a game of the candidate and one of the baseline.
    pub pairs: u64,
    pub differing_pairs: u64,
    pub candidate_score: Estimate,
    pub baseline_score: Estimate,
    pub change: Estimate,
    pub worse_pairs: Vec<WorsePair>,
    /// The candidate's, then the baseline's.
    #[serde(skip)]
    pub unrepeatable_games: [u64; 2],
}

impl FromStart {
    pub fn new(opponent: String, south: SeatFromStart, north: SeatFromStart) -> Self {
        Self {
            verdict: Verdict::of_all([south.verdict, north.verdict]),
            opponent,
            games: 2 * (south.pairs + north.pairs),
            seats: Seats { south, north },
            differing_first_moves: None,
        }
    }

    pub fn has_same_moves(&self) -> bool {
        self.seats.south.differing_pairs + self.seats.north.differing_pairs == 0
    }
}

/// On each stream, the candidate plays first.
pub struct SeatJudge {
    seat: Seat,
    test: StartTest,
    games: PairedGames,
    verdict: Verdict,
    worse_pairs: Shortlist,
    unrepeatable_games: [u64; 2],
}

impl SeatJudge {
    pub fn new(seat: Seat, test: StartTest) -> Self {
        Self {
            seat,
            test,
            games: PairedGames::default(),
            verdict: Verdict::Undecided,
            // The earliest moves are those that the match cannot see.
            worse_pairs: Shortlist::new(LISTED_PAIRS, |pair| pair.ply),
            unrepeatable_games: [0; 2],
        }
    }

    pub fn finish(mut self) -> SeatFromStart {
        let opponent_too_strong = self.verdict != Verdict::Fail && self.test.is_blind(&self.games);
        if opponent_too_strong {
            self.verdict = Verdict::Undecided;
        }
        let [candidate_score, baseline_score] = self.games.scores();
        SeatFromStart {
            verdict: self.verdict,
            opponent_too_strong,
            pairs: self.games.streams(),
            differing_pairs: self.games.differing,
            candidate_score,
            baseline_score,
            change: self.games.change(),
            worse_pairs: self.worse_pairs.pairs,
            unrepeatable_games: self.unrepeatable_games,
        }
    }
}

impl Referee for SeatJudge {
    fn take(&mut self, games: &[LoggedGame]) {
        let [candidate, baseline] = [0, 1].map(|side| games[side].counts.half_points[self.seat]);
        let moves_differ = games[0].counts.hash != games[1].counts.hash;
        self.games.add(candidate, baseline, moves_differ);
        self.verdict = self.test.judge(&self.games);

        for (count, game) in self.unrepeatable_games.iter_mut().zip(games) {
            *count += u64::from(game.counts.unrepeatable[self.seat]);
        }
        if candidate < baseline {
            // An opponent with a time budget may be the first to differ.
            let parting = WorsePair::find(games, self.seat).filter(|it| it.seat == self.seat);
            self.worse_pairs.consider(parting);
        }
    }

    fn is_done(&self) -> bool {
        self.verdict != Verdict::Undecided
    }
}
