//! The result of a match.

use serde::Serialize;

use crate::stats::elo::{Elo, EloKind};
use crate::stats::sprt::{Hypotheses, Verdict};
use crate::stats::summary::Seats;
use crate::stats::{Estimate, MoveRates, SeatResults};
use crate::study::status::Status;

#[derive(Default, Serialize)]
pub struct Comparison {
    pub verdict: Verdict,
    pub identical: bool,
    pub reproducible: bool,
    pub sequential: bool,
    pub games: u64,
    pub pairs: [u64; 5],
    pub differing_pairs: u64,
    pub score: Estimate,
    pub elo: Elo,
    pub elo_is: EloKind,
    pub likelihood_of_superiority: f64,
    pub llr: f64,
    pub llr_bounds: [f64; 2],
    pub tests: Vec<Hypotheses>,
    pub seats: Seats<SeatResults>,
    pub mean_length: Estimate,
    pub candidate: Contestant,
    pub baseline: Contestant,
    /// The first games that the candidate lost.
    pub lost_games: Vec<u64>,
    pub trace: Vec<TracePoint>,
}

impl Comparison {
    pub fn status(&self) -> Status {
        match self.verdict {
            Verdict::Pass => Status::Passed,
            Verdict::Fail => Status::Failed,
            Verdict::Undecided => Status::Undecided,
        }
    }
}

#[derive(Default, Serialize)]
pub struct Contestant {
    pub player: String,
    #[serde(flatten)]
    pub rates: MoveRates,
    pub unrepeatable_games: u64,
}

#[derive(Clone, Copy, Serialize)]
pub struct TracePoint {
    pub games: u64,
    pub llr: f64,
}
