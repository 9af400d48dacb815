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
        let had_larger_capture =
            Sowing::all(rows, rules).any(|it| it.captured() > played.captured());
        if had_extra_turn && played.is(Pattern::ExtraTurn) {
            Self::ExtraTurnOrder
        } else if had_larger_capture
            && some_better(&|it| it.turns_capture() > played.turns_capture())
        {
            Self::MissedCapture
        } else if had_extra_turn {
            Self::MissedExtraTurn
        } else if some_better(&|it| it.turns_risk() < played.turns_risk()) {
            Self::AllowedCapture
        } else if is_near_the_end(rows, rules) {
            Self::BadFinish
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

#[cfg(test)]
mod tests {
    use super::MistakeKind::*;
    use super::*;
    use crate::game::Position;

    #[test]
    fn each_kind_has_a_move() {
        for (position, played, best, kind) in [
            ("1,2,3,3,2,1,0/4,4,4,4,4,4,0/s", 5, 6, ExtraTurnOrder),
            ("1,0,5,5,5,5,0/4,4,4,4,4,4,0/s", 3, 1, MissedCapture),
            // The capture is still there after the extra turn.
            ("1,0,5,5,5,1,0/4,4,4,4,4,4,0/s", 3, 6, MissedCapture),
            ("1,0,5,5,5,1,0/4,4,4,4,4,4,0/s", 1, 6, MissedExtraTurn),
            ("4,4,4,4,4,4,0/4,4,4,4,4,4,0/s", 1, 3, MissedExtraTurn),
            ("2,2,2,2,3,5,0/1,0,7,7,7,7,0/s", 1, 5, AllowedCapture),
            ("0,0,0,0,3,2,0/4,4,4,4,4,4,0/s", 5, 6, BadFinish),
            ("4,4,4,4,4,4,0/4,4,4,4,4,4,0/s", 1, 2, QuietError),
        ] {
            let rows = position.parse::<Position>().unwrap().rows();
            let [played, best] = [played, best].map(|number| Pit::new(number).unwrap());
            let found = MistakeKind::of(rows, played, Pits::from_iter([best]), Rules::default());
            assert_eq!(found, kind, "{position}");
        }
    }
}
