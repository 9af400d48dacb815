//! Warning of a run whose files will be large.

use super::settings::RunCommand;
use crate::progress::Progress;
use crate::settings::file_names::GAMES;
use crate::settings::{EventFormat, EventStyle};

/// A game has about this many moves for each stone in a pit at the start.
const MOVES_PER_STONE: u64 = 10;
/// What a row of `games.csv` takes besides its moves.
const ROW_BYTES: u64 = 45;
/// A pit's digit and a separator.
const ROW_BYTES_PER_MOVE: u64 = 2;
const GIGABYTE: f64 = 1e9;

pub fn warn_of_large_files(command: &RunCommand, progress: &dyn Progress) {
    let moves = MOVES_PER_STONE * u64::from(command.setup.rules.stones());
    let warn_if_large = |name: &str, bytes_per_game: u64, remedy: &str| {
        let gigabytes = command.game_count() as f64 * bytes_per_game as f64 / GIGABYTE;
        if gigabytes > 1.0 {
            progress.warn(&format!(
                "{name} will take about {gigabytes:.1} GB; {remedy}"
            ));
        }
    };
    if let Some(name) = command.events.file_name() {
        let remedy = if command.events.gzip || command.events.format == EventFormat::Parquet {
            "--events none leaves it out"
        } else {
            "--gzip shrinks it, and --events none leaves it out"
        };
        warn_if_large(&name, moves * bytes_per_event(command.events), remedy);
    }
    let row_bytes = ROW_BYTES + ROW_BYTES_PER_MOVE * moves;
    warn_if_large(GAMES, row_bytes, "check that the disk has room");
}

/// As measured on Medium games.
fn bytes_per_event(style: EventStyle) -> u64 {
    match (style.format, style.gzip) {
        (EventFormat::None, _) => 0,
        (EventFormat::Parquet, _) => 10,
        (EventFormat::Csv, false) => 75,
        (EventFormat::Csv, true) => 20,
        (EventFormat::JsonLines, false) => 288,
        (EventFormat::JsonLines, true) => 39,
    }
}
