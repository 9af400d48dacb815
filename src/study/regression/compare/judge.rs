//! Deciding when a match ends, and with what verdict.

use super::comparison::{Comparison, Contestant, TracePoint};
use crate::game::Seat;
use crate::player::Player;
use crate::settings::commands::compare::CompareTask;
use crate::stats::elo::Pentanomial;
use crate::stats::sprt::{LLR_BOUND, Sprt, Verdict};
use crate::stats::{Contest, GameCounts};

/// A trace of this length drops every other point, and goes on at half the rate.
const MAX_TRACE_POINTS: usize = 400;
/// The trace keeps six decimals.
const TRACE_SCALE: f64 = 1e6;
const LISTED_LOSSES: usize = 5;

/// Takes pairs in order, so that the stopping point depends on nothing else.
pub struct Judge<'a> {
    task: &'a CompareTask,
    contest: Contest,
    sprt: Sprt,
    verdict: Verdict,
    lost_games: Vec<u64>,
    trace: Vec<TracePoint>,
    pairs_per_trace_point: u64,
}

impl<'a> Judge<'a> {
    pub fn new(task: &'a CompareTask) -> Self {
        Self {
            task,
            contest: Contest::default(),
            sprt: Sprt::new(task.claim, task.margin),
            verdict: Verdict::Undecided,
            lost_games: Vec::new(),
            trace: Vec::new(),
            pairs_per_trace_point: 1,
        }
    }

    pub fn pairs(&self) -> u64 {
        self.contest.score.units
    }

    pub fn games(&self) -> u64 {
        self.contest.games()
    }

    pub fn llr(&self) -> f64 {
        self.sprt.llr()
    }

    pub fn is_done(&self) -> bool {
        self.verdict != Verdict::Undecided || self.pairs() >= self.task.max_pairs
    }

    /// Each game of `pair` comes with the candidate's seat.
    pub fn take(&mut self, pair: &[(Seat, GameCounts)]) {
        self.note_losses(pair);
        self.contest.add(pair);
        self.update_test();
        self.update_trace();
    }

    fn note_losses(&mut self, pair: &[(Seat, GameCounts)]) {
        for (number, (seat, counts)) in (self.games() + 1..).zip(pair) {
            let is_lost = counts.half_points[*seat] == 0;
            if is_lost && self.lost_games.len() < LISTED_LOSSES {
                self.lost_games.push(number);
            }
        }
    }

    fn update_test(&mut self) {
        let pairs = Pentanomial(self.contest.pairs);
        if !self.task.fixed {
            self.verdict = self.sprt.update(pairs);
        } else if self.is_trace_point_due() {
            // A match of fixed length is judged only at its end, but the trace needs the ratio.
            let identical = self.is_identical();
            let verdict = self.sprt.judge_by_interval(pairs, identical);
            if self.is_done() {
                self.verdict = verdict;
            }
        }
    }

    fn is_identical(&self) -> bool {
        self.contest.differing_pairs == 0
    }

    fn is_trace_point_due(&self) -> bool {
        self.pairs().is_multiple_of(self.pairs_per_trace_point) || self.is_done()
    }

    fn update_trace(&mut self) {
        if self.is_trace_point_due() {
            self.trace.push(TracePoint {
                games: self.games(),
                llr: (self.llr() * TRACE_SCALE).round() / TRACE_SCALE,
            });
        }
        if self.trace.len() >= MAX_TRACE_POINTS && !self.is_done() {
            self.pairs_per_trace_point *= 2;
            let games_per_point = 2 * self.pairs_per_trace_point;
            self.trace
                .retain(|point| point.games.is_multiple_of(games_per_point));
        }
    }

    pub fn finish(self) -> Comparison {
        let contest = &self.contest;
        let pairs = Pentanomial(contest.pairs);
        let elo = pairs.elo();
        let [candidate, baseline] = self.contestants();
        let is_timed = self.task.players().into_iter().any(Player::is_timed);
        Comparison {
            verdict: self.verdict,
            identical: self.is_identical(),
            reproducible: contest.is_repeatable() && !is_timed,
            sequential: !self.task.fixed,
            games: contest.games(),
            pairs: contest.pairs,
            differing_pairs: contest.differing_pairs,
            score: pairs.score(),
            elo,
            elo_is: elo.kind(),
            likelihood_of_superiority: pairs.likelihood_of_superiority(),
            llr: self.llr(),
            llr_bounds: [-LLR_BOUND, LLR_BOUND],
            tests: self.sprt.tests,
            seats: contest.by_seat(),
            mean_length: contest.mean_length(),
            candidate,
            baseline,
            lost_games: self.lost_games,
            trace: self.trace,
        }
    }

    fn contestants(&self) -> [Contestant; 2] {
        let players = self.task.players();
        let rates = self.contest.rates();
        std::array::from_fn(|side| Contestant {
            player: players[side].to_string(),
            rates: rates[side],
            unrepeatable_games: self.contest.unrepeatable_games[side],
        })
    }
}
