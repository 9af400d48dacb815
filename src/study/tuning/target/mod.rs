//! Finding the settings that give a player a wanted score.

mod search;

use serde::Serialize;
use serde_json::json;

use self::search::{aimed_figure, confirm, games_per_stream, nearest_first, player_at, search};
use super::cost::{self, Cost};
use super::habits;
pub use super::root_finding::FRESH_STREAMS;
use super::root_finding::{RootFinder, finest_error, is_on_target};
use crate::error::Result;
use crate::player::Player;
use crate::settings::Task;
use crate::settings::commands::tune::{Aim, Goal, TargetTask, TuneTask};
use crate::stats::habits::Habits;
use crate::stats::{Contest, Estimate, Evidence, OpeningCensus, has_noise};
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::output::Output;
use crate::study::stages::StageRunner;
use crate::study::status::Status;

/// A tuning decides as it goes how many games it plays, so it gets the whole cache.
pub const MANY_GAMES: u64 = u64::MAX;
/// Of the confirmation's streams, this many are played again for the habits.
const HABIT_STREAMS: u64 = 2000;

pub const FIGURES: Figures = Figures {
    applies_to: |task| matches!(task, Task::Tune(TuneTask::Target(_))),
    blank: || {
        json!(Tuned {
            trials: vec![Trial {
                score: Some(Estimate::default()),
                opponent_wins: Some(Estimate::default()),
                ..Trial::default()
            }],
            habits: vec![Habits::default()],
            costs: vec![Cost::default()],
            ..Tuned::default()
        })
    },
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Reached,
    /// A value looked right, and the confirmations disagreed.
    Unconfirmed,
    #[default]
    OutOfReach,
    /// The games are too little evidence, whatever they scored.
    Undecided,
}

impl Outcome {
    fn as_far_as_shown(self, confirmation: Evidence, trials: &[Trial]) -> Self {
        let is_shown = match self {
            Self::Reached => confirmation.shortfall.is_none(),
            Self::Unconfirmed => !confirmation.is_discounted(),
            Self::OutOfReach => !trials.iter().all(|trial| trial.lacks_evidence),
            Self::Undecided => false,
        };
        if is_shown { self } else { Self::Undecided }
    }

    pub fn status(self) -> Status {
        match self {
            Self::Reached => Status::Passed,
            Self::Unconfirmed | Self::OutOfReach => Status::Failed,
            Self::Undecided => Status::Undecided,
        }
    }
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
    pub aim: Aim,
    /// Of the confirmation alone, as are the next three.
    pub score: Estimate,
    pub opponent_wins: Estimate,
    pub games: u64,
    pub evidence: Evidence,
    pub search_games: u64,
    pub reproducible: bool,
    /// The lowest and the highest value of the aim that were seen.
    pub reachable: [f64; 2],
    pub trials: Vec<Trial>,
    pub costs: Vec<Cost>,
    /// The player's, then the opponent's.
    pub habits: Vec<Habits>,
}

impl Tuned {
    pub fn aimed_figure(&self) -> Estimate {
        match self.aim {
            Aim::Score => self.score,
            Aim::OpponentWins => self.opponent_wins,
        }
    }
}

#[derive(Default, Serialize)]
pub struct Trial {
    pub player: String,
    pub games: u64,
    /// It has the one of these two that is the aim.
    pub score: Option<Estimate>,
    pub opponent_wins: Option<Estimate>,
    #[serde(skip)]
    pub aimed_figure: Estimate,
    #[serde(skip)]
    pub lacks_evidence: bool,
    /// The fine key's value, if this trial has the chosen coarse settings.
    #[serde(skip)]
    pub place: Option<f64>,
}

pub fn tune(task: &TargetTask, equipment: &Equipment, output: &mut Output) -> Result<Tuned> {
    let corners = task.space.corners()?;
    let players = corners.iter().chain([&task.opponent]);
    let arena = equipment.plan_arena(&task.setup, players, MANY_GAMES)?;
    if !task.varies_noise {
        equipment.warn_if_noiseless(&task.setup, &[&task.player, &task.opponent]);
    }
    let folder = output.open_for_play(&arena)?;
    StageRunner::run(&arena.start()?, folder, |runner| {
        search_and_confirm(task, runner)
    })
}

fn search_and_confirm(task: &TargetTask, runner: &mut StageRunner) -> Result<Tuned> {
    runner.progress().begin("games", 0, 0);
    runner.progress().expect(usual_games(task));
    let mut finders = search(task, runner)?;
    let coarse = nearest_first(&finders)[0];
    let (chosen, fresh, confirmation) = confirm(task, runner, coarse, &mut finders[coarse])?;
    let finder = &finders[coarse];
    let streams = fresh.end - fresh.start;
    let has_noise = has_noise([&chosen, &task.opponent], &confirmation);
    let evidence = OpeningCensus::take(&task.setup, fresh).evidence(streams, has_noise);
    let figure = |aim| {
        aimed_figure(&confirmation, aim)
            .discounted(evidence.worth)
            .score()
    };
    let confirmed = figure(task.aim);

    let trials = trials(task, &finders, coarse, &confirmation)?;
    let outcome = outcome(confirmed, finder, task.goal).as_far_as_shown(evidence, &trials);
    let players = vec![chosen];
    let costs = cost::measure(runner, &task.setup, &players)?;
    let both = [&players[0], &task.opponent];
    let sampled = FRESH_STREAMS..FRESH_STREAMS + streams.min(HABIT_STREAMS);
    let habits = habits::measure(runner, &task.setup, both, task.seating, sampled)?;
    Ok(Tuned {
        outcome,
        success: outcome == Outcome::Reached,
        player: players[0].to_string(),
        players,
        aim: task.aim,
        score: figure(Aim::Score),
        opponent_wins: figure(Aim::OpponentWins),
        games: confirmation.games(),
        evidence,
        search_games: trials.iter().map(|trial| trial.games).sum(),
        reproducible: runner.reproducible,
        reachable: reachable(&trials, confirmed.value, task.goal.target),
        trials,
        costs,
        habits: habits.into(),
    })
}

/// A search takes about twice the games of its confirmation.
fn usual_games(task: &TargetTask) -> u64 {
    let Goal { target, .. } = task.goal;
    let confirmation = target * (1.0 - target) / finest_error(task.goal).powi(2);
    3 * confirmation as u64
}

fn outcome(confirmed_score: Estimate, finder: &RootFinder, goal: Goal) -> Outcome {
    if is_on_target(confirmed_score, goal) {
        Outcome::Reached
    } else if finder.is_within_reach() {
        Outcome::Unconfirmed
    } else {
        Outcome::OutOfReach
    }
}

/// Whether external players have noise is taken from the `confirmation`.
fn trials(
    task: &TargetTask,
    finders: &[RootFinder],
    chosen_coarse: usize,
    confirmation: &Contest,
) -> Result<Vec<Trial>> {
    let mut trials = Vec::new();
    for (coarse, finder) in finders.iter().enumerate() {
        let charted_key = task.space.fine.as_ref().filter(|_| coarse == chosen_coarse);
        for (&value, score) in &finder.points {
            let player = player_at(task, coarse, value)?;
            let has_noise = has_noise([&player, &task.opponent], confirmation);
            let census = OpeningCensus::take(&task.setup, 0..score.units);
            let evidence = census.evidence(score.units, has_noise);
            let aimed_figure = score.discounted(evidence.worth).score();
            let under = |aim| (task.aim == aim).then_some(aimed_figure);
            trials.push(Trial {
                player: player.to_string(),
                games: score.units * games_per_stream(task),
                score: under(Aim::Score),
                opponent_wins: under(Aim::OpponentWins),
                aimed_figure,
                lacks_evidence: evidence.shortfall.is_some(),
                place: charted_key.map(|key| key.span.number(value)),
            });
        }
    }
    Ok(trials)
}

/// The end that falls short of the target is the confirmation's, which has more games than any
/// trial, and none that were picked for their result.
fn reachable(trials: &[Trial], confirmed: f64, target: f64) -> [f64; 2] {
    let values = trials.iter().map(|trial| trial.aimed_figure.value);
    let lowest = values.clone().fold(confirmed, f64::min);
    let highest = values.fold(confirmed, f64::max);
    if target < lowest {
        [confirmed, highest]
    } else if target > highest {
        [lowest, confirmed]
    } else {
        [lowest, highest]
    }
}
