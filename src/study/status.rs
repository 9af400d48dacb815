//! How a job that did its work ended.

/// What a finished job found of its checks. The command's exit code says the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Every check passed, or there was none: exit code 0.
    Passed,
    /// An expectation, a comparison or a target failed: exit code 1.
    Failed,
    /// The games did not settle the question: exit code 3.
    Undecided,
}

impl Status {
    pub(crate) fn passed_if(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }
}
