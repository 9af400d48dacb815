//! What every report is made of.

use crate::game::{Pit, Position};
use crate::stats::Estimate;

pub struct Document {
    pub title: String,
    /// The result in a sentence.
    pub answer: String,
    pub notes: Vec<String>,
    pub sections: Vec<Section>,
}

#[derive(Default)]
pub struct Section {
    pub title: String,
    pub remark: Option<String>,
    /// With a chart, these are the numbers behind it.
    pub table: Table,
    pub chart: Option<Chart>,
    pub boards: Vec<Board>,
    /// Too fine a detail for the terminal.
    pub files_only: bool,
}

impl Section {
    pub fn new(title: impl Into<String>, table: Table) -> Self {
        Self {
            title: title.into(),
            table,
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
            ..self
        }
    }

    pub fn files_only(self) -> Self {
        Self {
            files_only: true,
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
    pub fn new<S: Into<String>, R: Into<Vec<String>>>(
        header: impl IntoIterator<Item = S>,
        rows: impl IntoIterator<Item = R>,
    ) -> Self {
        Self {
            header: header.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().map(Into::into).collect(),
        }
    }

    /// For each column, whether it holds figures and so is aligned right. The first holds labels.
    pub fn numeric_columns(&self) -> Vec<bool> {
        let is_figure = |cell: &str| {
            cell.trim_start_matches(['+', '-', '≥', '≤', ' '])
                .chars()
                .next()
                .is_none_or(|first| first.is_ascii_digit())
        };
        (0..self.header.len())
            .map(|column| column > 0 && self.rows.iter().all(|row| is_figure(&row[column])))
            .collect()
    }

    /// At most `limit` rows, and a line about the rest.
    pub fn first_rows(&self, limit: usize) -> (&[Vec<String>], Option<String>) {
        let rest = (self.rows.len() > limit)
            .then(|| format!("{} more rows are in summary.json.", self.rows.len() - limit));
        (&self.rows[..self.rows.len().min(limit)], rest)
    }
}

pub struct Board {
    pub caption: String,
    pub position: Position,
    /// Pits of the side to move, each with a one-letter mark.
    pub marks: Vec<(Pit, char)>,
}

pub enum Chart {
    /// A histogram.
    Bars {
        x_label: String,
        y_label: String,
        bars: Vec<(f64, f64)>,
    },
    /// One dot with its interval for each row. An infinite end is drawn as an arrow.
    Ranges {
        x_label: String,
        rows: Vec<Range>,
        reference: Option<f64>,
    },
    Curves {
        x_label: String,
        y_label: String,
        series: Vec<Series>,
        levels: Vec<(String, f64)>,
        chosen: Option<(f64, f64)>,
    },
    /// Scores around one half, by row and column.
    Heat {
        x_label: String,
        y_label: String,
        columns: Vec<String>,
        rows: Vec<String>,
        scores: Vec<Vec<Option<f64>>>,
    },
}

pub struct Range {
    pub label: String,
    pub text: String,
    pub estimate: Estimate,
    pub series: usize,
}

pub struct Series {
    pub name: String,
    pub points: Vec<(f64, Estimate)>,
}
