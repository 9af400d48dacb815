//! Opening the games and the folder of a review.

use std::path::Path;

use serde_json::{Value, json};

use super::reviewer::Reviewer;
use super::settings::{ReviewCommand, SPEC};
use super::summary::Review;
use crate::commands::analysis::Analysis;
use crate::commands::game_source::opening::read_games;
use crate::error::Result;
use crate::job::{PendingResult, Runtime};
use crate::settings::file_names::GRADES;
use crate::settings::{Destination, GamesToRead};
use crate::store::GradesFile;

/// Each has some ten rows in the result.
const MAX_PLAYERS: usize = 10_000;

pub fn figures() -> Value {
    json!(Review::blank())
}

pub fn review(
    command: &ReviewCommand,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<Review> {
    if let GamesToRead::Folder(run) = &command.games {
        place_beside(run, &mut pending.destination);
    }
    let (source, most_stones) = read_games(&command.games, runtime, pending)?;
    source.require_at_most(MAX_PLAYERS)?;
    let max_stones = most_stones.min(command.max_stones.unwrap_or(u8::MAX));

    let dialect = pending.settings.dialect();
    let asked = Vec::from_iter(&command.asked);
    let analysis = Analysis::open(source.rules(), max_stones, &asked, runtime, pending)?;
    let reviewer = Reviewer {
        source: &source,
        max_stones,
        asked: &command.asked,
        solver: &analysis.solver,
        arena: &analysis.arena,
    };
    let review = reviewer.review(&mut GradesFile::create(
        analysis.folder,
        dialect,
        source.rules(),
        asked.len(),
    )?)?;
    dialect.warn_if_too_long(GRADES, review.overall.moves, runtime.progress());
    Ok(review)
}

/// By default, the review of a run goes into the run's folder.
fn place_beside(run: &Path, destination: &mut Destination) {
    if destination.out.is_some() {
        return;
    }
    destination.out = Some(run.join(SPEC.name));
    destination.reuse.is_annex = true;
}
