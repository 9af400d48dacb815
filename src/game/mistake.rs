//! The kinds of move that lose stones.

use serde::{Serialize, Serializer};

use super::pattern::{Pattern, Sowing, is_near_the_end};
use super::{Pit, Pits, Rows, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum MistakeKind {
    MissedCapture,
    AllowedCapture,
    MissedExtraTurn,
    ExtraTurnOrder,
    BadFinish,
    #[default]
    QuietError,
}

impl MistakeKind {
    pub const ALL: [Self; 6] = [
        Self::MissedCapture,
        Self::AllowedCapture,
        Self::MissedExtraTurn,
        Self::ExtraTurnOrder,
        Self::BadFinish,
        Self::QuietError,
    ];

    /// The first kind that fits a move which is not among the `best`.
    pub fn of(rows: Rows, pit: Pit, best: Pits, rules: Rules) -> Self {
        let played = Sowing::new(rows, pit, rules);
        let better = best.map(|pit| Sowing::new(rows, pit, rules));
        let some_better = |test: &dyn Fn(Sowing) -> bool| better.clone().any(test);
        let had_extra_turn = some_better(&|it| it.is(Pattern::ExtraTurn));
        if is_near_the_end(rows, rules) {
            Self::BadFinish
        } else if had_extra_turn && played.is(Pattern::ExtraTurn) {
            Self::ExtraTurnOrder
        } else if some_better(&|it| it.captured() > played.captured()) {
            Self::MissedCapture
        } else if had_extra_turn {
            Self::MissedExtraTurn
        } else if some_better(&|it| it.threat() < played.threat()) {
            Self::AllowedCapture
        } else {
            Self::QuietError
        }
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::MissedCapture => "missed-capture",
            Self::AllowedCapture => "allowed-capture",
            Self::MissedExtraTurn => "missed-extra-turn",
            Self::ExtraTurnOrder => "extra-turn-order",
            Self::BadFinish => "bad-finish",
            Self::QuietError => "quiet-error",
        }
    }
}

impl Serialize for MistakeKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.key())
    }
}
