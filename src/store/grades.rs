//! `moves.csv`: a review's grade for each move.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use serde::Deserialize;
use serde_json::json;

use super::csv_table::Field;
use super::file::Appender;
use super::folder::{Folder, is_finished};
use crate::error::{Result, bad_input, require};
use crate::game::{Game, Grade, MistakeKind, Pit, Pits, Position, parse_moves};
use crate::import::{CsvTable, Header};
use crate::settings::Dialect;
use crate::settings::file_names::GRADES;
use crate::text;

use super::rule_columns::position_rule_columns;
use crate::game::Rules;

/// Those that every review has had.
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

/// One row.
pub struct GradedMove<'a> {
    pub game: u64,
    pub ply: usize,
    pub player: &'a str,
    pub phase: &'a str,
    pub position: Position,
    pub pit: Pit,
    pub grade: Grade,
    pub kind: Option<MistakeKind>,
    /// Each asked player's pit, and its grade.
    pub answers: &'a [(Pit, Grade)],
}

pub struct GradesFile {
    file: Appender,
    dialect: Dialect,
    /// The rules go with each position, for whoever reads that back.
    rule_fields: Vec<Field>,
    rows: Vec<Vec<Field>>,
}

impl GradesFile {
    pub fn create(
        folder: &Folder,
        dialect: Dialect,
        rules: Rules,
        asked_players: usize,
    ) -> Result<Self> {
        let mut columns: Vec<String> = COLUMNS.map(String::from).into();
        columns.extend(["best_pits", "kind"].map(String::from));
        let (rule_names, rule_fields): (Vec<_>, _) =
            position_rule_columns(rules).into_iter().unzip();
        columns.extend(rule_names.into_iter().map(String::from));
        for number in 1..=asked_players {
            columns.push(format!("ask{number}_pit"));
            columns.push(format!("ask{number}_stones_lost"));
        }
        let mut file = Appender::open(&folder.path(GRADES), 0)?;
        file.append(&dialect.header(columns))?;
        Ok(Self {
            file,
            dialect,
            rule_fields,
            rows: Vec::new(),
        })
    }

    pub fn add(&mut self, graded: &GradedMove) -> Result<()> {
        let grade = graded.grade;
        let mut row = vec![
            json!(graded.game),
            json!(graded.ply),
            json!(graded.position.turn()),
            json!(graded.player),
            json!(graded.phase),
            json!(graded.position),
            json!(graded.pit),
            json!(grade.best_margin),
            json!(grade.margin),
            json!(grade.stones_lost()),
            json!(grade.is_blunder()),
            json!(grade.best_pits.joined(" ")),
            json!(graded.kind),
        ];
        row.extend(self.rule_fields.iter().cloned());
        for (pit, grade) in graded.answers {
            row.extend([json!(pit), json!(grade.stones_lost())]);
        }
        self.rows.push(row);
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
struct StoredGrade {
    game: u64,
    ply: usize,
    position: String,
    pit: u8,
    best_margin: i32,
    margin: i32,
    #[serde(default)]
    best_pits: String,
}

impl StoredGrade {
    fn was_played_in(&self, game: &Game) -> bool {
        let Some(index) = self.ply.checked_sub(1) else {
            return false;
        };
        let Some(played) = game.moves().get(index) else {
            return false;
        };
        played.pit.number() == self.pit && game.before(index).to_string() == self.position
    }

    fn grade(&self, game: &Game) -> Result<Grade> {
        let best_pits: Pits = parse_moves(&self.best_pits)?.into_iter().collect();
        let legal = game.before(self.ply - 1).legal_moves();
        require!(best_pits.without(legal).is_empty(), "a best pit is empty");
        Ok(Grade {
            best_margin: self.best_margin,
            margin: self.margin,
            best_pits,
        })
    }
}

/// A game's grades by the move's index, from the folder of a review, if it is finished. Rows about
/// other moves, as after the run was replaced, are left out.
pub fn read_grades(folder: &Path, number: u64, game: &Game) -> Result<BTreeMap<usize, Grade>> {
    let path = folder.join(GRADES);
    let mut grades = BTreeMap::new();
    if !path.exists() || !is_finished(folder) {
        return Ok(grades);
    }
    let damaged = |cause: &dyn Display| {
        bad_input!(
            "{}: {cause}; review the run again with --force",
            path.display()
        )
    };
    let is_header = |header: &Header| header.places_of(COLUMNS).is_some();
    let table = CsvTable::find(text::open(&path)?, is_header).map_err(|cause| damaged(&cause))?;
    let mut table = table.ok_or_else(|| damaged(&"its header is missing"))?;
    let names = csv::ByteRecord::from(table.header.keys.clone());
    while table.advance().map_err(|cause| damaged(&cause))? {
        let graded = table.fields().deserialize(Some(&names));
        let graded: StoredGrade = graded.map_err(|cause| damaged(&cause))?;
        if graded.game > number {
            break;
        }
        if graded.game == number && graded.was_played_in(game) {
            let grade = graded.grade(game).map_err(|cause| damaged(&cause))?;
            grades.insert(graded.ply - 1, grade);
        }
    }
    Ok(grades)
}
