//! Designing levels that are evenly spaced in Elo.
//!
//! A rough ladder picks each level's coarse setting. A few duels chart how the fine key weakens
//! it. Then ladders of growing size correct the fine values, and a fresh ladder judges them.

mod designer;
mod draft;
pub mod page;

use serde::Serialize;
use serde_json::{Value, json};

use self::designer::{Design, Designer};
use super::root_finding::FRESH_STREAMS;
use super::settings::LevelsCommand;
use crate::arena::Setup;
use crate::commands::browser_cost::{self, Cost};
use crate::commands::habits;
use crate::commands::round_robin::{self, Ladder, LadderStep};
use crate::commands::tune::audits::TunedAudit;
use crate::error::Result;
use crate::job::{Journal, MANY_GAMES, PendingResult, Runtime};
use crate::player::Player;
use crate::settings::Seating;
use crate::stats::elo::EloKind;
use crate::stats::habits::Habits;

/// How far a step may be from the mean step.
pub const EVENNESS: f64 = 0.15;
/// In Elo. Levels that are closer than this are no levels, however even.
const SMALLEST_MEAN_STEP: f64 = 1.0;
/// Avoids a division by zero when the mean step is 0.
const SMALLEST_DIVISOR: f64 = 1e-3;
/// The ladder from the start position decides nothing, so it gets only a part of the pairs.
const FROM_START_DIVISOR: u64 = 4;
const HABIT_STREAMS: u64 = 300;

pub fn figures() -> Value {
    json!(Levels {
        steps: vec![LadderStep::default()],
        ladder: Ladder::blank(),
        from_start: Ladder::blank(),
        costs: vec![Cost::default()],
        habits: vec![Habits::default()],
        audits: vec![TunedAudit::blank()],
        ..Levels::default()
    })
}

#[derive(Default, Serialize)]
#[serde(tag = "kind", rename = "levels")]
pub struct Levels {
    pub success: bool,
    /// Whether the levels look even, in games that are too little evidence.
    pub undecided: bool,
    pub reproducible: bool,
    pub levels: Vec<String>,
    #[serde(skip)]
    pub players: Vec<Player>,
    pub mean_step: f64,
    /// The largest distance of a step from the mean step, as a fraction of it.
    pub worst_deviation: f64,
    /// In the levels' order.
    pub steps: Vec<LadderStep>,
    pub ladder: Ladder,
    pub from_start: Ladder,
    pub costs: Vec<Cost>,
    /// Of each level against itself.
    pub habits: Vec<Habits>,
    pub audits: Vec<TunedAudit>,
}

pub fn design(
    command: &LevelsCommand,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<Levels> {
    let corners = command.space.corners()?;
    let players = command.ends.iter().chain(&corners);
    let arena = runtime
        .plan_arena(&command.setup, players, MANY_GAMES)?
        .taking_turns();
    let folder = pending.open_for_play(&arena)?;
    Journal::run(&arena.start()?, folder, |journal| {
        journal.progress().begin("games", 0, 0);
        journal.progress().expect(designer::usual_games(command));
        let design = Designer { command, journal }.design()?;
        let mut levels = confirm(journal, command, design)?;
        levels.ladder.reproducible &= runtime.notebook().notes().doubts.is_empty();
        Ok(levels)
    })
}

fn confirm(journal: &mut Journal, command: &LevelsCommand, design: Design) -> Result<Levels> {
    let setup = &command.setup;
    let Design { players, pairs } = design;
    journal.progress().status("confirming");
    let streams = FRESH_STREAMS..FRESH_STREAMS + pairs;
    let (ladder, ratings) = round_robin::play(journal, setup, &players, streams)?;
    let from_start = play_from_start(journal, setup, &players, pairs)?;
    let costs = browser_cost::measure(journal, setup, &players)?;
    let mut habits = Vec::new();
    for level in &players {
        let streams = FRESH_STREAMS..FRESH_STREAMS + pairs.min(HABIT_STREAMS);
        let [as_north, _] = habits::measure(journal, setup, [level; 2], Seating::North, streams)?;
        habits.push(as_north);
    }
    let mut audits = Vec::new();
    for (name, level) in level_names().zip(&players) {
        let effort = command.rote_limits.effort_after(ladder.games, level);
        audits.push(TunedAudit::take(journal, setup, (&name, level), effort)?);
    }

    let order: Vec<usize> = (0..players.len()).collect();
    let steps = round_robin::steps(&ratings, &players, &order);
    let mean_step = steps.iter().map(step_size).sum::<f64>() / steps.len() as f64;
    let worst_deviation = worst_deviation(&steps, mean_step);
    let is_even = worst_deviation <= EVENNESS && mean_step.abs() >= SMALLEST_MEAN_STEP;
    let all_measured = steps.iter().all(|step| step.elo_is == EloKind::Estimate);
    let lacks_evidence = ladder.cross_table.iter().any(|it| it.undecided);
    Ok(Levels {
        success: is_even && all_measured && !lacks_evidence,
        undecided: is_even && lacks_evidence,
        reproducible: journal.reproducible,
        levels: players.iter().map(Player::to_string).collect(),
        players,
        mean_step,
        worst_deviation,
        steps,
        ladder,
        from_start,
        costs,
        habits,
        audits,
    })
}

fn level_names() -> impl Iterator<Item = String> {
    (1..).map(|number| format!("level{number}"))
}

fn play_from_start(
    journal: &mut Journal,
    setup: &Setup,
    players: &[Player],
    pairs: u64,
) -> Result<Ladder> {
    journal.progress().status("playing from the start position");
    let streams = FRESH_STREAMS..FRESH_STREAMS + pairs.div_ceil(FROM_START_DIVISOR);
    let (ladder, _) = round_robin::play(journal, &setup.without_openings(), players, streams)?;
    Ok(ladder)
}

fn step_size(step: &LadderStep) -> f64 {
    step.elo.range().value
}

fn worst_deviation(steps: &[LadderStep], mean_step: f64) -> f64 {
    let divisor = mean_step.abs().max(SMALLEST_DIVISOR);
    let deviation = |step| (step_size(step) - mean_step).abs() / divisor;
    steps.iter().map(deviation).fold(0.0, f64::max)
}
