//! What the found player shows on streams that the search has not seen.

use std::ops::Range;

use serde::Serialize;

use crate::arena::Setup;
use crate::error::Result;
use crate::player::Player;
use crate::settings::Seating;
use crate::settings::commands::compare::USUAL_START_OPPONENT;
use crate::stats::elo::{Elo, Pentanomial};
use crate::stats::{Estimate, Evidence, OpeningCensus, has_noise};
use crate::study::stages::StageRunner;
use crate::study::tuning::cost::SHIPPED_LEVELS;
use crate::study::tuning::target::FRESH_STREAMS;

/// The shipped levels after the openings, and a noisy one from the start position.
pub const OPPONENTS: u64 = SHIPPED_LEVELS.len() as u64 + 1;

/// Pairs of games between two players.
pub struct Match {
    pub score: Estimate,
    pub elo: Elo,
    pub evidence: Evidence,
}

/// The player's scores before and after the tuning, on the same streams.
#[derive(Default, Serialize)]
pub struct OtherOpponent {
    pub player: String,
    pub from_start: bool,
    /// Of each of the two.
    pub games: u64,
    pub before: Estimate,
    pub after: Estimate,
    /// Whether the two intervals show a loss.
    pub worse: bool,
}

pub fn fresh_streams(pairs: u64) -> Range<u64> {
    FRESH_STREAMS..FRESH_STREAMS + pairs
}

impl Match {
    pub fn play(
        runner: &mut StageRunner,
        setup: &Setup,
        players: [&Player; 2],
        pairs: u64,
    ) -> Result<Self> {
        runner.progress().begin("games", 0, 2 * pairs);
        let contest = runner.contest(setup, players, Seating::Both, fresh_streams(pairs))?;
        let census = OpeningCensus::take(setup, fresh_streams(pairs));
        let evidence = census.evidence(pairs, has_noise(players, &contest));
        let counted = Pentanomial {
            counts: contest.pairs,
            worth: evidence.worth,
        };
        Ok(Self {
            score: counted.score(),
            elo: counted.elo(),
            evidence,
        })
    }
}

/// `versions` are the player before and after.
pub fn other_opponents(
    runner: &mut StageRunner,
    setup: &Setup,
    versions: [&Player; 2],
    pairs: u64,
) -> Result<Vec<OtherOpponent>> {
    let start_setup = setup.without_openings();
    let levels = SHIPPED_LEVELS.map(|name| (name, setup));
    let mut results = Vec::new();
    for (name, setup) in levels
        .into_iter()
        .chain([(USUAL_START_OPPONENT, &start_setup)])
    {
        runner.progress().status(&format!("against {name}"));
        let opponent: Player = name.parse()?;
        let before = Match::play(runner, setup, [versions[0], &opponent], pairs)?.score;
        let after = Match::play(runner, setup, [versions[1], &opponent], pairs)?.score;
        results.push(OtherOpponent {
            player: name.into(),
            from_start: !setup.has_openings(),
            games: 2 * pairs,
            before,
            after,
            worse: after.high < before.low,
        });
    }
    Ok(results)
}
