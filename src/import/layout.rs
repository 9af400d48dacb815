//! Which form a file of games has.

use super::columns::{Places, Renamings};
use super::line::Spelling;
use super::list::{self, FirstNumbers};
use super::row::VisitRow;
use super::table::SEPARATORS;
use super::{csv_rows, json_rows};
use crate::error::{Result, require};
use crate::progress::Progress;
use crate::text;

const MAX_LINES_ABOVE_JSON: u64 = 3;
const EXCEL_SEPARATOR_LINE: &str = "sep=";
/// A list whose header begins with one of these has a column that holds no moves.
const NUMBER_COLUMNS: [&str; 5] = ["game", "id", "no", "nr", "ply"];

pub enum Layout {
    List {
        first_line: u64,
        first_numbers: FirstNumbers,
        /// Whether the line above the games may be a header that names no column `moves`.
        has_odd_header: bool,
    },
    Csv(Places),
    Json,
}

/// A file's text, with what is needed to take it apart.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub name: &'a str,
    pub content: &'a str,
    pub renamings: &'a Renamings,
}

impl Layout {
    /// Names every line that is skipped.
    pub fn of(text: Text, spelling: Spelling, progress: &dyn Progress) -> Result<Self> {
        let Text { name, content, .. } = text;
        let warn_of_columns = |keys: &[String]| {
            for doubt in text.renamings.doubts(keys) {
                progress.warn(&format!("{name}: {doubt}"));
            }
        };
        if json_rows::is_json(content) {
            warn_of_columns(&json_rows::keys(content, text.renamings));
            return Ok(Self::Json);
        }
        let (layout, first_line) = match csv_rows::find(content, text.renamings) {
            Some(table) => {
                let line = table.header.line_number;
                let places = text.renamings.places(&table.header.keys);
                let places = places.map_err(|error| error.at(format!("{name}:{line}")))?;
                warn_of_columns(&table.header.keys);
                (Self::Csv(places), line)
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
             moves=NAME"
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
                "{name}:{line}: this header has no column moves; give each game one row with all \
                 its moves in one column, and name that, as in --columns moves=NAME"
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
            first_numbers,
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
            Self::Json => json_rows::visit_rows(text.content, text.name, text.renamings, visit),
        }
    }

    /// Another way in which the whole file may have been meant.
    pub fn doubt(&self) -> Option<String> {
        match self {
            Self::List {
                first_numbers: FirstNumbers::Counting | FirstNumbers::Column,
                ..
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
