//! A hint for each position of a file.

pub mod page;

use serde::Serialize;

use super::settings::HintFileCommand;
use crate::arena::{Arena, Worker};
use crate::commands::analysis::Analysis;
use crate::commands::exact_values::{PositionValues, Wanted};
use crate::commands::move_advice::{self, Hint, HintRequest};
use crate::error::{Result, require};
use crate::game::Game;
use crate::import::{Content, GameFile, MAX_FILES_MIB, SkippedRows};
use crate::job::{PendingResult, Runtime};
use crate::player::Question;
use crate::stats::game_hash;
use crate::text::grouped;

const MAX_POSITIONS: u64 = 20_000;

#[derive(Serialize)]
pub struct Hints {
    pub player: String,
    pub positions: u64,
    /// The share of them that have a hint.
    pub coverage: f64,
    /// Only a program on a device is known to make it false.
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

pub fn advise(
    command: &HintFileCommand,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<Hints> {
    let file = open(command, runtime)?;
    let mut rows = Vec::new();
    let mut fingerprint = xxhash_rust::xxh3::Xxh3::new();
    file.visit(|named| {
        fingerprint.update(&game_hash(&named.game).to_le_bytes());
        rows.push((named.number, named.game));
        Ok(())
    })?;
    pending.add_fingerprint(fingerprint.digest());
    let positions = rows.len() as u64;
    let stones_in = |game: &Game| game.position().rows().stones();
    rows.retain(|(_, game)| {
        command
            .max_stones
            .is_none_or(|most| stones_in(game) <= most)
    });

    let rules = command.setup.rules;
    let hints = if command.player.is_perfect() {
        let stones = rows
            .iter()
            .map(|(_, game)| stones_in(game))
            .max()
            .unwrap_or(0);
        let analysis = Analysis::open(rules, stones, &[], runtime, pending)?;
        let mut wanted = Wanted::new(&analysis.solver, rules);
        for (_, game) in &rows {
            wanted.every_pit(game.position());
        }
        let values = PositionValues::solve(&analysis.arena, wanted)?;
        ask_all(command, &rows, Some(&values), &analysis.arena)?
    } else {
        let plan = runtime.plan_arena(&command.setup, [&command.player], positions)?;
        pending.open_for_play(&plan)?;
        ask_all(command, &rows, None, &plan.start()?)?
    };
    Ok(Hints {
        player: command.player.to_string(),
        positions,
        coverage: hints.len() as f64 / positions as f64,
        reproducible: command.player.is_timed().then_some(false),
        skipped_rows: (file.skipped.count > 0).then_some(file.skipped),
        hints,
    })
}

fn open(command: &HintFileCommand, runtime: &Runtime) -> Result<GameFile> {
    let path = &command.file.path;
    let progress = runtime.progress();
    let file = GameFile::open(
        path,
        MAX_FILES_MIB,
        &command.reading,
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
    command: &HintFileCommand,
    rows: &[(u64, Game)],
    values: Option<&PositionValues>,
    arena: &Arena,
) -> Result<Vec<NumberedHint>> {
    let ask = |worker: &mut Worker, index: u64| {
        let (row, game) = &rows[index as usize];
        let request = HintRequest {
            question: Question::next_in(game, *row, command.setup.next_draws(game)),
            rules: command.setup.rules,
            player: command.player.clone(),
        };
        let solved = values.and_then(|it| Some((it, it.pit_margins(game.position())?)));
        let hint = match solved {
            Some((values, margins)) => move_advice::from_margins(&request, margins, values),
            None => move_advice::from_player(&request, &mut worker.chooser),
        };
        let hint = hint.map_err(|error| error.at(format!("position {row}")))?;
        Ok(NumberedHint { row: *row, hint })
    };
    let mut hints = Vec::new();
    arena.for_each("moves", rows.len() as u64, ask, |hint| hints.push(hint))?;
    Ok(hints)
}
