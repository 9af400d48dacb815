//! Finding the strongest values of many keys at once.

mod climb;
mod idle_keys;
mod knob;
pub mod page;
pub mod settings;
mod shares;
mod trial;

use serde::Serialize;
use serde_json::{Map, Value, json};

use self::climb::Climb;
use self::idle_keys::refuse_idle_keys;
use self::settings::MaximiseCommand;
use self::shares::Shares;
use self::trial::{Match, OtherOpponent};
use crate::arena::{OpeningCensus, Setup};
use crate::commands::browser_cost::{self, Cost};
use crate::commands::habits;
use crate::commands::tune::audits::TunedAudit;
use crate::error::Result;
use crate::job::{Journal, MANY_GAMES, PendingResult, Runtime, Status, probing};
use crate::player::Player;
use crate::settings::{Seating, USUAL_MATCH_PLIES};
use crate::stats::elo::{Elo, EloKind};
use crate::stats::habits::Habits;
use crate::stats::{Estimate, Evidence};

/// The name under which the result's config defines the player.
pub const TUNED: &str = "tuned";
const PATH_POINTS: usize = 50;

pub fn figures() -> Value {
    json!(Maximised {
        known_openings: Some(KnownOpenings::default()),
        keys: vec![TunedKey::default()],
        opponents: vec![OtherOpponent::default()],
        habits: vec![Habits::default()],
        costs: vec![Cost::default()],
        audits: vec![TunedAudit::blank()],
        ..Maximised::default()
    })
}

#[derive(Default, Serialize)]
#[serde(tag = "kind", rename = "maximise")]
pub struct Maximised {
    /// Whether the confirmation shows a gain.
    pub success: bool,
    pub undecided: bool,
    /// A spec that can be pasted.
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
    /// Set if the openings are so few that the confirmation has those of the search.
    pub known_openings: Option<KnownOpenings>,
    pub reproducible: bool,
    /// Against the player as it was, with no opening.
    pub score_from_start: Estimate,
    pub opponents: Vec<OtherOpponent>,
    pub keys: Vec<TunedKey>,
    /// Each entry has the games so far, and each key's value.
    pub path: Vec<PathPoint>,
    pub habits: Vec<Habits>,
    pub audits: Vec<TunedAudit>,
    pub costs: Vec<Cost>,
}

#[derive(Default, Serialize)]
pub struct KnownOpenings {
    pub count: u64,
    /// Whether the players lack noise, so that the games too are those of the search.
    pub same_games: bool,
    /// Over the player as it was after the usual random plies, in as many games.
    pub elo_elsewhere: Elo,
}

#[derive(Default, Serialize)]
pub struct TunedKey {
    pub key: String,
    /// Null if the player leaves it unset.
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

pub fn maximise(
    command: &MaximiseCommand,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<Maximised> {
    let arena = runtime.plan_arena(&command.setup, [&command.player], MANY_GAMES)?;
    runtime.warn_if_noiseless(&command.setup, &[&command.player]);
    if command.player.is_external() {
        refuse_idle_keys(command, runtime)?;
    }
    let folder = pending.open_for_play(&arena)?;
    let arena = arena.start()?;
    let at_end = |place| command.player_at(&vec![place; command.knobs.len()]);
    let extremes = [&command.player, &at_end(0.0)?, &at_end(1.0)?];
    probing::for_all_variants(
        &extremes,
        command.setup.rules,
        &arena,
        &runtime.observations,
    )?;
    Journal::run(&arena, folder, |journal| {
        let few_openings = few_openings(&command.setup);
        let shares = Shares::of(command, 1 + u64::from(few_openings.is_some()));
        let climb = Climb::run(command, journal, shares.search)?;
        confirm(command, journal, &climb, &shares, few_openings)
    })
}

fn usual_setup(setup: &Setup) -> Setup {
    Setup {
        opening_plies: USUAL_MATCH_PLIES,
        ..setup.without_openings()
    }
}

/// Their number, if values might suit these openings and no others.
fn few_openings(setup: &Setup) -> Option<u64> {
    let is_usual = setup.openings.is_empty() && setup.opening_plies >= USUAL_MATCH_PLIES;
    OpeningCensus::few_openings(setup).filter(|_| !is_usual)
}

fn confirm(
    command: &MaximiseCommand,
    journal: &mut Journal,
    climb: &Climb,
    shares: &Shares,
    few_openings: Option<u64>,
) -> Result<Maximised> {
    let setup = &command.setup;
    let places = climb.spsa.answer();
    let found = command.player_at(&places)?;
    let both = [&found, &command.player];
    journal.progress().status("confirming");
    let confirmation = Match::play(journal, setup, both, shares.each_confirmation)?;
    let mut known_openings = None;
    if let Some(count) = few_openings {
        let elsewhere = Match::play(journal, &usual_setup(setup), both, shares.each_confirmation)?;
        known_openings = Some(KnownOpenings {
            count,
            same_games: !confirmation.has_noise,
            elo_elsewhere: elsewhere.elo,
        });
    }
    let from_start = Match::play(journal, &setup.without_openings(), both, shares.each_check)?;
    let versions = [&command.player, &found];
    let opponents = trial::other_opponents(journal, setup, versions, shares.each_check)?;
    let keys = keys(command, journal, &places, shares.each_key)?;
    let streams = trial::fresh_streams(shares.each_check);
    let habits = habits::measure(journal, setup, both, Seating::Both, streams)?;

    let has_same_games = known_openings.as_ref().is_some_and(|it| it.same_games);
    let undecided = confirmation.evidence.shortfall.is_some() || has_same_games;
    let costs = browser_cost::measure(journal, setup, &[found.named(TUNED)])?;
    let games = 2 * shares.each_confirmation;
    let audits =
        TunedAudit::before_and_after(journal, setup, versions, (command.rote_limits, games))?;
    let players = vec![found];
    Ok(Maximised {
        success: confirmation.elo.range().low > 0.0 && !undecided,
        undecided,
        player: spec(command, &players[0]),
        elo: confirmation.elo,
        elo_is: confirmation.elo.kind(),
        score: confirmation.score,
        games,
        evidence: confirmation.evidence,
        search_games: climb.games_after(climb.spsa.path.len() - 1),
        known_openings,
        score_from_start: from_start.score,
        opponents,
        keys,
        path: path(command, climb),
        habits: habits.into(),
        audits,
        costs,
        reproducible: journal.reproducible,
        players,
    })
}

fn spec(command: &MaximiseCommand, found: &Player) -> String {
    // A bare `js:` or `cmd:` spec has no room for keys.
    if command.player.is_external() && command.player.definition().is_none() {
        return TUNED.into();
    }
    found.to_string()
}

fn keys(
    command: &MaximiseCommand,
    journal: &mut Journal,
    places: &[f64],
    pairs: u64,
) -> Result<Vec<TunedKey>> {
    let found = command.player_at(places)?;
    let mut keys = Vec::new();
    for (knob, &place) in command.knobs.iter().zip(places) {
        let key = &knob.key;
        journal.progress().status(&format!("the worth of {key}"));
        let without = command.player_without(knob, places)?;
        let mut elo = Elo::default();
        if without.kind != found.kind {
            elo = Match::play(journal, &command.setup, [&found, &without], pairs)?.elo;
        }
        keys.push(TunedKey {
            key: key.clone(),
            start: knob.own_value.as_deref().map_or(Value::Null, as_json),
            value: as_json(&knob.value_at(place)),
            at_end: knob.is_at_end(place),
            elo,
            elo_is: elo.kind(),
        });
    }
    Ok(keys)
}

fn path(command: &MaximiseCommand, climb: &Climb) -> Vec<PathPoint> {
    let rounds = climb.spsa.path.len() - 1;
    let point = |index: usize| {
        let round = rounds * index / PATH_POINTS;
        let places = command.knobs.iter().zip(&climb.spsa.path[round]);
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
