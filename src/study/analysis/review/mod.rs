//! Grading every move against perfect play.

mod marks;
mod mistakes;
mod position_values;
mod reviewer;
mod summary;

use std::path::Path;

use serde_json::json;

pub use self::marks::Marks;
pub use self::mistakes::Mistake;
use self::reviewer::Reviewer;
pub use self::summary::Review;
use crate::error::{Result, require};
use crate::settings::commands::review::{COMMAND, ReviewTask};
use crate::settings::{Destination, FINGERPRINTS, GamesToRead, Reuse, Task};
use crate::solver::Workload;
use crate::store::GradesFile;
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::game_source::GameSource;
use crate::study::output::Output;
use crate::text::is_same_path;

/// Each has some ten rows in the result.
const MAX_PLAYERS: usize = 10_000;

pub const FIGURES: Figures = Figures {
    of: "review",
    applies_to: |task| matches!(task, Task::Review(_)),
    blank: || json!(Review::blank()),
};

pub fn review(task: &ReviewTask, equipment: &Equipment, output: &mut Output) -> Result<Review> {
    if let GamesToRead::Folder(run) = &task.games {
        place_beside(run, &mut output.destination)?;
    }
    let source = GameSource::open(&task.games, equipment.progress())?;
    source.require_at_most(MAX_PLAYERS)?;
    let overview = source.overview()?;
    let fingerprints = vec![overview.fingerprint];
    output.settings.add(&FINGERPRINTS, &fingerprints);
    let max_stones = overview.most_stones.min(task.max_stones.unwrap_or(u8::MAX));
    equipment
        .require_solvable(max_stones)
        .map_err(|error| error.at("without a lower --max-stones"))?;

    let dialect = output.destination.dialect;
    let folder = output.open()?;
    let solver = equipment.solver(source.rules(), max_stones, Workload::ManyGames)?;
    let reviewer = Reviewer {
        source: &source,
        max_stones,
        solver: &solver,
    };
    let mut grades = GradesFile::create(folder, dialect)?;
    reviewer.review(&equipment.arena(0, None)?, &mut grades)
}

/// By default, the review of a run goes into the run's folder.
fn place_beside(run: &Path, destination: &mut Destination) -> Result<()> {
    if let Some(out) = &destination.out {
        require!(
            !is_same_path(out, run),
            "--out is the run itself; choose another folder, or leave it out"
        );
        return Ok(());
    }
    destination.out = Some(run.join(COMMAND.name));
    // A run has one review, and the solved values are kept elsewhere, so nothing is lost.
    destination.reuse = Reuse {
        force: true,
        ..Reuse::default()
    };
    Ok(())
}
