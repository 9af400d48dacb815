//! The part of a comparison that runs the players' time-out code: a short match on a slow device.

use serde::{Deserialize, Serialize};

use super::settings::CompareCommand;
use crate::arena::OpeningCensus;
use crate::job::journal::{LoggedGame, Referee, seated_pair};
use crate::player::Device;
use crate::stats::distribution::normal_limit;
use crate::stats::elo::{Elo, EloKind, Pentanomial, score_of};
use crate::stats::sprt::Verdict;
use crate::stats::{Contest, Estimate};

/// After so many pairs, and at its end, the match may fail.
const EARLY_LOOKS: [u64; 2] = [20, 50];
/// This match cannot be repeated, so it takes only this share of the false failures allowed.
const SHARE_OF_BETA: f64 = 0.2;

#[derive(Default, Serialize)]
pub struct TimeOuts {
    pub verdict: Verdict,
    pub device: String,
    pub skipped: Option<Skip>,
    pub games: u64,
    pub score: Option<Estimate>,
    pub elo: Option<Elo>,
    pub elo_is: Option<EloKind>,
    /// After a pass: the largest loss within the interval. `None` if that has no lower end.
    pub could_miss_elo: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Skip {
    NeverCutShort,
    /// Both have the same files and parameters.
    SamePlayer,
    Worker,
}

impl TimeOuts {
    pub fn skipped(device: Device, reason: Skip) -> Self {
        Self {
            verdict: Verdict::Pass,
            device: device.to_string(),
            skipped: Some(reason),
            ..Self::default()
        }
    }
}

pub struct SlowJudge<'a> {
    command: &'a CompareCommand,
    max_pairs: u64,
    contest: Contest,
    census: OpeningCensus<'a>,
    has_failed: bool,
}

impl<'a> SlowJudge<'a> {
    pub fn new(command: &'a CompareCommand, max_pairs: u64) -> Self {
        Self {
            command,
            max_pairs,
            contest: Contest::default(),
            census: OpeningCensus::new(&command.setup),
            has_failed: false,
        }
    }

    fn pair_count(&self) -> u64 {
        self.contest.score.units
    }

    fn pairs(&self) -> Pentanomial {
        // The clock varies a game too little to count as noise.
        let has_noise = false;
        Pentanomial {
            counts: self.contest.pairs,
            worth: self.census.evidence(self.pair_count(), has_noise).worth,
        }
    }

    fn shows_loss(&self) -> bool {
        let looks = (EARLY_LOOKS.len() + 1) as f64;
        let chance = SHARE_OF_BETA * self.command.rates.false_failure / looks;
        let score = self.pairs().score_within(normal_limit(2.0 * chance));
        score.value < score_of(-self.command.margin) && score.high < 0.5
    }

    pub fn finish(self, device: Device) -> TimeOuts {
        let pairs = self.pairs();
        let elo = pairs.elo();
        let largest_loss = -elo.range().low;
        let is_bounded = largest_loss.is_finite() && !self.has_failed;
        TimeOuts {
            verdict: if self.has_failed {
                Verdict::Fail
            } else {
                Verdict::Pass
            },
            device: device.to_string(),
            skipped: None,
            games: self.contest.games(),
            score: Some(pairs.score()),
            elo: Some(elo),
            elo_is: Some(elo.kind()),
            could_miss_elo: is_bounded.then_some(largest_loss.max(0.0)),
        }
    }
}

impl Referee for SlowJudge<'_> {
    fn take(&mut self, games: &[LoggedGame]) {
        self.contest.add(&seated_pair(games));
        self.census.add(self.pair_count());
        if EARLY_LOOKS.contains(&self.pair_count()) || self.is_done() {
            self.has_failed = self.shows_loss();
        }
    }

    fn is_done(&self) -> bool {
        self.has_failed || self.pair_count() >= self.max_pairs
    }
}
