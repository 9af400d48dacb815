//! `moves.csv`: a review's grade for each move.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::csv_table::Field;
use super::file::Appender;
use super::folder::Folder;
use crate::error::{Error, Result};
use crate::game::{Game, Pit, Position};
use crate::settings::Dialect;
use crate::settings::file_names::{GRADES, SUMMARY};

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
        let place = [
            json!(game),
            json!(ply),
            json!(position.turn()),
            json!(player),
            json!(phase),
            json!(position),
            json!(pit),
        ];
        self.rows.push(
            [
                &place[..],
                &[
                    json!(grade.best_margin),
                    json!(grade.margin),
                    json!(grade.stones_lost()),
                    json!(grade.is_blunder()),
                ],
            ]
            .concat(),
        );
        if self.rows.len() >= 4096 {
            self.flush()
        } else {
            Ok(())
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.file.append(&self.dialect.rows(self.rows.drain(..)))
    }
}

#[derive(Deserialize)]
struct Row {
    game: u64,
    ply: usize,
    position: String,
    pit: u8,
    best_margin: i32,
    margin: i32,
}

/// A game's grades by ply, from the folder of a review, if it is finished. Rows about other moves, as after the
/// run was replaced, are left out.
pub fn read_grades(folder: &Path, number: u64, game: &Game) -> Result<BTreeMap<usize, Grade>> {
    let (path, mut grades) = (folder.join(GRADES), BTreeMap::new());
    if !path.exists() || !path.with_file_name(SUMMARY).exists() {
        return Ok(grades);
    }
    let mut file = crate::text::open(&path)?;
    let separator = std::io::BufRead::fill_buf(&mut file)
        .ok()
        .and_then(|start| start.iter().copied().find(|byte| b",;\t".contains(byte)));
    for row in csv::ReaderBuilder::new()
        .delimiter(separator.unwrap_or(b','))
        .from_reader(file)
        .deserialize()
    {
        let row: Row = row.map_err(|error| {
            Error::Input(format!("{}: {error}; review the run again", path.display()))
        })?;
        if row.game > number {
            break;
        }
        let played = game
            .moves()
            .get(row.ply.wrapping_sub(1))
            .filter(|_| row.game == number);
        if played.is_some_and(|played| {
            played.pit.number() == row.pit && game.before(row.ply - 1).to_string() == row.position
        }) {
            grades.insert(
                row.ply,
                Grade {
                    best_margin: row.best_margin,
                    margin: row.margin,
                },
            );
        }
    }
    Ok(grades)
}
