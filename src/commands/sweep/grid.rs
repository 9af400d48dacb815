//! A grid over player keys, on the same streams in every cell.

use std::collections::HashMap;
use std::rc::Rc;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::settings::{SweepCommand, Variant};
use crate::arena::{OpeningCensus, Setup};
use crate::commands::exact_values::start_margin;
use crate::error::{Result, require};
use crate::game::Seat;
use crate::job::journal::Stage;
use crate::job::{Journal, PendingResult, Runtime};
use crate::player::Player;
use crate::settings::Seating;
use crate::stats::{Contest, Estimate, Evidence, MeanDepths, MoveRates, Shortfall, has_noise};
use crate::store::{StageName, StoredResult, long_list};
use crate::text::{grouped, plain};

/// A player's score against itself is always one half, so expecting that would check nothing.
pub fn self_play_figures() -> Value {
    let mut grid = figures();
    grid["cells"][0]["score"] = Value::Null;
    grid
}

pub fn figures() -> Value {
    let mut grid = json!(Grid::default());
    grid["cells"] = json!([Cell {
        draw_rate: Some(Estimate::default()),
        perfect_margin: Some(0),
        ..Cell::default()
    }]);
    grid
}

#[derive(Default, Serialize)]
pub struct Grid {
    pub keys: Vec<String>,
    pub opponent: Option<String>,
    pub reproducible: bool,
    pub games: u64,
    #[serde(serialize_with = "long_list::empty_list")]
    pub cells: Rc<Vec<Cell>>,
}

impl Grid {
    /// What keeps every cell from showing anything, if something does.
    pub fn shortfall(&self) -> Option<Shortfall> {
        let has_any = self.cells.iter().any(|it| !it.undecided);
        self.cells[0].evidence.shortfall.filter(|_| !has_any)
    }
}

#[derive(Default, Serialize)]
pub struct Cell {
    pub cell: u64,
    pub player: String,
    pub values: Map<String, Value>,
    pub games: u64,
    pub score: Estimate,
    pub south_score: Estimate,
    pub north_score: Estimate,
    #[serde(flatten)]
    pub rates: MoveRates,
    pub mean_length: Estimate,
    #[serde(skip_serializing_if = "MeanDepths::is_empty")]
    pub mean_depths: MeanDepths,
    /// The independent pairs or games that the games amount to.
    pub samples: u64,
    pub undecided: bool,
    /// Only where the rules vary, as is the next.
    pub draw_rate: Option<Estimate>,
    /// South's from the start, if it was solved.
    pub perfect_margin: Option<i32>,
    /// The player, and any rules that vary.
    #[serde(skip)]
    pub label: String,
    #[serde(skip)]
    pub evidence: Evidence,
}

impl Cell {
    fn new(command: &SweepCommand, index: u64, contest: &Contest, census: &OpeningCensus) -> Self {
        let Variant { player, rules } = &command.cells[index as usize];
        let parameters = player.parameters();
        let mut values = Map::with_capacity(command.keys.len());
        let mut label = player.to_string();
        for (key, rule_axis) in command.keys.iter().zip(&command.rule_axes) {
            let of_rules = rule_axis.map(|axis| axis.value(*rules));
            label.extend(
                of_rules
                    .iter()
                    .map(|value| format!(" {key}={}", plain(value))),
            );
            values.insert(
                key.clone(),
                of_rules.unwrap_or_else(|| parameters[key].clone()),
            );
        }
        let opponent = command.opponent.as_ref().unwrap_or(player);
        let has_noise = has_noise([player, opponent], contest);
        let evidence = census.evidence(contest.score.units, has_noise);
        let score = match command.opponent {
            Some(_) => contest.score.discounted(evidence.worth).score(),
            // Against itself it is one half, with no doubt.
            None => contest.score.rate(),
        };
        let seats = contest.by_seat(evidence.worth);
        // In self-play, both seats have the same games.
        let seats_played = if command.opponent.is_some() {
            &Seat::BOTH[..]
        } else {
            &[Seat::South]
        };
        let draws = seats_played
            .iter()
            .map(|&seat| contest.seats[seat].draws())
            .sum();
        let draw_rate = Estimate::share_of(draws, contest.games(), evidence.worth);
        let [players_rates, _] = contest.rates(evidence.worth);
        Self {
            cell: index + 1,
            player: player.to_string(),
            values,
            games: contest.games(),
            score,
            south_score: seats.south.score,
            north_score: seats.north.score,
            rates: players_rates,
            mean_length: contest.mean_length(evidence.worth),
            mean_depths: contest.depths[0].means(),
            samples: evidence.samples,
            undecided: evidence.shortfall.is_some(),
            draw_rate: command.varies_rules().then_some(draw_rate),
            perfect_margin: None,
            label,
            evidence,
        }
    }
}

pub fn play(
    command: &SweepCommand,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<Grid> {
    let varied = || command.cells.iter().map(|cell| &cell.player);
    let players = varied().chain(&command.opponent);
    let arena = runtime.plan_arena(&command.setup, players, command.total_games())?;
    if let Some(cell) = varied().find(|cell| cell.is_noiseless()) {
        let opponent = command.opponent.as_ref().unwrap_or(cell);
        runtime.warn_if_noiseless(&command.setup, &[cell, opponent]);
    }

    let folder = pending.open_for_play(&arena)?;
    runtime.progress().notice(&format!(
        "{} cells of {} games lie ahead, {} games in all",
        grouped(command.part.end - command.part.start),
        grouped(command.games),
        grouped(command.total_games())
    ));
    Journal::run(&arena.start()?, folder, |journal| {
        play_cells(command, journal, runtime)
    })
}

/// Joins the tallies of `parts`.
pub fn rebuild(
    command: &SweepCommand,
    parts: &[StoredResult],
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<Grid> {
    let folder = pending.open_for_parts(parts, runtime)?;
    Journal::run_with_parts(&runtime.arena(0, None)?, folder, parts, |journal| {
        for part in parts {
            require_finished(command, part, journal)?;
        }
        play_cells(command, journal, runtime)
    })
}

fn require_finished(
    command: &SweepCommand,
    part: &StoredResult,
    journal: &mut Journal,
) -> Result<()> {
    for index in part.shard().part_of(command.cells.len() as u64, "cells")? {
        let streams_done = journal.streams_done(&stage_name(command, index))?;
        require!(
            streams_done == streams_per_cell(command),
            "{} is unfinished at cell {}; finish it with --resume",
            part.path.display(),
            index + 1
        );
    }
    Ok(())
}

/// What the journal calls the cell with this index.
fn stage_name(command: &SweepCommand, index: u64) -> StageName {
    let player = &command.cells[index as usize].player;
    let streams = 0..streams_per_cell(command);
    let number = index + 1;
    match &command.opponent {
        Some(opponent) => Stage::contest(&[player, opponent], Seating::Both, streams).name(number),
        None => Stage::self_play(&player, streams).name(number),
    }
}

/// Against an opponent, each stream has a pair of games.
fn streams_per_cell(command: &SweepCommand) -> u64 {
    match command.opponent {
        Some(_) => command.games / 2,
        None => command.games,
    }
}

fn play_cells(command: &SweepCommand, journal: &mut Journal, runtime: &Runtime) -> Result<Grid> {
    let variants = &command.cells[command.part.start as usize..command.part.end as usize];
    let mut setups = HashMap::new();
    let mut margins = HashMap::new();
    for &Variant { rules, .. } in variants {
        setups.entry(rules).or_insert_with(|| Setup {
            rules,
            ..command.setup.clone()
        });
        if command.varies_rules() && !margins.contains_key(&rules) {
            margins.insert(rules, start_margin(rules, command.max_stones, runtime)?);
        }
    }
    // Apart from the setups, since a census borrows its own.
    let take_census = |(&rules, setup)| {
        (
            rules,
            OpeningCensus::take(setup, 0..streams_per_cell(command)),
        )
    };
    let censuses: HashMap<_, _> = setups.iter().map(take_census).collect();

    journal.progress().begin("games", 0, command.total_games());
    // A cell's stage has the cell's number in every shard, so that their journals can be joined.
    journal.next_stage = command.part.start + 1;
    let mut cells = Vec::new();
    for (index, Variant { player, rules }) in command.part.clone().zip(variants) {
        let number = index + 1;
        journal.progress().status(&player.to_string());
        let contest = play_cell(command, journal, &setups[rules], player)
            .map_err(|error| error.at(format!("cell {number}")))?;
        cells.push(Cell {
            perfect_margin: margins.get(rules).copied().flatten(),
            ..Cell::new(command, index, &contest, &censuses[rules])
        });
    }
    Ok(Grid {
        keys: command.keys.clone(),
        opponent: command.opponent.as_ref().map(Player::to_string),
        reproducible: journal.reproducible,
        games: command.total_games(),
        cells: cells.into(),
    })
}

fn play_cell(
    command: &SweepCommand,
    journal: &mut Journal,
    setup: &Setup,
    player: &Player,
) -> Result<Contest> {
    let streams = 0..streams_per_cell(command);
    match &command.opponent {
        Some(opponent) => journal.contest(setup, [player, opponent], Seating::Both, streams),
        None => journal.self_play(setup, player, streams),
    }
}
