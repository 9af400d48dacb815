//! A file of games in any form. It is read right, or refused with the cause.

use std::path::Path;

use serde::Serialize;

use super::columns::Renamings;
use super::layout::{Layout, Text};
use super::line::Spelling;
use super::row::Row;
use crate::arena::Opening;
use crate::error::{Error, Result, bad_input, require};
use crate::game::{BySeat, Game};
use crate::interrupt;
use crate::progress::Progress;
use crate::text::{self, grouped};

const MAX_LISTED_ROWS: usize = 1000;
const WARNED_ROWS: usize = 5;
/// No game is over sooner, and few are abandoned.
const MOVES_OF_A_FRAGMENT: usize = 2;

/// What the user says of a file.
#[derive(Clone, Default)]
pub struct Reading {
    pub spelling: Spelling,
    pub renamings: Renamings,
    pub skips_bad_rows: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    /// They may be unfinished, as when somebody resigned.
    Games,
    Openings,
}

/// Only the text is kept, and each pass plays the games again.
pub struct GameFile {
    name: String,
    text: String,
    layout: Layout,
    reading: Reading,
    content: Content,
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

/// What the first pass finds.
#[derive(Default)]
struct Survey {
    rows: u64,
    moves: u64,
    longest_game: usize,
    /// The lines of games that only the other rule of capture brings to an end.
    ending_otherwise: Vec<u64>,
    skipped: SkippedRows,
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
        let name = path.display().to_string();
        let text = text::read(path, max_mib)?;
        let parts = Text {
            name: &name,
            content: &text,
            renamings: &reading.renamings,
        };
        let layout = Layout::of(parts, reading.spelling, progress)?;
        let mut file = Self {
            name,
            text,
            layout,
            reading: reading.clone(),
            content,
            rows: 0,
            moves: 0,
            skipped: SkippedRows::default(),
        };
        let survey = file.survey()?;
        file.require_mostly_good(&survey)?;
        for warning in file.warnings(&survey) {
            progress.warn(&warning);
        }
        file.rows = survey.rows;
        file.moves = survey.moves;
        file.skipped = survey.skipped;
        Ok(file)
    }

    /// Shows each good row's game.
    pub fn visit(&self, mut visit: impl FnMut(NamedGame) -> Result<()>) -> Result<()> {
        let mut number = 0;
        self.visit_rows(|_, row| {
            number += 1;
            let named = row.and_then(|row| Ok((self.game_of(&row)?, row.names())));
            match named {
                Ok((game, names)) => visit(NamedGame {
                    number,
                    game,
                    names,
                }),
                Err(_) => Ok(()),
            }
        })
    }

    fn visit_rows(&self, mut visit: impl FnMut(u64, Result<Row>) -> Result<()>) -> Result<()> {
        let parts = Text {
            name: &self.name,
            content: &self.text,
            renamings: &self.reading.renamings,
        };
        self.layout.visit_rows(parts, &mut |line, row| {
            interrupt::check()?;
            visit(line, row)
        })
    }

    fn game_of(&self, row: &Row) -> Result<Game> {
        let spelling = self.reading.spelling;
        let written = row.written_game(spelling)?;
        let mut game = spelling.play(written)?;
        if self.content == Content::Openings {
            require!(
                written.start.is_some() || !game.moves().is_empty(),
                "it holds neither a position nor moves; remove it"
            );
            return Ok(Opening::new(game)?.0);
        }
        row.require_moves()?;
        game.set_opening_plies(row.opening_plies()?);
        Ok(game)
    }

    fn survey(&self) -> Result<Survey> {
        let mut survey = Survey::default();
        self.visit_rows(|line, row| {
            survey.rows += 1;
            let row = match row {
                Ok(row) => row,
                Err(error) => return self.note_bad_row(line, || error, &mut survey.skipped),
            };
            match self.game_of(&row) {
                Ok(game) => {
                    survey.moves += game.moves().len() as u64;
                    survey.longest_game = survey.longest_game.max(game.moves().len());
                    if !game.position().is_over() && self.ends_otherwise(&row) {
                        survey.ending_otherwise.push(line);
                    }
                    Ok(())
                }
                Err(error) => {
                    self.note_bad_row(line, || self.explained(&row, error), &mut survey.skipped)
                }
            }
        })?;
        Ok(survey)
    }

    fn ends_otherwise(&self, row: &Row) -> bool {
        let other = self.reading.spelling.with_other_capture();
        let game = || row.written_game(other).and_then(|it| other.play(it));
        self.content == Content::Games && game().is_ok_and(|game| game.position().is_over())
    }

    fn explained(&self, row: &Row, error: Error) -> Error {
        let spelling = self.reading.spelling;
        match row.written_game(spelling) {
            Ok(written) => spelling.explain(written, error),
            Err(_) => error,
        }
    }

    /// Explaining a row takes time, so that is done only for one that is shown.
    fn note_bad_row(
        &self,
        line: u64,
        cause: impl FnOnce() -> Error,
        skipped: &mut SkippedRows,
    ) -> Result<()> {
        if !self.reading.skips_bad_rows {
            let mut message = format!("{}:{line}: {}", self.name, cause());
            if let Some(doubt) = self.layout.doubt() {
                message += &format!(". Note that {doubt}");
            } else if self.content == Content::Games {
                message += ". To leave out such rows, add --skip-bad-rows";
            }
            return Err(Error::Input(message));
        }
        skipped.count += 1;
        if skipped.first.len() < MAX_LISTED_ROWS {
            skipped.first.push(SkippedRow {
                file: self.name.clone(),
                line,
                cause: cause().to_string(),
            });
        }
        Ok(())
    }

    /// If most rows are bad, the others are probably misread.
    fn require_mostly_good(&self, survey: &Survey) -> Result<()> {
        let Some(SkippedRow { line, cause, .. }) = survey.skipped.first.first() else {
            return Ok(());
        };
        require!(
            2 * survey.skipped.count <= survey.rows,
            "{}: {} of its {} rows are bad, which is too many to skip. The first is line {line}: \
             {cause}",
            self.name,
            grouped(survey.skipped.count),
            grouped(survey.rows)
        );
        Ok(())
    }

    fn warnings(&self, survey: &Survey) -> Vec<String> {
        let name = &self.name;
        let mut warnings = Vec::new();
        warnings.extend(self.layout.doubt().map(|doubt| format!("{name}: {doubt}")));
        for SkippedRow { line, cause, .. } in survey.skipped.first.iter().take(WARNED_ROWS) {
            warnings.push(format!("{name}:{line} is skipped: {cause}"));
        }
        if survey.skipped.count > 0 {
            let [skipped, rows] = [survey.skipped.count, survey.rows].map(grouped);
            warnings.push(format!("{name}: bad rows skipped: {skipped} of {rows}"));
        }
        let has_only_fragments = survey.rows > 1 && survey.longest_game <= MOVES_OF_A_FRAGMENT;
        if self.content == Content::Games && has_only_fragments {
            warnings.push(format!(
                "{name}: each row is read as a game of its own, and none has more than \
                 {MOVES_OF_A_FRAGMENT} moves; if this is one game with a move a line, write it on \
                 one line"
            ));
        }
        if let Some(line) = survey.ending_otherwise.first() {
            warnings.push(format!(
                "{name}:{line}: this game is unfinished, but ends with its last move under {}; \
                 such games in all: {}",
                self.reading.spelling.other_capture_flag(),
                grouped(survey.ending_otherwise.len() as u64)
            ));
        }
        warnings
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
