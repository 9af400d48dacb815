//! The first pass over a file's rows, as the user asked for them to be read.

use std::collections::HashSet;

use super::agreement::RowChecker;
use super::columns::{Column, Content};
use super::file_rows::FileRows;
use super::layout::Layout;
use super::replayed::Replayed;
use super::row::{OwnedRow, Row};
use crate::error::Result;
use crate::game::Game;
use crate::text;

const MAX_LISTED_ROWS: usize = 1000;
/// Other readings are tried on this many of the first bad rows, and of the first good ones.
const SAMPLED_ROWS: usize = 100;

#[derive(Default)]
pub struct Survey {
    pub rows: u64,
    pub moves: u64,
    pub longest_game: usize,
    pub finished_games: u64,
    /// By their numbers, counted from 1.
    pub bad_rows: HashSet<u64>,
    /// The line and the cause of the first of them.
    pub first_faults: Vec<(u64, String)>,
    pub bad_sample: Vec<OwnedRow>,
    pub good_sample: Vec<OwnedRow>,
}

impl Survey {
    pub fn take(file: &FileRows) -> Result<Self> {
        let mut survey = Self::default();
        let mut checker = RowChecker::new(file.seat_numbers);
        file.visit(|line, row| {
            survey.rows += 1;
            match row {
                Ok(row) => match checked_game(file, &row, &mut checker) {
                    Ok(game) => survey.add_game(&row, &game),
                    Err(error) => {
                        add_to_sample(&mut survey.bad_sample, &row);
                        survey.add_fault(line, format!("{}{error}", game_of(file, &row)));
                    }
                },
                Err(error) => survey.add_fault(line, error.to_string()),
            }
            Ok(())
        })?;
        Ok(survey)
    }

    fn add_game(&mut self, row: &Row, game: &Game) {
        self.moves += game.moves().len() as u64;
        self.longest_game = self.longest_game.max(game.moves().len());
        self.finished_games += u64::from(game.position().is_over());
        add_to_sample(&mut self.good_sample, row);
    }

    fn add_fault(&mut self, line: u64, cause: String) {
        self.bad_rows.insert(self.rows);
        if self.first_faults.len() < MAX_LISTED_ROWS {
            self.first_faults.push((line, cause));
        }
    }

    pub fn good_rows(&self) -> u64 {
        self.rows - self.bad_rows.len() as u64
    }
}

fn checked_game(file: &FileRows, row: &Row, checker: &mut RowChecker) -> Result<Game> {
    let game = file.game_of(row)?;
    if file.content == Content::Games {
        checker.require_agreement(row, &Replayed::of(&game))?;
    }
    Ok(game)
}

fn add_to_sample(sample: &mut Vec<OwnedRow>, row: &Row) {
    if sample.len() < SAMPLED_ROWS {
        sample.push(row.to_owned());
    }
}

/// The start of a message, where a line alone does not say which rows are meant.
fn game_of(file: &FileRows, row: &Row) -> String {
    match file.layout {
        Layout::Gathered(_) => format!("game {}: ", text::shortened(row.get(Column::Game))),
        _ => String::new(),
    }
}
