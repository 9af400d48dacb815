//! Designing levels that are evenly spaced in Elo.
//!
//! A rough ladder picks each level's coarse setting. A few duels chart how the fine key weakens
//! it. Then ladders of growing size correct the fine values, and a fresh ladder judges them.

mod designer;
mod draft;

use serde::Serialize;
use serde_json::json;

use self::designer::{Design, Designer};
use super::cost::{self, Cost};
use super::habits;
use super::ladder::{self, Ladder, LadderStep};
use super::target::{FRESH_STREAMS, MANY_GAMES};
use crate::arena::Setup;
use crate::error::Result;
use crate::player::Player;
use crate::settings::Seating;
use crate::settings::Task;
use crate::settings::commands::tune::{LevelsTask, TuneTask};
use crate::stats::elo::EloKind;
use crate::stats::habits::Habits;
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::output::Output;
use crate::study::stages::StageRunner;

/// How far a step may be from the mean step.
pub const EVENNESS: f64 = 0.15;
/// In Elo. Levels that are closer than this are no levels, however even.
const SMALLEST_MEAN_STEP: f64 = 1.0;
/// Avoids a division by zero when the mean step is 0.
const SMALLEST_DIVISOR: f64 = 1e-3;
/// The ladder from the start position decides nothing, so it gets only a part of the pairs.
const FROM_START_DIVISOR: u64 = 4;
const HABIT_STREAMS: u64 = 300;

pub const FIGURES: Figures = Figures {
    applies_to: |task| matches!(task, Task::Tune(TuneTask::Levels(_))),
    blank: || {
        json!(Levels {
            steps: vec![LadderStep::default()],
            ladder: Ladder::blank(),
            from_start: Ladder::blank(),
            costs: vec![Cost::default()],
            habits: vec![Habits::default()],
            ..Levels::default()
        })
    },
};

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
}

pub fn design(task: &LevelsTask, equipment: &Equipment, output: &mut Output) -> Result<Levels> {
    let corners = task.space.corners()?;
    let players = task.ends.iter().chain(&corners);
    let arena = equipment
        .plan_arena(&task.setup, players, MANY_GAMES)?
        .taking_turns();
    let folder = output.open_for_play(&arena)?;
    StageRunner::run(&arena.start()?, folder, |runner| {
        runner.progress().begin("games", 0, 0);
        runner.progress().expect(designer::usual_games(task));
        let design = Designer { task, runner }.design()?;
        confirm(runner, &task.setup, design)
    })
}

fn confirm(runner: &mut StageRunner, setup: &Setup, design: Design) -> Result<Levels> {
    let Design { players, pairs } = design;
    runner.progress().status("confirming");
    let streams = FRESH_STREAMS..FRESH_STREAMS + pairs;
    let (ladder, ratings) = ladder::round_robin(runner, setup, &players, streams)?;
    let from_start = play_from_start(runner, setup, &players, pairs)?;
    let costs = cost::measure(runner, setup, &players)?;
    let mut habits = Vec::new();
    for level in &players {
        let streams = FRESH_STREAMS..FRESH_STREAMS + pairs.min(HABIT_STREAMS);
        let [as_north, _] = habits::measure(runner, setup, [level; 2], Seating::North, streams)?;
        habits.push(as_north);
    }

    let order: Vec<usize> = (0..players.len()).collect();
    let steps = ladder::steps(&ratings, &players, &order);
    let mean_step = steps.iter().map(step_size).sum::<f64>() / steps.len() as f64;
    let worst_deviation = worst_deviation(&steps, mean_step);
    let is_even = worst_deviation <= EVENNESS && mean_step.abs() >= SMALLEST_MEAN_STEP;
    let all_measured = steps.iter().all(|step| step.elo_is == EloKind::Estimate);
    let lacks_evidence = ladder.cross_table.iter().any(|it| it.undecided);
    Ok(Levels {
        success: is_even && all_measured && !lacks_evidence,
        undecided: is_even && lacks_evidence,
        reproducible: runner.reproducible,
        levels: players.iter().map(Player::to_string).collect(),
        players,
        mean_step,
        worst_deviation,
        steps,
        ladder,
        from_start,
        costs,
        habits,
    })
}

fn play_from_start(
    runner: &mut StageRunner,
    setup: &Setup,
    players: &[Player],
    pairs: u64,
) -> Result<Ladder> {
    runner.progress().status("playing from the start position");
    let streams = FRESH_STREAMS..FRESH_STREAMS + pairs.div_ceil(FROM_START_DIVISOR);
    let (ladder, _) = ladder::round_robin(runner, &setup.without_openings(), players, streams)?;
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
