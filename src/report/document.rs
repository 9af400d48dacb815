//! What every report is made of.

use super::board::Board;
use super::chart::Chart;
use crate::settings::Lang;

/// As in `42.5 % (34.0 to 51.4)`.
const MAX_FIGURE_WORDS: usize = 5;

pub struct Document {
    pub title: String,
    /// The result in a sentence.
    pub answer: String,
    pub notes: Vec<String>,
    pub sections: Vec<Section>,
    /// For the words that a renderer adds.
    pub lang: Lang,
}

/// Where a section appears. Some are too long, or too fine a detail, for plain text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Reach {
    #[default]
    Everywhere,
    /// In Markdown and in HTML.
    Files,
    Html,
}

#[derive(Default)]
pub struct Section {
    pub title: String,
    pub remark: Option<String>,
    /// With a chart, these are the numbers behind it.
    pub table: Table,
    pub chart: Option<Chart>,
    pub boards: Vec<Board>,
    pub reach: Reach,
    /// Whether a web page shows a long table only on demand.
    pub is_foldable: bool,
    /// A web page shows these in place of the table.
    pub verdicts: Vec<LinkedVerdict>,
}

/// The outcome of a part that has a page of its own.
pub struct LinkedVerdict {
    /// Such as `PASS`, which decides its colour.
    pub word: &'static str,
    pub name: String,
    pub figure: String,
    /// From this page's folder.
    pub link: Option<String>,
}

impl Section {
    pub fn new(title: impl Into<String>, table: Table) -> Self {
        Self {
            title: title.into(),
            table,
            ..Self::default()
        }
    }

    pub fn of_boards(title: impl Into<String>, boards: Vec<Board>) -> Self {
        Self {
            title: title.into(),
            boards,
            ..Self::default()
        }
    }

    pub fn remark(self, remark: impl Into<String>) -> Self {
        Self {
            remark: Some(remark.into()),
            ..self
        }
    }

    pub fn chart(self, chart: Chart) -> Self {
        Self {
            chart: Some(chart),
            is_foldable: true,
            ..self
        }
    }

    pub fn html_only(self) -> Self {
        Self {
            reach: Reach::Html,
            ..self
        }
    }

    pub fn foldable(self) -> Self {
        Self {
            is_foldable: true,
            ..self
        }
    }

    pub fn files_only(self) -> Self {
        Self {
            reach: Reach::Files,
            ..self
        }
    }

    pub fn is_empty(&self) -> bool {
        self.table.rows.is_empty() && self.boards.is_empty()
    }
}

#[derive(Default)]
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with no rows yet.
    pub fn new<S: Into<String>>(header: impl IntoIterator<Item = S>) -> Self {
        Self {
            header: header.into_iter().map(Into::into).collect(),
            rows: Vec::new(),
        }
    }

    pub fn add_row(&mut self, cells: impl Into<Vec<String>>) {
        self.rows.push(cells.into());
    }

    /// For each column, whether it holds figures and so is aligned right. The first holds labels.
    pub fn numeric_columns(&self) -> Vec<bool> {
        let holds_figures = |column: usize| self.rows.iter().all(|row| is_figure(&row[column]));
        (0..self.header.len())
            .map(|column| column > 0 && holds_figures(column))
            .collect()
    }

    /// At most `limit` rows, and a line about the rest.
    pub fn first_rows(&self, limit: usize, lang: Lang) -> (&[Vec<String>], Option<String>) {
        if self.rows.len() <= limit {
            return (&self.rows, None);
        }
        let more = self.rows.len() - limit;
        let rest = lang.say(
            format!("{more} more rows are in summary.json."),
            format!("{more} weitere Zeilen stehen in summary.json."),
        );
        (&self.rows[..limit], Some(rest))
    }
}

/// An empty cell counts as a figure, so that it does not decide its column's alignment. A list of
/// moves is too long for one.
fn is_figure(cell: &str) -> bool {
    if cell.split(' ').count() > MAX_FIGURE_WORDS {
        return false;
    }
    let unsigned = cell.trim_start_matches(['+', '-', '≥', '≤', ' ']);
    unsigned
        .chars()
        .next()
        .is_none_or(|first| first.is_ascii_digit())
}
