//! Reading the games of `games.csv` back, in order and with none missing.

use std::io::Read;
use std::path::{Path, PathBuf};

use csv::ByteRecord;

use super::games::Columns;
use super::games_header::GamesHeader;
use super::games_row::StoredRow;
use crate::arena::Record;
use crate::error::{Error, Result, require};
use crate::game::Rules;
use crate::settings::KeptGames;
use crate::{interrupt, text};

pub struct GamesReader {
    path: PathBuf,
    header: GamesHeader,
    rows: csv::Reader<Box<dyn Read + Send>>,
    /// Of the latest row. Like `record`, it is used again to save an allocation for each game.
    fields: ByteRecord,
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
        let mut file = text::open(path)?;
        let header = GamesHeader::find(&mut file, path)?;
        let below_header: Box<dyn Read + Send> = Box::new(file);
        let rows = csv::ReaderBuilder::new()
            .delimiter(header.separator)
            .terminator(csv::Terminator::Any(header.terminator))
            .has_headers(false)
            .flexible(true)
            .from_reader(below_header);
        Ok(Self {
            path: path.into(),
            header,
            rows,
            fields: ByteRecord::new(),
            record: Record::new(rules),
            rules,
            next_number: kept.range.start + 1,
            last_number: kept.range.end,
        })
    }

    pub fn columns(&self) -> Columns {
        self.header.columns.present()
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
            fields: &self.fields,
            columns: &self.header.columns,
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
        while self.read_row()? {
            let is_blank = self
                .fields
                .iter()
                .all(|field| field.trim_ascii().is_empty());
            if !is_blank {
                self.require_next_game()?;
                self.next_number += 1;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_row(&mut self) -> Result<bool> {
        self.rows
            .read_byte_record(&mut self.fields)
            .map_err(|error| Error::reading(&self.path, &error.into()))
    }

    fn require_next_game(&self) -> Result<()> {
        let row = StoredRow {
            fields: &self.fields,
            columns: &self.header.columns,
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
        format!("{}:{}", self.path.display(), self.line_number())
    }

    /// The csv crate counts a record from the blank lines before it, so go by where it ended.
    fn line_number(&self) -> u64 {
        let start = self.fields.position().map_or(1, csv::Position::line);
        let end = self.rows.position().line();
        self.header.line_number + start.max(end - 1)
    }
}
