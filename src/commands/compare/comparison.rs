//! The result of a comparison: a match, its further games, and the time.

use serde::Serialize;

use super::from_start::FromStart;
use super::settings::CompareCommand;
use super::time_outs::TimeOuts;
use super::trace::TracePoint;
use super::worse_pairs::WorsePair;
use crate::job::Slowdown;
use crate::stats::elo::{Elo, EloKind};
use crate::stats::seats::Seats;
use crate::stats::sprt::{Hypotheses, Verdict};
use crate::stats::{Estimate, Evidence, MeanDepths, MoveRates, SeatResults};

/// Unless its name says otherwise, a figure is of the match.
#[derive(Default, Serialize)]
pub struct Comparison {
    /// Of all parts.
    pub verdict: Verdict,
    pub identical: bool,
    /// Only for two external players that are identical.
    pub differing_files: Option<Vec<String>>,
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
    pub worse_pairs: Vec<WorsePair>,
    pub evidence: Evidence,
    pub match_verdict: Verdict,
    pub from_start: Option<FromStart>,
    /// Only where a `js:` player reads the clock.
    pub time_outs: Option<TimeOuts>,
    pub time_verdict: Option<Verdict>,
    pub trace: Vec<TracePoint>,
}

#[derive(Default, Serialize)]
pub struct Contestant {
    pub player: String,
    #[serde(flatten)]
    pub rates: MoveRates,
    pub unrepeatable_games: u64,
    #[serde(skip_serializing_if = "MeanDepths::is_empty")]
    pub mean_depths: MeanDepths,
}

impl Comparison {
    /// Adds the other parts to a comparison that has only its match.
    pub fn complete(
        &mut self,
        command: &CompareCommand,
        from_start: Option<FromStart>,
        slowdown: Option<&Slowdown>,
    ) {
        let measured = slowdown.map(|slowdown| slowdown.verdict);
        self.time_verdict = command.max_slowdown.map(|_| measured.unwrap_or_default());
        let start_verdict = from_start.as_ref().map(|part| part.verdict);
        let slow_verdict = self.time_outs.as_ref().map(|part| part.verdict);
        let verdicts = [
            Some(self.match_verdict),
            start_verdict,
            slow_verdict,
            self.time_verdict,
        ];
        self.verdict = Verdict::of_all(verdicts.into_iter().flatten());

        self.identical &= match &from_start {
            Some(part) => part.differing_first_moves == Some(0),
            None => !command.setup.has_openings() || command.has_one_player(),
        };
        for (_, seat) in from_start.iter().flat_map(|part| part.seats.both()) {
            self.candidate.unrepeatable_games += seat.unrepeatable_games[0];
            self.baseline.unrepeatable_games += seat.unrepeatable_games[1];
            self.reproducible &= seat.unrepeatable_games == [0, 0];
        }
        self.identical &= slow_verdict != Some(Verdict::Fail);
        self.reproducible &= self.time_outs.as_ref().is_none_or(|part| part.games == 0);
        self.from_start = from_start;
    }

    pub fn all_worse_pairs(&mut self) -> impl Iterator<Item = &mut WorsePair> {
        let seats = self.from_start.iter_mut().map(|part| &mut part.seats);
        let from_start = seats.flat_map(|seats| [&mut seats.south, &mut seats.north]);
        let of_seats = from_start.flat_map(|seat| &mut seat.worse_pairs);
        self.worse_pairs.iter_mut().chain(of_seats)
    }
}
