//! How a job that did its work ended.

use serde::Serialize;

use crate::stats::sprt::Verdict;

/// What a finished job found of its checks. The command's exit code says the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Status {
    /// Every check passed, or there was none: exit code 0.
    #[serde(rename = "pass")]
    Passed,
    /// An expectation, a comparison or a target failed: exit code 1.
    #[serde(rename = "fail")]
    Failed,
    /// The games did not settle the question: exit code 3.
    #[serde(rename = "undecided")]
    Undecided,
    /// A check of a gate refused its input, and the others went on: exit code 2.
    #[serde(rename = "bad-input")]
    BadInput,
    /// The work of one of a gate's checks failed, and the others went on: exit code 4.
    #[serde(rename = "work-failed")]
    WorkFailed,
}

impl Status {
    const WORST_FIRST: [Self; 4] = [
        Self::WorkFailed,
        Self::BadInput,
        Self::Failed,
        Self::Undecided,
    ];

    pub(crate) fn passed_if(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }

    pub(crate) fn undecided_if(lacks_evidence: bool) -> Self {
        if lacks_evidence {
            Self::Undecided
        } else {
            Self::Passed
        }
    }

    pub(crate) fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass => Self::Passed,
            Verdict::Fail => Self::Failed,
            Verdict::Undecided => Self::Undecided,
        }
    }

    pub(crate) fn worst(statuses: impl IntoIterator<Item = Self>) -> Self {
        let statuses: Vec<Self> = statuses.into_iter().collect();
        let mut worst_first = Self::WORST_FIRST.into_iter();
        let worst = worst_first.find(|status| statuses.contains(status));
        worst.unwrap_or(Self::Passed)
    }
}
