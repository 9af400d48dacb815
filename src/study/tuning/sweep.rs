//! A grid over player keys, on the same streams in every cell.

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::error::{Result, require};
use crate::player::Player;
use crate::settings::commands::sweep::SweepTask;
use crate::settings::{Seating, Task};
use crate::stats::{Contest, Estimate, Evidence, MoveRates, OpeningCensus, Shortfall, has_noise};
use crate::store::{Journal, StageName, StoredResult, long_list};
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::merge::shard_of;
use crate::study::output::Output;
use crate::study::stages::{Stage, StageRunner};
use crate::text::grouped;

pub const FIGURES: Figures = Figures {
    applies_to: |task| matches!(task, Task::Sweep(sweep) if sweep.opponent.is_some()),
    blank: blank_grid,
};

/// A player's score against itself is always one half, so expecting that would check nothing.
pub const SELF_PLAY_FIGURES: Figures = Figures {
    applies_to: |task| matches!(task, Task::Sweep(sweep) if sweep.opponent.is_none()),
    blank: || {
        let mut grid = blank_grid();
        grid["cells"][0]["score"] = Value::Null;
        grid
    },
};

fn blank_grid() -> Value {
    let mut grid = json!(Grid::default());
    grid["cells"] = json!([Cell::default()]);
    grid
}

#[derive(Default, Serialize)]
pub struct Grid {
    pub keys: Vec<String>,
    pub opponent: Option<String>,
    pub reproducible: bool,
    pub games: u64,
    #[serde(serialize_with = "long_list::empty_list")]
    pub cells: Vec<Cell>,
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
    /// The independent pairs or games that the games amount to.
    pub samples: u64,
    pub undecided: bool,
    #[serde(skip)]
    pub evidence: Evidence,
}

impl Cell {
    fn new(task: &SweepTask, index: u64, contest: &Contest, census: &OpeningCensus) -> Self {
        let player = &task.cells[index as usize];
        let parameters = player.parameters();
        let mut values = Map::with_capacity(task.keys.len());
        for key in &task.keys {
            values.insert(key.clone(), parameters[key].clone());
        }
        let opponent = task.opponent.as_ref().unwrap_or(player);
        let has_noise = has_noise([player, opponent], contest);
        let evidence = census.evidence(contest.score.units, has_noise);
        let score = match task.opponent {
            Some(_) => contest.score.discounted(evidence.worth).score(),
            // Against itself it is one half, with no doubt.
            None => contest.score.rate(),
        };
        let seats = contest.by_seat(evidence.worth);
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
            samples: evidence.samples,
            undecided: evidence.shortfall.is_some(),
            evidence,
        }
    }
}

pub fn play(task: &SweepTask, equipment: &Equipment, output: &mut Output) -> Result<Grid> {
    let players = task.cells.iter().chain(&task.opponent);
    let arena = equipment.plan_arena(&task.setup, players, task.total_games())?;
    if let Some(cell) = task.cells.iter().find(|cell| cell.is_noiseless()) {
        let opponent = task.opponent.as_ref().unwrap_or(cell);
        equipment.warn_if_noiseless(&task.setup, &[cell, opponent]);
    }

    let folder = output.open_for_play(&arena)?;
    equipment.progress().notice(&format!(
        "{} cells of {} games lie ahead, {} games in all",
        grouped(task.part.end - task.part.start),
        grouped(task.games),
        grouped(task.total_games())
    ));
    StageRunner::run(&arena.start()?, folder, |runner| play_cells(task, runner))
}

/// Joins the tallies of `parts`.
pub fn rebuild(
    task: &SweepTask,
    parts: &[StoredResult],
    equipment: &Equipment,
    output: &mut Output,
) -> Result<Grid> {
    let folder = output.open_for_parts(parts, equipment)?;
    StageRunner::run(&equipment.arena(0, None)?, folder, |runner| {
        for part in parts {
            runner.journal.import(&part.path)?;
            require_finished(task, part, &mut runner.journal)?;
        }
        play_cells(task, runner)
    })
}

fn require_finished(task: &SweepTask, part: &StoredResult, journal: &mut Journal) -> Result<()> {
    for index in shard_of(part).part_of(task.cells.len() as u64, "cells")? {
        let (streams_done, _) = journal.recall::<Contest>(&stage_name(task, index))?;
        require!(
            streams_done == streams_per_cell(task),
            "{} is unfinished at cell {}; finish it with --resume",
            part.path.display(),
            index + 1
        );
    }
    Ok(())
}

/// What the journal calls the cell with this index.
fn stage_name(task: &SweepTask, index: u64) -> StageName {
    let player = &task.cells[index as usize];
    let streams = 0..streams_per_cell(task);
    let number = index + 1;
    match &task.opponent {
        Some(opponent) => Stage::contest(&[player, opponent], Seating::Both, streams).name(number),
        None => Stage::self_play(&player, streams).name(number),
    }
}

/// Against an opponent, each stream has a pair of games.
fn streams_per_cell(task: &SweepTask) -> u64 {
    match task.opponent {
        Some(_) => task.games / 2,
        None => task.games,
    }
}

fn play_cells(task: &SweepTask, runner: &mut StageRunner) -> Result<Grid> {
    runner.progress().begin("games", 0, task.total_games());
    // A cell's stage has the cell's number in every shard, so that their journals can be joined.
    runner.next_stage = task.part.start + 1;
    let census = OpeningCensus::take(&task.setup, 0..streams_per_cell(task));
    let mut cells = Vec::new();
    for index in task.part.clone() {
        let player = &task.cells[index as usize];
        let number = index + 1;
        runner.progress().status(&player.to_string());
        let contest =
            play_cell(task, runner, player).map_err(|error| error.at(format!("cell {number}")))?;
        cells.push(Cell::new(task, index, &contest, &census));
    }
    Ok(Grid {
        keys: task.keys.clone(),
        opponent: task.opponent.as_ref().map(Player::to_string),
        reproducible: runner.reproducible,
        games: task.total_games(),
        cells,
    })
}

fn play_cell(task: &SweepTask, runner: &mut StageRunner, player: &Player) -> Result<Contest> {
    let streams = 0..streams_per_cell(task);
    match &task.opponent {
        Some(opponent) => runner.contest(&task.setup, [player, opponent], Seating::Both, streams),
        None => runner.self_play(&task.setup, player, streams),
    }
}
