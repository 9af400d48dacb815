//! A hint for each position of a file.

use serde::Serialize;

use super::hint::{self, Hint};
use super::values::{PositionValues, Wanted};
use super::workplace::Workplace;
use crate::arena::{Arena, Worker};
use crate::error::{Result, require};
use crate::game::Game;
use crate::import::{Content, GameFile, MAX_FILES_MIB, SkippedRows};
use crate::player::Question;
use crate::settings::commands::hint::{HintFileTask, HintTask};
use crate::stats::game_hash;
use crate::study::equipment::Equipment;
use crate::study::output::Output;
use crate::text::grouped;

const MAX_POSITIONS: u64 = 20_000;

#[derive(Serialize)]
pub struct Hints {
    pub player: String,
    pub positions: u64,
    /// The share of them that have a hint.
    pub coverage: f64,
    /// Only a time budget is known to make it false.
    pub reproducible: Option<bool>,
    pub skipped_rows: Option<SkippedRows>,
    pub hints: Vec<NumberedHint>,
}

#[derive(Serialize)]
pub struct NumberedHint {
    /// Of its row among the file's positions, counted from 1.
    pub row: u64,
    #[serde(flatten)]
    pub hint: Hint,
}

pub fn advise(task: &HintFileTask, equipment: &Equipment, output: &mut Output) -> Result<Hints> {
    let file = open(task, equipment)?;
    let mut rows = Vec::new();
    let mut fingerprint = xxhash_rust::xxh3::Xxh3::new();
    file.visit(|named| {
        fingerprint.update(&game_hash(&named.game).to_le_bytes());
        rows.push((named.number, named.game));
        Ok(())
    })?;
    output.add_fingerprint(fingerprint.digest());
    let positions = rows.len() as u64;
    let stones_in = |game: &Game| game.position().rows().stones();
    rows.retain(|(_, game)| task.max_stones.is_none_or(|most| stones_in(game) <= most));

    let rules = task.setup.rules;
    let hints = if task.player.is_perfect() {
        let stones = rows
            .iter()
            .map(|(_, game)| stones_in(game))
            .max()
            .unwrap_or(0);
        let workplace = Workplace::open(rules, stones, &[], equipment, output)?;
        let mut wanted = Wanted::new(&workplace.solver, rules);
        for (_, game) in &rows {
            wanted.every_pit(game.position());
        }
        let values = PositionValues::solve(&workplace.arena, wanted)?;
        ask_all(task, &rows, Some(&values), &workplace.arena)?
    } else {
        let plan = equipment.plan_arena(&task.setup, [&task.player], positions)?;
        output.open_for_play(&plan)?;
        ask_all(task, &rows, None, &plan.start()?)?
    };
    Ok(Hints {
        player: task.player.to_string(),
        positions,
        coverage: hints.len() as f64 / positions as f64,
        reproducible: task.player.is_timed().then_some(false),
        skipped_rows: (file.skipped.count > 0).then_some(file.skipped),
        hints,
    })
}

fn open(task: &HintFileTask, equipment: &Equipment) -> Result<GameFile> {
    let path = &task.file.path;
    let progress = equipment.progress();
    let file = GameFile::open(
        path,
        MAX_FILES_MIB,
        &task.reading,
        Content::Openings,
        progress,
    )?;
    let name = path.display();
    require!(
        file.rows > 0,
        "{name} holds no positions; write one position or move list a line"
    );
    require!(
        file.rows <= MAX_POSITIONS,
        "{name} holds {} positions, and the limit is {}; split it",
        grouped(file.rows),
        grouped(MAX_POSITIONS)
    );
    Ok(file)
}

fn ask_all(
    task: &HintFileTask,
    rows: &[(u64, Game)],
    values: Option<&PositionValues>,
    arena: &Arena,
) -> Result<Vec<NumberedHint>> {
    let ask = |worker: &mut Worker, index: u64| {
        let (row, game) = &rows[index as usize];
        let hint_task = HintTask {
            question: Question::next_in(game, *row, task.setup.next_draws(game)),
            rules: task.setup.rules,
            player: task.player.clone(),
            value_only: false,
        };
        let solved = values.and_then(|it| Some((it, it.pit_margins(game.position())?)));
        let hint = match solved {
            Some((values, margins)) => hint::from_margins(&hint_task, margins, values),
            None => hint::from_player(&hint_task, &mut worker.chooser),
        };
        let hint = hint.map_err(|error| error.at(format!("position {row}")))?;
        Ok(NumberedHint { row: *row, hint })
    };
    let mut hints = Vec::new();
    arena.for_each("moves", rows.len() as u64, ask, |hint| hints.push(hint))?;
    Ok(hints)
}
