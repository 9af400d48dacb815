//! What `check` finds, step by step.

use serde::Serialize;

use crate::game::layout::CELLS;
use crate::game::{Pit, Position};
use crate::player::diagnosis::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StepVerdict {
    Pass,
    Fail,
    /// We could not find out.
    Unchecked,
    /// Worth knowing, and no fault.
    Note,
}

#[derive(Serialize)]
pub struct CheckStep {
    /// Its name for programs.
    pub step: &'static str,
    pub title: &'static str,
    pub verdict: StepVerdict,
    pub finding: String,
    pub remedy: Option<String>,
    pub example: Option<WrongBoard>,
}

/// The first move that shows a difference in the rules.
#[derive(Serialize)]
pub struct WrongBoard {
    pub position: Position,
    pub pit: Pit,
    pub ours: [u8; CELLS],
    pub theirs: [u8; CELLS],
    #[serde(skip)]
    pub drawing: String,
}

/// A step before it has a verdict.
#[derive(Clone, Copy)]
pub struct StepName {
    pub key: &'static str,
    pub title: &'static str,
}

impl StepName {
    pub const fn new(key: &'static str, title: &'static str) -> Self {
        Self { key, title }
    }

    pub fn with(self, verdict: StepVerdict, finding: impl Into<String>) -> CheckStep {
        CheckStep {
            step: self.key,
            title: self.title,
            verdict,
            finding: finding.into(),
            remedy: None,
            example: None,
        }
    }
}

impl CheckStep {
    pub fn remedy(mut self, remedy: impl Into<String>) -> Self {
        self.remedy = Some(remedy.into());
        self
    }

    pub fn example(mut self, outcome: &Outcome) -> Self {
        self.example = Some(WrongBoard {
            position: outcome.position,
            pit: outcome.pit,
            ours: outcome.ours(),
            theirs: outcome.theirs,
            drawing: outcome.boards(),
        });
        self
    }
}
