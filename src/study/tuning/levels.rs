//! Designing levels that are evenly spaced in Elo.
//!
//! A rough ladder picks each level's coarse setting. A few duels chart how the fine key weakens
//! it. Then ladders of growing size correct the fine values, and a fresh ladder judges them.

use serde::Serialize;

use serde_json::json;

use super::cost::{self, Cost};
use super::ladder::{self, Ladder, Step};
use super::target::{FRESH_STREAMS, MANY_GAMES};
use crate::error::{Result, bad_input};
use crate::player::Player;
use crate::settings::commands::tune::{LevelsTask, TuneTask};
use crate::settings::{FineKey, Seating, Task};
use crate::stats::elo::{EloKind, Pentanomial};
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::output::Output;
use crate::study::stages::StageRunner;

/// How far a step may be from the mean step.
pub const EVENNESS: f64 = 0.15;
const SURVEY_PAIRS: u64 = 50;
/// The design's ladders, as fractions of the confirmation.
const ROUND_DIVISORS: [u64; 4] = [8, 4, 2, 1];
/// Where a level's curve is charted, from the strong end of the fine key to the weak one.
const CHART_POINTS: [f64; 8] = [0.04, 0.08, 0.14, 0.22, 0.35, 0.5, 0.7, 1.0];
/// Keeps the streams of the design's rounds apart.
const ROUND_STREAMS: u64 = LevelsTask::MAX_GAMES;

pub const FIGURES: Figures = Figures {
    of: "tune --levels",
    applies_to: |task| matches!(task, Task::Tune(TuneTask::Levels(_))),
    blank: || {
        json!(Levels {
            steps: vec![Step::default()],
            ladder: Ladder::blank(),
            from_start: Ladder::blank(),
            costs: vec![Cost::default()],
            ..Levels::default()
        })
    },
};

#[derive(Default, Serialize)]
#[serde(tag = "kind", rename = "levels")]
pub struct Levels {
    pub success: bool,
    pub reproducible: bool,
    pub levels: Vec<String>,
    #[serde(skip)]
    pub players: Vec<Player>,
    pub mean_step: f64,
    /// The largest distance of a step from the mean step, as a fraction of it.
    pub worst_deviation: f64,
    /// In the levels' order.
    pub steps: Vec<Step>,
    pub ladder: Ladder,
    pub from_start: Ladder,
    pub costs: Vec<Cost>,
}

/// One level between the ends.
struct Draft {
    coarse: usize,
    /// Fine values with the Elo that they cost, which rises along the list.
    curve: Vec<(f64, f64)>,
    /// The Elo to give up.
    handicap: f64,
    /// Sums for the mean of the handicaps that the rounds called for, weighted by their games.
    called_for: (f64, f64),
}

impl Draft {
    fn value(&self) -> i64 {
        let (before, after) = self
            .curve
            .array_windows()
            .map(|&[before, after]| (before, after))
            .find(|(_, after)| after.1 >= self.handicap)
            .unwrap_or_else(|| {
                (
                    self.curve[self.curve.len() - 2],
                    self.curve[self.curve.len() - 1],
                )
            });
        (before.0
            + (after.0 - before.0)
                * ((self.handicap - before.1) / (after.1 - before.1)).clamp(0.0, 1.0))
        .round() as i64
    }

    fn correct(&mut self, excess_elo: f64, weight: f64) {
        self.called_for = (
            self.called_for.0 + weight * (self.handicap + excess_elo),
            self.called_for.1 + weight,
        );
        self.handicap =
            (self.called_for.0 / self.called_for.1).clamp(0.0, self.curve[self.curve.len() - 1].1);
    }
}

pub fn design(task: &LevelsTask, equipment: &Equipment, output: &mut Output) -> Result<Levels> {
    let players = task.ends.iter().chain([&task.player]);
    let arena = equipment.plan_arena(&task.setup, players, MANY_GAMES)?;
    let folder = output.open()?;
    StageRunner::run(&arena.start()?, folder, |runner| task.run(runner))
}

impl LevelsTask {
    fn run(&self, runner: &mut StageRunner) -> Result<Levels> {
        let fine = self.space.fine.as_ref().ok_or_else(|| {
            bad_input!("levels need a key that varies freely; add --vary KEY=FROM:TO")
        })?;
        let [strong, weak] = self.fine_ends(runner, fine)?;
        let (span, ceilings) = self.survey(runner, strong)?;
        let step = span.abs().max(1.0) / (self.levels - 1) as f64;
        // A step's error must be well within its allowance, and shrinks with the root of the games.
        let pairs = self.games.map_or(
            (1000.0 * (170.0 / step).powi(2)).clamp(1000.0, 25_000.0) as u64,
            |games| games / 2,
        );

        let mut drafts = Vec::new();
        for level in 1..self.levels - 1 {
            let wanted = span * self.share(level);
            let strongest = (0..ceilings.len())
                .max_by(|&a, &b| ceilings[a].total_cmp(&ceilings[b]))
                .unwrap_or(0);
            // The margin leaves room to correct the survey's error in either direction.
            let coarse = ceilings
                .iter()
                .position(|&ceiling| ceiling >= wanted + 40.0)
                .unwrap_or(strongest);
            drafts.push(self.draft(
                runner,
                coarse,
                [strong, weak],
                (ceilings[coarse] - wanted).max(0.0),
                pairs.div_ceil(2),
            )?);
        }
        for (round, divisor) in (1..).zip(ROUND_DIVISORS) {
            let (first, count) = (round * ROUND_STREAMS, pairs.div_ceil(divisor));
            runner.arena.progress.status(&format!(
                "correcting the levels, round {round} of {}",
                ROUND_DIVISORS.len()
            ));
            let (_, ratings) = ladder::round_robin(
                runner,
                &self.setup,
                &self.players(&drafts)?,
                first..first + count,
            )?;
            let elo = |level: usize| ratings.gap(level, 0).range().value;
            for (level, draft) in (1..).zip(&mut drafts) {
                draft.correct(
                    elo(level) - elo(self.levels - 1) * self.share(level),
                    count as f64,
                );
            }
        }
        self.confirm(runner, self.players(&drafts)?, pairs)
    }

    fn share(&self, level: usize) -> f64 {
        level as f64 / (self.levels - 1) as f64
    }

    fn players(&self, drafts: &[Draft]) -> Result<Vec<Player>> {
        let between = drafts
            .iter()
            .map(|draft| self.space.player(draft.coarse, draft.value()));
        [Ok(self.ends[0].clone())]
            .into_iter()
            .chain(between)
            .chain([Ok(self.ends[1].clone())])
            .collect()
    }

    /// The Elo that `coarse` loses by having one fine value instead of another.
    fn duel(
        &self,
        runner: &mut StageRunner,
        coarse: usize,
        [with, instead_of]: [i64; 2],
        pairs: u64,
    ) -> Result<f64> {
        let players = [
            self.space.player(coarse, instead_of)?,
            self.space.player(coarse, with)?,
        ];
        runner.arena.progress.begin("games", 0, 2 * pairs);
        runner
            .arena
            .progress
            .status(&format!("charting {}", players[1]));
        Ok(Pentanomial(
            runner
                .contest(&self.setup, players.each_ref(), Seating::Both, 0..pairs)?
                .pairs,
        )
        .elo()
        .range()
        .value)
    }

    /// The stronger end first. For a user's own key, only playing can tell which that is.
    fn fine_ends(&self, runner: &mut StageRunner, fine: &FineKey) -> Result<[i64; 2]> {
        let falls = self.duel(runner, 0, [fine.to, fine.from], 2 * SURVEY_PAIRS)? >= 0.0;
        Ok(if falls {
            [fine.from, fine.to]
        } else {
            [fine.to, fine.from]
        })
    }

    /// The last level's rough rating, and each coarse setting's at its strongest.
    fn survey(&self, runner: &mut StageRunner, strong: i64) -> Result<(f64, Vec<f64>)> {
        let mut players = self.ends.to_vec();
        for coarse in 0..self.space.coarse.len() {
            players.push(self.space.player(coarse, strong)?);
        }
        runner.arena.progress.status("surveying the range");
        let (_, ratings) = ladder::round_robin(
            runner,
            &self.setup,
            &players,
            0..SURVEY_PAIRS * 12u64.div_ceil(players.len() as u64),
        )?;
        let elo = |player: usize| ratings.gap(player, 0).range().value;
        Ok((elo(1), (2..players.len()).map(elo).collect()))
    }

    fn draft(
        &self,
        runner: &mut StageRunner,
        coarse: usize,
        [strong, weak]: [i64; 2],
        handicap: f64,
        pairs: u64,
    ) -> Result<Draft> {
        let mut curve = vec![(strong as f64, 0.0)];
        for share in CHART_POINTS {
            let (value, so_far) = (
                strong as f64 + share * (weak - strong) as f64,
                curve[curve.len() - 1].1,
            );
            if so_far < handicap + 120.0 {
                curve.push((
                    value,
                    self.duel(runner, coarse, [value.round() as i64, strong], pairs)?
                        .max(so_far + 5.0),
                ));
            }
        }
        Ok(Draft {
            coarse,
            curve,
            handicap,
            called_for: (0.0, 0.0),
        })
    }

    fn confirm(
        &self,
        runner: &mut StageRunner,
        players: Vec<Player>,
        pairs: u64,
    ) -> Result<Levels> {
        runner.arena.progress.status("confirming");
        let (ladder, ratings) = ladder::round_robin(
            runner,
            &self.setup,
            &players,
            FRESH_STREAMS..FRESH_STREAMS + pairs,
        )?;
        runner
            .arena
            .progress
            .status("playing from the start position");
        let (from_start, _) = ladder::round_robin(
            runner,
            &self.setup.without_openings(),
            &players,
            FRESH_STREAMS..FRESH_STREAMS + pairs.div_ceil(4),
        )?;

        let steps = ladder::steps(&ratings, &players, &(0..players.len()).collect::<Vec<_>>());
        let sizes = || steps.iter().map(|step| step.elo.range().value);
        let mean_step = sizes().sum::<f64>() / steps.len() as f64;
        let worst_deviation = sizes()
            .map(|size| (size - mean_step).abs() / mean_step.abs().max(1e-3))
            .fold(0.0, f64::max);
        Ok(Levels {
            success: worst_deviation <= EVENNESS
                && mean_step.abs() >= 1.0
                && steps.iter().all(|step| step.elo_is == EloKind::Estimate),
            reproducible: runner.reproducible,
            levels: players.iter().map(Player::to_string).collect(),
            mean_step,
            worst_deviation,
            steps,
            ladder,
            from_start,
            costs: cost::measure(runner, &self.setup, &players)?,
            players,
        })
    }
}
