//! The result of a diff of players.

use serde::Serialize;

use super::example::Example;
use super::tally::DisagreementTally;
use crate::commands::diff::change::{Change, SideSummary, Sides};
use crate::job::Status;
use crate::stats::seats::Seats;
use crate::stats::sprt::Verdict;
use crate::stats::{Estimate, Evidence, Shortfall, Worth};

#[derive(Default, Serialize)]
pub struct PlayerDiff {
    /// `players` or `snapshot`.
    pub kind: &'static str,
    /// Of the moves.
    pub verdict: Change,
    pub identical: bool,
    /// Only for two external players that are identical.
    pub differing_files: Option<Vec<String>>,
    pub reproducible: bool,
    pub sides: Sides,
    pub games: u64,
    pub positions: u64,
    pub disagreements: u64,
    pub disagreement_rate: Estimate,
    /// Of the disagreements, those between moves with equal scores.
    pub equal_disagreements: u64,
    /// With `--accept-ties`: other moves that the first side scores like its own.
    pub accepted_ties: u64,
    /// Whether that flag had nothing to go by.
    #[serde(skip)]
    pub lacks_scores_for_ties: bool,
    pub disagreements_by_seat: Seats<u64>,
    /// Disagreements that are not counted, since a player changed its answer when asked again.
    pub unconfirmed: u64,
    /// The real choices that were put to both, if they are too few to call the two identical.
    pub too_few_choices: Option<u64>,
    /// Only where players without noise replayed their openings.
    pub evidence: Option<Evidence>,
    pub time_verdict: Option<Verdict>,
    pub examples: Vec<Example>,
    /// The real disagreement whose scores are furthest apart.
    pub worst: Option<Example>,
}

impl PlayerDiff {
    pub fn new(
        kind: &'static str,
        tally: DisagreementTally,
        [a, b]: [SideSummary; 2],
        evidence: Option<Evidence>,
        too_few_choices: Option<u64>,
    ) -> Self {
        let reproducible = a.reproducible && b.reproducible;
        let disagreements = tally.confirmed.x;
        // Idle games are no matter here, since their opening moves are put to the players too.
        let shortfall = evidence.and_then(|evidence| evidence.shortfall);
        let has_seen_enough =
            too_few_choices.is_none() && shortfall != Some(Shortfall::FewOpenings);
        let verdict = if disagreements + tally.unconfirmed == 0 && has_seen_enough {
            Change::Identical
        } else if disagreements > 0 && reproducible {
            Change::Different
        } else {
            Change::Undecided
        };
        let worth = evidence.map_or(Worth::FULL, |evidence| evidence.worth);
        Self {
            kind,
            verdict,
            identical: verdict == Change::Identical,
            differing_files: None,
            reproducible,
            games: b.games,
            sides: Sides { a, b },
            positions: tally.confirmed.y,
            disagreements,
            disagreement_rate: tally.confirmed.discounted(worth).rate(),
            equal_disagreements: tally.between_equals,
            accepted_ties: tally.accepted_ties,
            lacks_scores_for_ties: false,
            disagreements_by_seat: Seats::from_fn(|seat| tally.by_seat[seat]),
            unconfirmed: tally.unconfirmed,
            too_few_choices,
            evidence,
            time_verdict: None,
            examples: tally.examples,
            worst: tally.worst,
        }
    }

    pub fn status(&self) -> Status {
        let of_time = self.time_verdict.map(Status::of);
        Status::worst(of_time.into_iter().chain([self.verdict.status()]))
    }
}
