//! Which form a file of games has.

use super::columns::{Column, Places};
use super::file_text::Text;
use super::line::Spelling;
use super::list::{self, FirstNumbers};
use super::move_rows::MoveRows;
use super::row::{OwnedRow, VisitRow};
use super::table::SEPARATORS;
use super::{csv_rows, json_rows};
use crate::error::{Result, require};
use crate::interrupt;
use crate::progress::Progress;
use crate::text;

const MAX_LINES_ABOVE_JSON: u64 = 3;
const EXCEL_SEPARATOR_LINE: &str = "sep=";
/// A list whose header begins with one of these has a column that holds no moves.
const NUMBER_COLUMNS: [&str; 5] = ["game", "id", "no", "nr", "ply"];

pub enum Layout {
    List {
        first_line: u64,
        /// Whether the first numbers of the lines may count them.
        counts_up: bool,
        /// Whether the line above the games may be a header that names no column `moves`.
        has_odd_header: bool,
    },
    Csv(Box<Places>),
    Json,
    /// The games of a table with a row for each move, each with its first line.
    Gathered(Vec<(u64, Result<OwnedRow>)>),
}

impl Layout {
    /// Names every line that is skipped.
    pub fn of(text: Text, spelling: Spelling, progress: &dyn Progress) -> Result<Self> {
        let layout = Self::of_rows(text, spelling, progress)?;
        let has_move_rows = match &layout {
            Self::Csv(places) => places.has(Column::Move),
            Self::Json => {
                let places = text.places(&json_rows::keys(text.content, text.renamings));
                places.is_ok_and(|places| places.has(Column::Move))
            }
            Self::List { .. } | Self::Gathered(_) => false,
        };
        if !has_move_rows {
            return Ok(layout);
        }
        // No bad row can be skipped here, since its game would lack a move.
        let mut games = MoveRows::default();
        layout.visit_rows(text, &mut |line, row| {
            interrupt::check()?;
            let added = row.and_then(|row| games.add(line, &row));
            added.map_err(|error| error.at(format!("{}:{line}", text.name)))
        })?;
        Ok(Self::Gathered(games.into_games()))
    }

    fn of_rows(text: Text, spelling: Spelling, progress: &dyn Progress) -> Result<Self> {
        let Text { name, content, .. } = text;
        if json_rows::is_json(content) {
            return Ok(Self::Json);
        }
        let (layout, first_line) = match csv_rows::find(content, text.renamings) {
            Some(table) => {
                let line = table.header.line_number;
                let places = text.places(&table.header.keys);
                let places = places.map_err(|error| error.at(format!("{name}:{line}")))?;
                (Self::Csv(places.into()), line)
            }
            None => Self::of_list(text, spelling)?,
        };
        for (line, title) in list::entries(content).take_while(|&(line, _)| line < first_line) {
            let place = format!("{name}:{line}");
            list::require_no_game(title, spelling).map_err(|error| error.at(&place))?;
            if !title.starts_with(EXCEL_SEPARATOR_LINE) {
                let title = text::quoted(title);
                progress.warn(&format!("{place}: {title} is skipped as a title"));
            }
        }
        Ok(layout)
    }

    /// With the line of its first game.
    fn of_list(text: Text, spelling: Spelling) -> Result<(Self, u64)> {
        let Text { name, content, .. } = text;
        refuse_text_above_json(text)?;
        require!(
            text.renamings.is_empty() || content.trim().is_empty(),
            "{name} has no header with a column of moves; add one, or name it, as in --columns \
             moves=NAME, or for a row for each move as in --columns game=NAME,move=NAME"
        );
        let titles = list::entries(content).take_while(|(_, entry)| list::is_title(entry));
        let games = list::entries(content).skip(titles.clone().count());
        let first_line = games.clone().next().map_or(u64::MAX, |(line, _)| line);
        let first_numbers = FirstNumbers::of(games.map(|(_, entry)| entry));
        let has_games = first_line < u64::MAX;
        let mut header = titles.clone().next();
        if has_games {
            header = titles.last();
        }
        let header = header.filter(|(_, title)| title.contains(SEPARATORS));
        if let Some((line, names)) = header {
            let first_column = text::key(names.split(SEPARATORS).next().unwrap_or_default());
            require!(
                has_games && !NUMBER_COLUMNS.contains(&first_column.as_str()),
                "{name}:{line}: this header has no column moves; name the column that has all of a \
                 game's moves, as in --columns moves=NAME, or one move, as in --columns move=NAME"
            );
        }
        require!(
            first_numbers != FirstNumbers::Column || spelling.notation.is_some(),
            "{name}:{first_line}: each line begins with a number in a column of its own; {}; if \
             they are moves, add --notation pits",
            FirstNumbers::remedy()
        );
        let list = Self::List {
            first_line,
            counts_up: first_numbers != FirstNumbers::Moves,
            has_odd_header: header.is_some(),
        };
        Ok((list, first_line))
    }

    pub fn visit_rows(&self, text: Text, visit: VisitRow) -> Result<()> {
        match self {
            Self::List { first_line, .. } => list::visit_rows(text.content, *first_line, visit),
            Self::Csv(places) => {
                let table = csv_rows::find(text.content, text.renamings);
                csv_rows::visit_rows(table.expect("it was found before"), places, visit)
            }
            Self::Json => json_rows::visit_rows(text, visit),
            Self::Gathered(games) => games.iter().try_for_each(|(line, game)| {
                let row = game.as_ref().map(OwnedRow::as_row);
                visit(*line, row.map_err(Clone::clone))
            }),
        }
    }

    /// Another way in which the whole file may have been meant.
    pub fn doubt(&self) -> Option<String> {
        match self {
            Self::List {
                counts_up: true, ..
            } => Some(format!(
                "the first numbers of the lines count up, and are read as moves; {}",
                FirstNumbers::remedy()
            )),
            Self::List {
                has_odd_header: true,
                ..
            } => Some(
                "every column is read as moves; if only one holds them, name it, as in --columns \
                 moves=NAME"
                    .into(),
            ),
            _ => None,
        }
    }
}

fn refuse_text_above_json(text: Text) -> Result<()> {
    let mut below = text.content;
    for line in 1..=MAX_LINES_ABOVE_JSON {
        require!(
            !json_rows::is_json(below),
            "{}:{line}: JSON begins here, and cannot have a title or a comment; remove the lines \
             above",
            text.name
        );
        below = below.split_once('\n').map_or("", |(_, rest)| rest);
    }
    Ok(())
}
