//! What the found player shows on streams that the search has not seen.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::arena::{GameNumbers, OpeningCensus, Setup, WatchedOpenings};
use crate::commands::browser_cost::SHIPPED_LEVELS;
use crate::commands::tune::root_finding::FRESH_STREAMS;
use crate::error::Result;
use crate::job::Journal;
use crate::job::journal::{Stage, play_seating};
use crate::player::Player;
use crate::settings::{Seating, USUAL_START_OPPONENT};
use crate::stats::elo::{Elo, HALF_POINTS_PER_PAIR, Pentanomial};
use crate::stats::{Contest, Estimate, Evidence, Ratio, has_noise, merge_fields};

/// The shipped levels after the openings, and a noisy one from the start position.
pub const OPPONENTS: u64 = SHIPPED_LEVELS.len() as u64 + 1;

/// Pairs of games between two players.
pub struct Match {
    pub score: Estimate,
    pub elo: Elo,
    pub evidence: Evidence,
    pub has_noise: bool,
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
    pub change: Estimate,
    /// Whether the change shows a loss.
    pub worse: bool,
}

/// The games of the player before and after against one opponent.
#[derive(Default, Serialize, Deserialize)]
struct BothVersions {
    contests: [Contest; 2],
    /// The change of the score, as a score of its own in which one half stands for none.
    change: Ratio,
}

merge_fields!(BothVersions: contests, change);

pub fn fresh_streams(pairs: u64) -> Range<u64> {
    FRESH_STREAMS..FRESH_STREAMS + pairs
}

impl Match {
    pub fn play(
        journal: &mut Journal,
        setup: &Setup,
        players: [&Player; 2],
        pairs: u64,
    ) -> Result<Self> {
        journal.progress().begin("games", 0, 2 * pairs);
        let contest = journal.contest(setup, players, Seating::Both, fresh_streams(pairs))?;
        Ok(Self::of(&contest, setup, players))
    }

    fn of(contest: &Contest, setup: &Setup, players: [&Player; 2]) -> Self {
        let pairs = contest.score.units;
        let has_noise = has_noise(players, contest);
        let evidence = OpeningCensus::take(setup, fresh_streams(pairs)).evidence(pairs, has_noise);
        let counted = Pentanomial {
            counts: contest.pairs,
            worth: evidence.worth,
        };
        Self {
            score: counted.score(),
            elo: counted.elo(),
            evidence,
            has_noise,
        }
    }
}

impl BothVersions {
    fn play(
        journal: &mut Journal,
        setup: &Setup,
        pairings: [[&Player; 2]; 2],
        pairs: u64,
    ) -> Result<Self> {
        let stage = Stage {
            kind: "before and after",
            players: pairings.as_flattened(),
            indices: fresh_streams(pairs),
            games_per_stream: 4,
        };
        journal.progress().begin("games", 0, 4 * pairs);
        let watched = WatchedOpenings::new(setup, pairings[0]);
        let both = journal.tally(&stage, |worker, streams, both: &mut Self| {
            let mut play = |version: usize| {
                let numbers = GameNumbers::ONE_PER_STREAM.part(version, pairings.len());
                play_seating(
                    worker,
                    setup,
                    pairings[version],
                    Seating::Both,
                    streams.clone(),
                    numbers,
                )
            };
            let played_before = play(0)?;
            let played_after = play(1)?;
            for (before, after) in played_before.iter().zip(&played_after) {
                let [points_before, points_after] =
                    [(0, before), (1, after)].map(|(version, games)| {
                        watched.note(games, &mut both.contests[version]);
                        u64::from(both.contests[version].add(games))
                    });
                let raised_change = HALF_POINTS_PER_PAIR + points_after - points_before;
                both.change.add(raised_change, 2 * HALF_POINTS_PER_PAIR);
            }
            Ok(())
        })?;
        for (contest, players) in both.contests.iter().zip(pairings) {
            journal.reproducible &= contest.is_reproducible(players);
        }
        Ok(both)
    }
}

/// `versions` are the player before and after.
pub fn other_opponents(
    journal: &mut Journal,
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
        journal.progress().status(&format!("against {name}"));
        let opponent: Player = name.parse()?;
        let pairings = versions.map(|version| [version, &opponent]);
        let both = BothVersions::play(journal, setup, pairings, pairs)?;
        let [before, after] = [0, 1].map(|it| Match::of(&both.contests[it], setup, pairings[it]));
        let as_score = both.change.discounted(after.evidence.worth).score();
        let change = as_score.map(|score| 2.0 * score - 1.0);
        results.push(OtherOpponent {
            player: name.into(),
            from_start: !setup.has_openings(),
            games: 2 * pairs,
            before: before.score,
            after: after.score,
            change,
            worse: change.high < 0.0,
        });
    }
    Ok(results)
}
