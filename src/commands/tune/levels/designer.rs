//! Choosing the settings of the levels between the two ends.

use std::ops::Range;

use super::draft::{ChartedValue, Draft};
use crate::commands::round_robin;
use crate::commands::tune::settings::LevelsCommand;
use crate::error::{Result, bad_input};
use crate::job::Journal;
use crate::player::Player;
use crate::settings::{FineKey, Seating};
use crate::stats::elo::Pentanomial;
use crate::stats::rating::pairings;

/// For each pairing of a survey with at least [`FULL_SURVEY_PLAYERS`].
const SURVEY_PAIRS: u64 = 50;
/// With fewer players, each has fewer opponents, and so gets more pairs against each.
const FULL_SURVEY_PLAYERS: u64 = 12;
/// The Elo that a coarse setting has to spare, to correct the survey's error in either direction.
const SPARE_ELO: f64 = 40.0;

/// Where a level's curve is charted, from the strong end of the fine key to the weak one.
const CHART_POINTS: [f64; 8] = [0.04, 0.08, 0.14, 0.22, 0.35, 0.5, 0.7, 1.0];
/// How far a curve is charted beyond the first handicap, which the corrections may raise.
const CHART_MARGIN_ELO: f64 = 120.0;
/// Keeps a curve rising when a duel says otherwise, so that each handicap has one value.
const SMALLEST_RISE_ELO: f64 = 5.0;

/// The design's ladders, as fractions of the confirmation.
const ROUND_DIVISORS: [u64; 4] = [8, 4, 2, 1];
/// Keeps the streams of the design's rounds apart.
const ROUND_STREAMS: u64 = LevelsCommand::MAX_GAMES;

// The confirmation's pairs, unless --games gives them.
const MIN_PAIRS: f64 = 1000.0;
const MAX_PAIRS: f64 = 25_000.0;
/// The smallest step for which [`MIN_PAIRS`] are enough.
const WIDE_STEP_ELO: f64 = 170.0;

/// The corrections take about twice the games of the confirmation, and the rest as many as it.
pub fn usual_games(command: &LevelsCommand) -> u64 {
    let per_pairing = command.games.unwrap_or(2 * MIN_PAIRS as u64);
    4 * per_pairing * pairings(command.levels).count() as u64
}

/// Levels that are still to be confirmed.
pub struct Design {
    pub players: Vec<Player>,
    /// For each pairing of the confirmation.
    pub pairs: u64,
}

pub struct Designer<'a, 'arena> {
    pub command: &'a LevelsCommand,
    pub journal: &'a mut Journal<'arena>,
}

/// The ends of the fine key's range.
#[derive(Clone, Copy)]
struct FineEnds {
    strong: i64,
    weak: i64,
}

/// In Elo above the first level.
struct RoughRatings {
    last_level: f64,
    /// Each coarse setting at its strongest.
    ceilings: Vec<f64>,
}

impl RoughRatings {
    /// The first coarse setting that is safely above `wanted`, or else the strongest.
    fn coarse_for(&self, wanted: f64) -> usize {
        let ceilings = &self.ceilings;
        let sufficient = ceilings
            .iter()
            .position(|&ceiling| ceiling >= wanted + SPARE_ELO);
        let strongest = (0..ceilings.len()).max_by(|&a, &b| ceilings[a].total_cmp(&ceilings[b]));
        sufficient.or(strongest).unwrap_or(0)
    }
}

impl Designer<'_, '_> {
    pub fn design(mut self) -> Result<Design> {
        let Some(fine) = &self.command.space.fine else {
            return Err(bad_input!(
                "levels need a key that varies freely; add --vary KEY=FROM:TO"
            ));
        };
        let ends = self.fine_ends(fine)?;
        let rough = self.survey(ends.strong)?;
        let pairs = self.confirmation_pairs(rough.last_level);

        let mut drafts = Vec::new();
        for level in 1..self.last_level() {
            let wanted = rough.last_level * self.share_of_span(level);
            let coarse = rough.coarse_for(wanted);
            let handicap = (rough.ceilings[coarse] - wanted).max(0.0);
            let curve = self.chart(coarse, ends, handicap, pairs.div_ceil(2))?;
            drafts.push(Draft::new(coarse, curve, handicap));
        }
        for (round, divisor) in (1..).zip(ROUND_DIVISORS) {
            self.correct(&mut drafts, round, pairs.div_ceil(divisor))?;
        }
        let players = self.players(&drafts)?;
        Ok(Design { players, pairs })
    }

    fn last_level(&self) -> usize {
        self.command.levels - 1
    }

    fn share_of_span(&self, level: usize) -> f64 {
        level as f64 / self.last_level() as f64
    }

    fn confirmation_pairs(&self, span_elo: f64) -> u64 {
        if let Some(games) = self.command.games {
            return games / 2;
        }
        // A step's error must be well within its allowance, and shrinks with the root of the games.
        let step = span_elo.abs().max(1.0) / self.last_level() as f64;
        let pairs = MIN_PAIRS * (WIDE_STEP_ELO / step).powi(2);
        pairs.clamp(MIN_PAIRS, MAX_PAIRS) as u64
    }

    /// For a user's own key, only playing can tell which end is the stronger.
    fn fine_ends(&mut self, fine: &FineKey) -> Result<FineEnds> {
        let first_coarse = 0;
        let elo_lost =
            self.elo_lost(first_coarse, fine.span.from, fine.span.to, 2 * SURVEY_PAIRS)?;
        Ok(if elo_lost >= 0.0 {
            FineEnds {
                strong: fine.span.from,
                weak: fine.span.to,
            }
        } else {
            FineEnds {
                strong: fine.span.to,
                weak: fine.span.from,
            }
        })
    }

    fn survey(&mut self, strong_value: i64) -> Result<RoughRatings> {
        let LevelsCommand { ends, space, .. } = self.command;
        let mut players = ends.to_vec();
        for coarse in 0..space.coarse.len() {
            players.push(space.player(coarse, strong_value)?);
        }
        self.journal.progress().status("surveying the range");
        let pairs = SURVEY_PAIRS * FULL_SURVEY_PLAYERS.div_ceil(players.len() as u64);
        let elos = self.rate(&players, 0..pairs)?;
        let (of_ends, ceilings) = elos.split_at(ends.len());
        Ok(RoughRatings {
            last_level: of_ends[1],
            ceilings: ceilings.to_vec(),
        })
    }

    /// Measures how the fine key weakens a coarse setting, to somewhat beyond `handicap`.
    fn chart(
        &mut self,
        coarse: usize,
        ends: FineEnds,
        handicap: f64,
        pairs: u64,
    ) -> Result<Vec<ChartedValue>> {
        let FineEnds { strong, weak } = ends;
        let mut elo_lost = 0.0;
        let mut curve = vec![ChartedValue {
            value: strong as f64,
            elo_lost,
        }];
        for share in CHART_POINTS {
            if elo_lost >= handicap + CHART_MARGIN_ELO {
                break;
            }
            let value = strong as f64 + share * (weak - strong) as f64;
            let measured = self.elo_lost(coarse, strong, value.round() as i64, pairs)?;
            elo_lost = measured.max(elo_lost + SMALLEST_RISE_ELO);
            curve.push(ChartedValue { value, elo_lost });
        }
        Ok(curve)
    }

    /// Plays a ladder of the levels as drafted, and moves each towards its place.
    fn correct(&mut self, drafts: &mut [Draft], round: u64, pairs: u64) -> Result<()> {
        let rounds = ROUND_DIVISORS.len();
        let status = format!("correcting the levels, round {round} of {rounds}");
        self.journal.progress().status(&status);
        let players = self.players(drafts)?;
        let first_stream = round * ROUND_STREAMS;
        let elos = self.rate(&players, first_stream..first_stream + pairs)?;
        for (level, draft) in (1..).zip(drafts) {
            let wanted = elos[self.last_level()] * self.share_of_span(level);
            draft.correct(elos[level] - wanted, pairs as f64);
        }
        Ok(())
    }

    fn players(&self, drafts: &[Draft]) -> Result<Vec<Player>> {
        let [first, last] = &self.command.ends;
        let mut players = vec![first.clone()];
        for draft in drafts {
            players.push(
                self.command
                    .space
                    .player(draft.coarse, draft.fine_value())?,
            );
        }
        players.push(last.clone());
        Ok(players)
    }

    /// Plays a ladder, and gives each player's Elo above the first player.
    fn rate(&mut self, players: &[Player], streams: Range<u64>) -> Result<Vec<f64>> {
        let (_, ratings) = round_robin::play(self.journal, &self.command.setup, players, streams)?;
        let elo = |player| ratings.gap(player, 0).range().value;
        Ok((0..players.len()).map(elo).collect())
    }

    /// Plays a duel for the Elo that `coarse` loses by going from one fine value to another.
    fn elo_lost(&mut self, coarse: usize, from: i64, to: i64, pairs: u64) -> Result<f64> {
        let LevelsCommand { setup, space, .. } = self.command;
        let before = space.player(coarse, from)?;
        let after = space.player(coarse, to)?;
        self.journal.progress().begin("games", 0, 2 * pairs);
        self.journal.progress().status(&format!("charting {after}"));
        let players = [&before, &after];
        let contest = self
            .journal
            .contest(setup, players, Seating::Both, 0..pairs)?;
        Ok(Pentanomial::new(contest.pairs).elo().range().value)
    }
}
