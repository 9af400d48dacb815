//! A file of games in any form. It is read right, or refused with the cause.

use std::collections::HashSet;
use std::path::Path;

use serde::Serialize;

use super::agreement;
use super::columns::Content;
use super::file_rows::{FileRows, Reading};
use super::replayed::Replayed;
use super::second_look::SecondLook;
use super::survey::Survey;
use crate::arena::Opening;
use crate::error::{Result, bad_input};
use crate::game::{BySeat, Game};
use crate::progress::Progress;
use crate::text::grouped;

const WARNED_ROWS: usize = 5;

/// Only the text is kept, and each pass plays the games again.
pub struct GameFile {
    file: FileRows,
    bad_rows: HashSet<u64>,
    /// The bad ones included.
    pub rows: u64,
    pub moves: u64,
    pub skipped: SkippedRows,
}

#[derive(Clone, Default, Serialize)]
pub struct SkippedRows {
    pub count: u64,
    /// Up to a limit.
    pub first: Vec<SkippedRow>,
}

#[derive(Clone, Serialize)]
pub struct SkippedRow {
    pub file: String,
    pub line: u64,
    pub cause: String,
}

pub struct NamedGame<'a> {
    /// Of its row, counted from 1 and with the bad ones.
    pub number: u64,
    pub game: Game,
    /// Empty for a seat that has no name.
    pub names: BySeat<&'a str>,
}

impl GameFile {
    /// Checks every row, so that later passes cannot fail.
    pub fn open(
        path: &Path,
        max_mib: u64,
        reading: &Reading,
        content: Content,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let file = FileRows::read(path, max_mib, reading, content, progress)?;
        let survey = Survey::take(&file)?;
        SecondLook::new(&file, &survey).require_one_reading()?;
        let listed = |&(line, ref cause): &(u64, String)| SkippedRow {
            file: file.name.clone(),
            line,
            cause: cause.clone(),
        };
        let skipped = SkippedRows {
            count: survey.bad_rows.len() as u64,
            first: survey.first_faults.iter().map(listed).collect(),
        };
        let games = Self {
            rows: survey.rows,
            moves: survey.moves,
            bad_rows: survey.bad_rows,
            skipped,
            file,
        };
        games.warn_of_skipped_rows(progress);
        Ok(games)
    }

    /// Shows each good row's game.
    pub fn visit(&self, mut visit: impl FnMut(NamedGame) -> Result<()>) -> Result<()> {
        let mut number = 0;
        self.file.visit(|_, row| {
            number += 1;
            if self.bad_rows.contains(&number) {
                return Ok(());
            }
            let row = row?;
            let game = self.file.game_of(&row)?;
            let mut names = BySeat::default();
            if self.file.content == Content::Games {
                names = agreement::names(&row, &Replayed::of(&game), self.file.seat_numbers)?;
            }
            visit(NamedGame {
                number,
                game,
                names,
            })
        })
    }

    fn warn_of_skipped_rows(&self, progress: &dyn Progress) {
        let name = &self.file.name;
        for SkippedRow { line, cause, .. } in self.skipped.first.iter().take(WARNED_ROWS) {
            progress.warn(&format!("{name}:{line} is skipped: {cause}"));
        }
        if self.skipped.count > 0 {
            let [skipped, rows] = [self.skipped.count, self.rows].map(grouped);
            progress.warn(&format!("{name}: bad rows skipped: {skipped} of {rows}"));
        }
    }
}

pub fn read_openings(
    path: &Path,
    max_mib: u64,
    reading: &Reading,
    progress: &dyn Progress,
) -> Result<Vec<Opening>> {
    let file = GameFile::open(path, max_mib, reading, Content::Openings, progress)?;
    let mut openings = Vec::new();
    file.visit(|named| {
        openings.push(Opening(named.game));
        Ok(())
    })?;
    if openings.is_empty() {
        return Err(bad_input!(
            "{} holds no openings; write one position or move list a line",
            path.display()
        ));
    }
    Ok(openings)
}
