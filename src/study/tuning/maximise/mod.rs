//! Finding the strongest values of many keys at once.

mod climb;
mod trial;

use serde::Serialize;
use serde_json::{Map, Value, json};

use self::climb::{Climb, player_at};
use self::trial::{Match, OPPONENTS, OtherOpponent};
use super::cost::{self, Cost};
use super::habits;
use super::target::MANY_GAMES;
use crate::error::Result;
use crate::player::Player;
use crate::settings::commands::maximise::MaximiseTask;
use crate::settings::commands::tune::TuneTask;
use crate::settings::{Seating, Task};
use crate::stats::elo::{Elo, EloKind};
use crate::stats::habits::Habits;
use crate::stats::{Estimate, Evidence};
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::output::Output;
use crate::study::stages::StageRunner;
use crate::study::status::Status;

const PATH_POINTS: usize = 50;

pub const FIGURES: Figures = Figures {
    of: "tune --maximise",
    applies_to: |task| matches!(task, Task::Tune(TuneTask::Maximise(_))),
    blank: || {
        json!(Maximised {
            keys: vec![TunedKey::default()],
            opponents: vec![OtherOpponent::default()],
            habits: vec![Habits::default()],
            costs: vec![Cost::default()],
            ..Maximised::default()
        })
    },
};

#[derive(Default, Serialize)]
#[serde(tag = "kind", rename = "maximise")]
pub struct Maximised {
    /// Whether the confirmation shows a gain.
    pub success: bool,
    pub undecided: bool,
    pub player: String,
    /// That one player, for export.
    #[serde(skip)]
    pub players: Vec<Player>,
    /// Over the player as it was, in the confirmation alone, as are the next four.
    pub elo: Elo,
    pub elo_is: EloKind,
    pub score: Estimate,
    pub games: u64,
    pub evidence: Evidence,
    pub search_games: u64,
    pub reproducible: bool,
    /// Against the player as it was, with no opening.
    pub score_from_start: Estimate,
    pub opponents: Vec<OtherOpponent>,
    pub keys: Vec<TunedKey>,
    /// Each entry has the games so far, and each key's value.
    pub path: Vec<PathPoint>,
    pub habits: Vec<Habits>,
    pub costs: Vec<Cost>,
}

#[derive(Default, Serialize)]
pub struct TunedKey {
    pub key: String,
    pub start: Value,
    pub value: Value,
    /// Whether the value is near an end of a range, beyond which there may be more to gain.
    pub at_end: bool,
    /// What is lost when it alone goes back to its start.
    pub elo: Elo,
    pub elo_is: EloKind,
}

#[derive(Serialize)]
pub struct PathPoint {
    pub games: u64,
    pub values: Map<String, Value>,
}

impl Maximised {
    pub fn status(&self) -> Status {
        if self.undecided {
            return Status::Undecided;
        }
        Status::passed_if(self.success)
    }
}

/// The pairs of each kind of match.
struct Shares {
    search: u64,
    confirmation: u64,
    each_key: u64,
    /// Against another opponent, from the start position, or for the habits.
    each_check: u64,
}

impl Shares {
    /// Whatever the others do not need goes to the search.
    fn of(task: &MaximiseTask) -> Self {
        let pairs = task.games / 2;
        let keys = task.knobs.len() as u64;
        let checks = 2 * OPPONENTS + 2;
        let confirmation = (pairs * 15 / 100).min(20_000);
        let each_key = (pairs * 10 / 100 / keys).min(4000);
        let each_check = (pairs * 5 / 100 / checks).min(500);
        Self {
            search: pairs - confirmation - keys * each_key - checks * each_check,
            confirmation,
            each_key,
            each_check,
        }
    }
}

pub fn maximise(
    task: &MaximiseTask,
    equipment: &Equipment,
    output: &mut Output,
) -> Result<Maximised> {
    let arena = equipment.plan_arena(&task.setup, [&task.player], MANY_GAMES)?;
    equipment.warn_if_noiseless(&task.setup, &[&task.player]);
    let folder = output.open_for_play(&arena)?;
    StageRunner::run(&arena.start()?, folder, |runner| {
        let shares = Shares::of(task);
        let climb = Climb::run(task, runner, shares.search)?;
        confirm(task, runner, &climb, &shares)
    })
}

fn confirm(
    task: &MaximiseTask,
    runner: &mut StageRunner,
    climb: &Climb,
    shares: &Shares,
) -> Result<Maximised> {
    let setup = &task.setup;
    let places = climb.spsa.answer();
    let found = player_at(task, &places)?;
    let both = [&found, &task.player];
    runner.progress().status("confirming");
    let confirmation = Match::play(runner, setup, both, shares.confirmation)?;
    let from_start = Match::play(runner, &setup.without_openings(), both, shares.each_check)?;
    let versions = [&task.player, &found];
    let opponents = trial::other_opponents(runner, setup, versions, shares.each_check)?;
    let keys = keys(task, runner, &places, shares.each_key)?;
    let streams = trial::fresh_streams(shares.each_check);
    let habits = habits::measure(runner, setup, both, Seating::Both, streams)?;

    let undecided = confirmation.evidence.shortfall.is_some();
    let players = vec![found];
    Ok(Maximised {
        success: confirmation.elo.range().low > 0.0 && !undecided,
        undecided,
        player: players[0].to_string(),
        elo: confirmation.elo,
        elo_is: confirmation.elo.kind(),
        score: confirmation.score,
        games: 2 * shares.confirmation,
        evidence: confirmation.evidence,
        search_games: climb.games_after(climb.spsa.path.len() - 1),
        score_from_start: from_start.score,
        opponents,
        keys,
        path: path(task, climb),
        habits: habits.into(),
        costs: cost::measure(runner, setup, &[players[0].named("tuned")])?,
        reproducible: runner.reproducible,
        players,
    })
}

fn keys(
    task: &MaximiseTask,
    runner: &mut StageRunner,
    places: &[f64],
    pairs: u64,
) -> Result<Vec<TunedKey>> {
    let found = player_at(task, places)?;
    let mut keys = Vec::new();
    for (knob, &place) in task.knobs.iter().zip(places) {
        let key = &knob.key;
        runner.progress().status(&format!("the worth of {key}"));
        let without = found.with(key, &knob.own_value)?;
        let mut elo = Elo::default();
        if without.kind != found.kind {
            elo = Match::play(runner, &task.setup, [&found, &without], pairs)?.elo;
        }
        keys.push(TunedKey {
            key: key.clone(),
            start: as_json(&knob.own_value),
            value: as_json(&knob.value_at(place)),
            at_end: knob.is_at_end(place),
            elo,
            elo_is: elo.kind(),
        });
    }
    Ok(keys)
}

fn path(task: &MaximiseTask, climb: &Climb) -> Vec<PathPoint> {
    let rounds = climb.spsa.path.len() - 1;
    let point = |index: usize| {
        let round = rounds * index / PATH_POINTS;
        let places = task.knobs.iter().zip(&climb.spsa.path[round]);
        let values =
            places.map(|(knob, &place)| (knob.key.clone(), as_json(&knob.value_at(place))));
        PathPoint {
            games: climb.games_after(round),
            values: values.collect(),
        }
    };
    (0..=PATH_POINTS).map(point).collect()
}

/// A number or a switch as such, and anything else as text.
fn as_json(value: &str) -> Value {
    serde_json::from_str(value).unwrap_or_else(|_| value.into())
}
