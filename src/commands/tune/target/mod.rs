//! Finding the settings that give a player a wanted score.

pub mod page;
mod search;

use serde::Serialize;
use serde_json::{Value, json};

use self::search::{aimed_figure, confirm, games_per_stream, nearest_first, player_at, search};
use super::root_finding::{FRESH_STREAMS, RootFinder, finest_error, is_on_target};
use super::settings::{Aim, Goal, TargetCommand};
use crate::arena::OpeningCensus;
use crate::commands::browser_cost::{self, Cost};
use crate::commands::habits;
use crate::error::Result;
use crate::job::{Journal, MANY_GAMES, PendingResult, Runtime, Status};
use crate::player::Player;
use crate::stats::habits::Habits;
use crate::stats::{Contest, Estimate, Evidence, has_noise};

/// Of the confirmation's streams, this many are played again for the habits.
const HABIT_STREAMS: u64 = 2000;

pub fn figures() -> Value {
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
}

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

pub fn tune(
    command: &TargetCommand,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<Tuned> {
    let corners = command.space.corners()?;
    let players = corners.iter().chain([&command.opponent]);
    let arena = runtime.plan_arena(&command.setup, players, MANY_GAMES)?;
    if !command.varies_noise {
        runtime.warn_if_noiseless(&command.setup, &[&command.player, &command.opponent]);
    }
    let folder = pending.open_for_play(&arena)?;
    Journal::run(&arena.start()?, folder, |journal| {
        search_and_confirm(command, journal)
    })
}

fn search_and_confirm(command: &TargetCommand, journal: &mut Journal) -> Result<Tuned> {
    journal.progress().begin("games", 0, 0);
    journal.progress().expect(usual_games(command));
    let mut finders = search(command, journal)?;
    let coarse = nearest_first(&finders)[0];
    let (chosen, fresh, confirmation) = confirm(command, journal, coarse, &mut finders[coarse])?;
    let finder = &finders[coarse];
    let streams = fresh.end - fresh.start;
    let has_noise = has_noise([&chosen, &command.opponent], &confirmation);
    let evidence = OpeningCensus::take(&command.setup, fresh).evidence(streams, has_noise);
    let figure = |aim| {
        aimed_figure(&confirmation, aim)
            .discounted(evidence.worth)
            .score()
    };
    let confirmed = figure(command.aim);

    let trials = trials(command, &finders, coarse, &confirmation)?;
    let outcome = outcome(confirmed, finder, command.goal).as_far_as_shown(evidence, &trials);
    let players = vec![chosen];
    let costs = browser_cost::measure(journal, &command.setup, &players)?;
    let both = [&players[0], &command.opponent];
    let sampled = FRESH_STREAMS..FRESH_STREAMS + streams.min(HABIT_STREAMS);
    let habits = habits::measure(journal, &command.setup, both, command.seating, sampled)?;
    Ok(Tuned {
        outcome,
        success: outcome == Outcome::Reached,
        player: players[0].to_string(),
        players,
        aim: command.aim,
        score: figure(Aim::Score),
        opponent_wins: figure(Aim::OpponentWins),
        games: confirmation.games(),
        evidence,
        search_games: trials.iter().map(|trial| trial.games).sum(),
        reproducible: journal.reproducible,
        reachable: reachable(&trials, confirmed.value, command.goal.target),
        trials,
        costs,
        habits: habits.into(),
    })
}

/// A search takes about twice the games of its confirmation.
fn usual_games(command: &TargetCommand) -> u64 {
    let Goal { target, .. } = command.goal;
    let confirmation = target * (1.0 - target) / finest_error(command.goal).powi(2);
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
    command: &TargetCommand,
    finders: &[RootFinder],
    chosen_coarse: usize,
    confirmation: &Contest,
) -> Result<Vec<Trial>> {
    let mut trials = Vec::new();
    for (coarse, finder) in finders.iter().enumerate() {
        let charted_key = command
            .space
            .fine
            .as_ref()
            .filter(|_| coarse == chosen_coarse);
        for (&value, score) in &finder.points {
            let player = player_at(command, coarse, value)?;
            let has_noise = has_noise([&player, &command.opponent], confirmation);
            let census = OpeningCensus::take(&command.setup, 0..score.units);
            let evidence = census.evidence(score.units, has_noise);
            let aimed_figure = score.discounted(evidence.worth).score();
            let under = |aim| (command.aim == aim).then_some(aimed_figure);
            trials.push(Trial {
                player: player.to_string(),
                games: score.units * games_per_stream(command),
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
