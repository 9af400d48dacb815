//! A position in a report, and the lines that a reader can step through from it.

use crate::game::drawing::Mark;
use crate::game::{Move, Position};

#[derive(Clone)]
pub struct Board {
    pub caption: String,
    pub position: Position,
    pub marks: Vec<Mark>,
    /// Only a web page has these.
    pub lines: Vec<Line>,
}

impl Board {
    pub fn new(caption: String, position: Position, marks: impl Into<Vec<Mark>>) -> Self {
        Self {
            caption,
            position,
            marks: marks.into(),
            lines: Vec::new(),
        }
    }

    pub fn with_lines(self, lines: impl IntoIterator<Item = Line>) -> Self {
        Self {
            lines: lines.into_iter().collect(),
            ..self
        }
    }
}

#[derive(Clone)]
pub struct Line {
    pub name: String,
    /// What its values are.
    pub measure: &'static str,
    pub start: Position,
    pub start_value: Option<i32>,
    pub steps: Vec<LineStep>,
    /// After how many steps it has the board's position.
    pub shown_at: usize,
}

#[derive(Clone)]
pub struct LineStep {
    pub played: Move,
    pub text: String,
    /// After the move.
    pub value: Option<i32>,
}
