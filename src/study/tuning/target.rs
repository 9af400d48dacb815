//! Finding the settings that give a player a wanted score.

use std::ops::Range;

use serde::Serialize;

use serde_json::json;

use super::cost::{self, Cost};
use super::root_finding::{Seeker, scan};
use crate::error::Result;
use crate::player::Player;
use crate::settings::Task;
use crate::settings::commands::tune::{TargetTask, TuneTask};
use crate::stats::{Estimate, Ratio};
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::output::Output;
use crate::study::stages::StageRunner;

/// Confirmations start here, beyond any stream of a search and within both generators' ranges.
pub const FRESH_STREAMS: u64 = 1 << 31;
/// How many coarse settings get a full search when none clearly surrounds the target.
const SECOND_CHANCES: usize = 2;

/// A tuning decides as it goes how many games it plays, so it gets the whole cache.
pub const MANY_GAMES: u64 = u64::MAX;

pub const FIGURES: Figures = Figures {
    of: "tune",
    applies_to: |task| matches!(task, Task::Tune(TuneTask::Target(_))),
    blank: || {
        json!(Tuned {
            trials: vec![Trial::default()],
            costs: vec![Cost::default()],
            ..Tuned::default()
        })
    },
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Reached,
    /// A value looked right, and its one confirmation disagreed.
    Unconfirmed,
    #[default]
    OutOfReach,
}

#[derive(Default, Serialize)]
#[serde(tag = "kind", rename = "target")]
pub struct Tuned {
    pub outcome: Outcome,
    pub success: bool,
    /// The nearest found, if the target is out of reach.
    pub player: String,
    /// That one player, for export.
    #[serde(skip)]
    pub players: Vec<Player>,
    /// Of the confirmation alone.
    pub score: Estimate,
    pub games: u64,
    pub search_games: u64,
    pub reproducible: bool,
    /// The lowest and the highest score of the search.
    pub reachable: [f64; 2],
    pub trials: Vec<Trial>,
    pub costs: Vec<Cost>,
}

#[derive(Default, Serialize)]
pub struct Trial {
    pub player: String,
    pub games: u64,
    pub score: Estimate,
    /// The fine key's value, if this trial has the chosen coarse settings.
    #[serde(skip)]
    pub place: Option<f64>,
}

pub fn tune(task: &TargetTask, equipment: &Equipment, output: &mut Output) -> Result<Tuned> {
    let players = [&task.player, &task.opponent];
    let arena = equipment.plan_arena(&task.setup, players, MANY_GAMES)?;
    if !task.varies_noise {
        equipment.warn_if_noiseless(&task.setup, &players);
    }
    let folder = output.open()?;
    StageRunner::run(&arena.start()?, folder, |runner| task.run(runner))
}

impl TargetTask {
    fn run(&self, runner: &mut StageRunner) -> Result<Tuned> {
        runner.arena.progress.begin("games", 0, 0);
        let seekers = self.search(runner)?;
        let (coarse, seeker) = seekers
            .iter()
            .enumerate()
            .min_by(|a, b| a.1.best().1.total_cmp(&b.1.best().1))
            .expect("a space is never empty");
        let (value, worst_miss) = seeker.best();
        let (chosen, found) = (self.player(coarse, value)?, seeker.points[&value]);

        let within_reach = seeker.has_arrived()
            || (found.value() - self.goal.target).abs() < self.goal.tolerance
                && worst_miss < 2.0 * self.goal.tolerance;
        let wanted_error = self.goal.finest_error() * if within_reach { 1.0 } else { 4.0 };
        let streams = ((found.standard_error() / wanted_error).powi(2) * found.units as f64)
            .max(1.0 / wanted_error)
            .ceil() as u64;
        let games_per_stream = self.seating.seats().len() as u64;
        runner
            .arena
            .progress
            .begin("games", 0, streams * games_per_stream);
        runner
            .arena
            .progress
            .status(&format!("confirming {chosen}"));
        let confirmation = runner.contest(
            &self.setup,
            [&chosen, &self.opponent],
            self.seating,
            FRESH_STREAMS..FRESH_STREAMS + streams,
        )?;
        let score = confirmation.score.rate();
        let success = [score.low, score.high]
            .iter()
            .all(|end| (end - self.goal.target).abs() <= self.goal.tolerance);

        let mut trials = Vec::new();
        for (index, seeker) in seekers.iter().enumerate() {
            for (&value, score) in &seeker.points {
                let place =
                    (index == coarse && self.space.fine.is_some()).then_some(value as f64 / 1000.0);
                trials.push(Trial {
                    player: self.player(index, value)?.to_string(),
                    games: score.units * games_per_stream,
                    score: score.rate(),
                    place,
                });
            }
        }
        let scores = || trials.iter().map(|trial| trial.score.value);
        Ok(Tuned {
            outcome: if success {
                Outcome::Reached
            } else if within_reach {
                Outcome::Unconfirmed
            } else {
                Outcome::OutOfReach
            },
            success,
            player: chosen.to_string(),
            score,
            games: confirmation.games(),
            search_games: trials.iter().map(|trial| trial.games).sum(),
            reproducible: runner.reproducible,
            reachable: [scores().fold(1.0, f64::min), scores().fold(0.0, f64::max)],
            trials,
            costs: cost::measure(runner, &self.setup, std::slice::from_ref(&chosen))?,
            players: vec![chosen],
        })
    }

    /// Without a fine key, one seeker treats the coarse settings' numbers as its values.
    fn player(&self, coarse: usize, value: i64) -> Result<Player> {
        self.space.player(
            if self.space.fine.is_some() {
                coarse
            } else {
                value as usize
            },
            value,
        )
    }

    /// One seeker for each coarse setting that was tried. The first that can reach the target
    /// wins, so a range of depths gives the cheapest.
    fn search(&self, runner: &mut StageRunner) -> Result<Vec<Seeker>> {
        let mut measure = |coarse: usize, value: i64, streams: Range<u64>| -> Result<Ratio> {
            let player = self.player(coarse, value)?;
            runner.arena.progress.status(&format!("trying {player}"));
            Ok(runner
                .contest(
                    &self.setup,
                    [&player, &self.opponent],
                    self.seating,
                    streams,
                )?
                .score)
        };
        let (values, count) = match &self.space.fine {
            Some(fine) => (scan(fine.from, fine.to), self.space.coarse.len()),
            None => ((0..self.space.coarse.len() as i64).collect(), 1),
        };
        let mut search_fully = |seeker: &mut Seeker, coarse: usize, only_if_promising: bool| {
            let mut measure = |value, streams| measure(coarse, value, streams);
            if only_if_promising {
                seeker.survey(
                    [0, values.len() / 4, values.len() - 1].map(|index| values[index]),
                    &mut measure,
                )?;
                if !seeker.surrounds_target() {
                    return Ok(false);
                }
            }
            seeker.survey(values.iter().copied(), &mut measure)?;
            seeker.refine(&mut measure).map(|()| seeker.has_arrived())
        };

        let mut seekers = Vec::new();
        for coarse in 0..count {
            seekers.push(Seeker::new(self.goal));
            if search_fully(&mut seekers[coarse], coarse, true)? {
                return Ok(seekers);
            }
        }
        let mut nearest: Vec<usize> = (0..count).collect();
        nearest.sort_by(|&a, &b| seekers[a].best().1.total_cmp(&seekers[b].best().1));
        for coarse in nearest.into_iter().take(SECOND_CHANCES) {
            if search_fully(&mut seekers[coarse], coarse, false)? {
                break;
            }
        }
        Ok(seekers)
    }
}
