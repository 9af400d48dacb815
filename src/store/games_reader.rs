//! Reading the games of `games.csv` back, in order and with none missing.

use std::io::BufRead;
use std::path::{Path, PathBuf};

use super::games::Columns;
use super::games_columns::ColumnIndices;
use super::games_row::StoredRow;
use crate::error::{Error, Result, bad_input, require};
use crate::game::Rules;
use crate::import::{CsvTable, Header};
use crate::interrupt;
use crate::player::Record;
use crate::settings::KeptGames;
use crate::text;

pub struct GamesReader {
    path: PathBuf,
    table: CsvTable<Box<dyn BufRead + Send>>,
    columns: ColumnIndices,
    /// Of the latest row. It is used again to save an allocation for each game.
    record: Record,
    rules: Rules,
    /// The number that the next game must have.
    next_number: u64,
    last_number: u64,
}

impl GamesReader {
    /// Reads games that must be the first of those `kept`, in order.
    pub fn open(path: &Path, kept: &KeptGames) -> Result<Self> {
        let rules = kept.setup.rules;
        let file: Box<dyn BufRead + Send> = Box::new(text::open(path)?);
        let is_header = |it: &Header| it.keys.len() > 1 && it.place_of("moves").is_some();
        let table =
            CsvTable::find(file, is_header).map_err(|cause| Error::reading(path, &cause))?;
        let Some(table) = table else {
            return Err(bad_input!(
                "{} has no header with the columns game and moves; restore it",
                path.display()
            ));
        };
        let columns = ColumnIndices::new(&table.header).map_err(|error| {
            error.at(format!("{}:{}", path.display(), table.header.line_number))
        })?;
        Ok(Self {
            path: path.into(),
            table,
            columns,
            record: Record::new(rules),
            rules,
            next_number: kept.range.start + 1,
            last_number: kept.range.end,
        })
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn columns(&self) -> Columns {
        self.columns.present()
    }

    /// The number of the game that would come next.
    pub fn next_number(&self) -> u64 {
        self.next_number
    }

    /// The next game and its number.
    pub fn next(&mut self) -> Result<Option<(u64, &Record)>> {
        let number = self.next_number;
        if !self.advance()? {
            return Ok(None);
        }
        let row = StoredRow {
            fields: self.table.fields(),
            columns: &self.columns,
        };
        row.replay(self.rules, &mut self.record)
            .map_err(|error| error.at(format!("{}: game {number}", self.place())))?;
        Ok(Some((number, &self.record)))
    }

    /// Passes over the games before this one without replaying them.
    pub fn skip_to(&mut self, number: u64) -> Result<()> {
        while self.next_number < number {
            if !self.advance()? {
                break;
            }
        }
        Ok(())
    }

    /// For a reader at the end of its file.
    pub fn require_complete(&self) -> Result<()> {
        require!(
            self.next_number > self.last_number,
            "{} is unfinished: it ends before game {} of {}; finish its run with --resume",
            self.path.display(),
            self.next_number,
            self.last_number
        );
        Ok(())
    }

    /// Moves to the next game's row, and says whether there was one.
    fn advance(&mut self) -> Result<bool> {
        interrupt::check()?;
        let has_row = self.table.advance();
        if !has_row.map_err(|cause| Error::reading(&self.path, &cause))? {
            return Ok(false);
        }
        self.require_next_game()?;
        self.next_number += 1;
        Ok(true)
    }

    fn require_next_game(&self) -> Result<()> {
        let row = StoredRow {
            fields: self.table.fields(),
            columns: &self.columns,
        };
        let number = row.game_number().map_err(|error| error.at(self.place()))?;
        require!(
            self.next_number <= self.last_number,
            "{}: game {number} is beyond the run's last, {}; remove the row",
            self.place(),
            self.last_number
        );
        require!(
            number == self.next_number,
            "{}: game {number} stands where game {} belongs; restore the rows and their order",
            self.place(),
            self.next_number
        );
        Ok(())
    }

    fn place(&self) -> String {
        format!("{}:{}", self.path.display(), self.table.line_number())
    }
}
