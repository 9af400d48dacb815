//! `moves.csv`: a review's grade for each move.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::csv_table::Field;
use super::file::Appender;
use super::folder::Folder;
use crate::error::{Result, bad_input};
use crate::game::{Game, Pit, Position};
use crate::import::{Header, Table};
use crate::settings::Dialect;
use crate::settings::file_names::{GRADES, SUMMARY};
use crate::text;

const COLUMNS: [&str; 11] = [
    "game",
    "ply",
    "seat",
    "player",
    "phase",
    "position",
    "pit",
    "best_margin",
    "margin",
    "stones_lost",
    "blunder",
];

const ROWS_PER_WRITE: usize = 4096;

/// The mover's final margin under perfect play, before and after a move.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Grade {
    pub best_margin: i32,
    pub margin: i32,
}

impl Grade {
    pub fn stones_lost(self) -> u8 {
        self.best_margin.abs_diff(self.margin) as u8
    }

    /// Whether it turns a win into less, or a draw into a loss.
    pub fn is_blunder(self) -> bool {
        self.margin.signum() < self.best_margin.signum()
    }
}

pub struct GradesFile {
    file: Appender,
    dialect: Dialect,
    rows: Vec<Vec<Field>>,
}

impl GradesFile {
    pub fn create(folder: &Folder, dialect: Dialect) -> Result<Self> {
        let mut file = Appender::open(&folder.path(GRADES), 0)?;
        file.append(&dialect.header(COLUMNS))?;
        Ok(Self {
            file,
            dialect,
            rows: Vec::new(),
        })
    }

    pub fn add(
        &mut self,
        (game, ply): (u64, usize),
        player: &str,
        phase: &str,
        position: Position,
        pit: Pit,
        grade: Grade,
    ) -> Result<()> {
        self.rows.push(vec![
            json!(game),
            json!(ply),
            json!(position.turn()),
            json!(player),
            json!(phase),
            json!(position),
            json!(pit),
            json!(grade.best_margin),
            json!(grade.margin),
            json!(grade.stones_lost()),
            json!(grade.is_blunder()),
        ]);
        if self.rows.len() >= ROWS_PER_WRITE {
            self.flush()?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        let bytes = self.dialect.rows(self.rows.drain(..));
        self.file.append(&bytes)
    }
}

/// The columns that are read back.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct GradedMove {
    game: u64,
    ply: usize,
    position: String,
    pit: u8,
    best_margin: i32,
    margin: i32,
}

impl GradedMove {
    fn was_played_in(&self, game: &Game) -> bool {
        let Some(index) = self.ply.checked_sub(1) else {
            return false;
        };
        let Some(played) = game.moves().get(index) else {
            return false;
        };
        played.pit.number() == self.pit && game.before(index).to_string() == self.position
    }

    fn grade(&self) -> Grade {
        Grade {
            best_margin: self.best_margin,
            margin: self.margin,
        }
    }
}

/// A game's grades by ply, from the folder of a review, if it is finished. Rows about other moves,
/// as after the run was replaced, are left out.
pub fn read_grades(folder: &Path, number: u64, game: &Game) -> Result<BTreeMap<usize, Grade>> {
    let path = folder.join(GRADES);
    let mut grades = BTreeMap::new();
    if !path.exists() || !folder.join(SUMMARY).exists() {
        return Ok(grades);
    }
    let damaged =
        |cause: &dyn Display| bad_input!("{}: {cause}; review the run again", path.display());
    let is_header = |header: &Header| header.places_of(COLUMNS).is_some();
    let table = Table::find(text::open(&path)?, is_header).map_err(|cause| damaged(&cause))?;
    let mut table = table.ok_or_else(|| damaged(&"its header is missing"))?;
    let names = csv::ByteRecord::from(table.header.keys.clone());
    while table.advance().map_err(|cause| damaged(&cause))? {
        let graded = table.fields().deserialize(Some(&names));
        let graded: GradedMove = graded.map_err(|cause| damaged(&cause))?;
        if graded.game > number {
            break;
        }
        if graded.game == number && graded.was_played_in(game) {
            grades.insert(graded.ply, graded.grade());
        }
    }
    Ok(grades)
}
