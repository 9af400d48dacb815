//! Grading every move against perfect play.

mod answers;
mod examples;
mod kinds;
mod marks;
mod mistakes;
mod reviewer;
mod summary;

use std::path::Path;

use serde_json::json;

pub use self::examples::Mistake;
pub use self::kinds::{AskedMarks, KindMarks};
pub use self::marks::{Marks, Phase};
use self::reviewer::Reviewer;
pub use self::summary::{Difference, Review, SHOWN_PLAYERS, most_active};
use super::workplace::Workplace;
use crate::error::Result;
use crate::settings::commands::review::{COMMAND, ReviewTask};
use crate::settings::file_names::GRADES;
use crate::settings::{Destination, GamesToRead, Task};
use crate::store::GradesFile;
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::output::Output;
use crate::study::source_of_result::read_games;

/// Each has some ten rows in the result.
const MAX_PLAYERS: usize = 10_000;

pub const FIGURES: Figures = Figures {
    applies_to: |task| matches!(task, Task::Review(_)),
    blank: || json!(Review::blank()),
};

pub fn review(task: &ReviewTask, equipment: &Equipment, output: &mut Output) -> Result<Review> {
    if let GamesToRead::Folder(run) = &task.games {
        place_beside(run, &mut output.destination);
    }
    let (source, most_stones) = read_games(&task.games, equipment, output)?;
    source.require_at_most(MAX_PLAYERS)?;
    let max_stones = most_stones.min(task.max_stones.unwrap_or(u8::MAX));

    let dialect = output.destination.dialect;
    let asked = Vec::from_iter(&task.asked);
    let workplace = Workplace::open(source.rules(), max_stones, &asked, equipment, output)?;
    let reviewer = Reviewer {
        source: &source,
        max_stones,
        asked: &task.asked,
        solver: &workplace.solver,
        arena: &workplace.arena,
    };
    let review = reviewer.review(&mut GradesFile::create(
        workplace.folder,
        dialect,
        asked.len(),
    )?)?;
    dialect.warn_if_too_long(GRADES, review.overall.moves, equipment.progress());
    Ok(review)
}

/// By default, the review of a run goes into the run's folder.
fn place_beside(run: &Path, destination: &mut Destination) {
    if destination.out.is_some() {
        return;
    }
    destination.out = Some(run.join(COMMAND.name));
    destination.reuse.is_annex = true;
}
