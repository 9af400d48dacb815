//! An expectation that could not be checked.

use serde::Serialize;

use crate::settings::Expectation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    /// It is a printed figure, and the seed, the generator or the number of games has changed.
    OtherGames,
    OtherCommand,
    /// `merge` checks it.
    Shard,
}

#[derive(Clone, Serialize)]
pub struct Unchecked {
    pub figure: String,
    pub label: Option<String>,
    #[serde(skip)]
    pub german_label: Option<String>,
    pub expected: String,
    pub cause: Obstacle,
}

impl Unchecked {
    pub fn new(expectation: Expectation, cause: Obstacle) -> Self {
        Self {
            figure: expectation.figure,
            label: expectation.label,
            german_label: expectation.german_label,
            expected: expectation.misprint.unwrap_or(expectation.accepted.text),
            cause,
        }
    }
}
