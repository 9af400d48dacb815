//! A grid over player keys, on the same streams in every cell.

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::error::{Result, require};
use crate::game::{BySeat, Seat};
use crate::player::Player;
use crate::settings::commands::sweep::SweepTask;
use crate::settings::{Seating, Task};
use crate::stats::{Contest, Estimate, GameCounts, MoveRates};
use crate::store::{Journal, StoredResult};
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::merge::shard_of;
use crate::study::output::Output;
use crate::study::stages::{Stage, StageRunner};
use crate::text::grouped;

pub const FIGURES: Figures = Figures {
    of: "sweep",
    applies_to: |task| matches!(task, Task::Sweep(_)),
    blank: || {
        json!(Grid {
            cells: vec![Cell::default()],
            ..Grid::default()
        })
    },
};

#[derive(Default, Serialize)]
pub struct Grid {
    pub keys: Vec<String>,
    pub opponent: Option<String>,
    pub reproducible: bool,
    pub games: u64,
    pub cells: Vec<Cell>,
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
}

pub fn play(task: &SweepTask, equipment: &Equipment, output: &mut Output) -> Result<Grid> {
    let players = task.cells.iter().chain(&task.opponent);
    let arena = equipment.plan_arena(&task.setup, players, task.total_games())?;
    if let Some(cell) = task.cells.iter().find(|cell| cell.is_noiseless()) {
        let opponent = task.opponent.as_ref().unwrap_or(cell);
        equipment.warn_if_noiseless(&task.setup, &[cell, opponent]);
    }

    let folder = output.open()?;
    equipment.progress().notice(&format!(
        "{} cells of {} games lie ahead, {} games in all",
        grouped(task.part.end - task.part.start),
        grouped(task.games),
        grouped(task.total_games())
    ));
    StageRunner::run(&arena.start()?, folder, |runner| task.play_cells(runner))
}

/// Joins the tallies of `parts`.
pub fn rebuild(
    task: &SweepTask,
    parts: &[StoredResult],
    equipment: &Equipment,
    output: &mut Output,
) -> Result<Grid> {
    let folder = output.open()?;
    StageRunner::run(&equipment.arena(0, None)?, folder, |runner| {
        for part in parts {
            runner.journal.import(&part.path)?;
            for cell in shard_of(part).part_of(task.cells.len() as u64, "cells")? {
                require!(
                    task.is_played(&mut runner.journal, cell)?,
                    "{} is unfinished at cell {}; finish it with --resume",
                    part.path.display(),
                    cell + 1
                );
            }
        }
        task.play_cells(runner)
    })
}

impl SweepTask {
    /// The streams in each cell.
    fn streams(&self) -> u64 {
        if self.opponent.is_some() {
            self.games / 2
        } else {
            self.games
        }
    }

    fn play_cells(&self, runner: &mut StageRunner) -> Result<Grid> {
        runner.arena.progress.begin("games", 0, self.total_games());
        runner.next_stage = self.part.start + 1;
        let mut cells = Vec::new();
        for index in self.part.clone() {
            let player = &self.cells[index as usize];
            runner.arena.progress.status(&player.to_string());
            let contest = self
                .play_cell(runner, player)
                .map_err(|error| error.at(format!("cell {}", index + 1)))?;
            let parameters = player.parameters();
            cells.push(Cell {
                cell: index + 1,
                player: player.to_string(),
                values: self
                    .keys
                    .iter()
                    .map(|key| (key.clone(), parameters[key].clone()))
                    .collect(),
                games: contest.games(),
                score: contest.score.rate(),
                south_score: contest.seats[Seat::South].score(),
                north_score: contest.seats[Seat::North].score(),
                rates: contest.rates()[0],
                mean_length: contest.mean_length(),
            });
        }
        let opponent = self.opponent.as_ref().map(Player::to_string);
        Ok(Grid {
            keys: self.keys.clone(),
            opponent,
            reproducible: runner.reproducible,
            games: self.total_games(),
            cells,
        })
    }

    /// Whether the journal has all games of the cell with this index.
    fn is_played(&self, journal: &mut Journal, index: u64) -> Result<bool> {
        let (player, streams) = (&self.cells[index as usize], 0..self.streams());
        let name = match &self.opponent {
            Some(opponent) => {
                Stage::contest(&[player, opponent], Seating::Both, streams).name(index + 1)
            }
            None => Stage::self_play(&player, streams).name(index + 1),
        };
        Ok(journal.recall::<Contest>(&name)?.0 == self.streams())
    }

    fn play_cell(&self, runner: &mut StageRunner, player: &Player) -> Result<Contest> {
        if let Some(opponent) = &self.opponent {
            return runner.contest(
                &self.setup,
                [player, opponent],
                Seating::Both,
                0..self.streams(),
            );
        }
        let stage = Stage::self_play(&player, 0..self.streams());
        let contest = runner.stage(&stage, |worker, streams, contest: &mut Contest| {
            for record in worker.play_group(&self.setup, BySeat([player; 2]), streams)? {
                contest.add_self_play(&GameCounts::of(record));
            }
            Ok(())
        })?;
        runner.note(&contest, [player; 2]);
        Ok(contest)
    }
}
