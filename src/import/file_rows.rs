//! A file's rows, before any of them is known to be a game.

use std::path::Path;

use encoding_rs::Encoding;

use super::columns::{Column, Content, Renamings};
use super::file_text::Text;
use super::layout::Layout;
use super::line::Spelling;
use super::row::Row;
use super::seat_words::SeatNumbers;
use crate::arena::Opening;
use crate::error::{Result, require};
use crate::game::{Game, Position, RuleKey, Rules};
use crate::progress::{Progress, Silent};
use crate::{interrupt, text};

/// For all files of a command together, since their text is held in memory.
pub const MAX_FILES_MIB: u64 = 64;

/// What the user says of a file.
#[derive(Clone, Default)]
pub struct Reading {
    pub spelling: Spelling,
    /// The rules that were named, and are not merely at their default.
    pub named_rules: Vec<RuleKey>,
    pub renamings: Renamings,
    pub encoding: Option<&'static Encoding>,
    pub skips_bad_rows: bool,
}

pub struct FileRows {
    pub name: String,
    text: String,
    pub layout: Layout,
    pub reading: Reading,
    pub content: Content,
    pub seat_numbers: SeatNumbers,
}

impl FileRows {
    pub fn read(
        path: &Path,
        max_mib: u64,
        reading: &Reading,
        content: Content,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut file = Self {
            name: path.display().to_string(),
            text: text::read_encoded(path, max_mib, reading.encoding)?,
            layout: Layout::Json,
            reading: reading.clone(),
            content,
            seat_numbers: SeatNumbers::default(),
        };
        file.layout = Layout::of(file.parts(), reading.spelling, progress)?;
        file.seat_numbers = file.find_seat_numbers()?;
        Ok(file)
    }

    fn parts(&self) -> Text<'_> {
        Text {
            name: &self.name,
            content: &self.text,
            renamings: &self.reading.renamings,
            read_for: self.content,
        }
    }

    pub fn visit(&self, mut visit: impl FnMut(u64, Result<Row>) -> Result<()>) -> Result<()> {
        self.layout.visit_rows(self.parts(), &mut |line, row| {
            interrupt::check()?;
            visit(line, row)
        })
    }

    /// Passes over the rows that cannot be taken apart.
    pub fn visit_whole(&self, mut visit: impl FnMut(&Row)) -> Result<()> {
        self.visit(|_, row| {
            row.iter().for_each(&mut visit);
            Ok(())
        })
    }

    fn find_seat_numbers(&self) -> Result<SeatNumbers> {
        let mut numbers = SeatNumbers::default();
        self.visit_whole(|row| {
            for column in [Column::First, Column::Seat, Column::Side] {
                row.get(column).lines().for_each(|word| numbers.note(word));
            }
        })?;
        Ok(numbers)
    }

    pub fn game_of(&self, row: &Row) -> Result<Game> {
        let spelling = self.reading.spelling;
        let written = row.written_game(spelling, self.seat_numbers)?;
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
}

/// What all rows agree on, and else the standard. Nothing is stated by a file that cannot be read,
/// which is refused when its games are wanted.
pub fn stated_rules(path: &Path, reading: &Reading, content: Content) -> Rules {
    let mut stones = Vec::new();
    let mut house_rules = Vec::new();
    let file = FileRows::read(path, MAX_FILES_MIB, reading, content, &Silent);
    let _ = file.and_then(|file| {
        file.visit_whole(|row| {
            stones.push(row.stated_stones().or_else(|| stones_of_start(row)));
            house_rules.push(row.stated_house_rules(Rules::default()).ok());
        })
    });
    let rules = common(house_rules).unwrap_or_default();
    let with_stones = common(stones).and_then(|stones| rules.with_stones(stones).ok());
    with_stones.unwrap_or(rules)
}

/// If the row begins at the usual start of some number of stones.
fn stones_of_start(row: &Row) -> Option<u8> {
    let start = Some(row.get(Column::Start)).filter(|it| !it.is_empty())?;
    let cells = start.parse::<Position>().ok()?.cells();
    let rules = Rules::new(cells[0], false).ok()?;
    (Position::start(rules).cells() == cells).then_some(rules.stones())
}

fn common<T: PartialEq + Copy>(mut values: Vec<Option<T>>) -> Option<T> {
    values.dedup();
    match values[..] {
        [only] => only,
        _ => None,
    }
}
