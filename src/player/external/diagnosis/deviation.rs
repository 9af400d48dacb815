//! The ways in which other programs are known to depart from our rules.

use serde::Serialize;

use crate::game::{HouseRule, Rules};

/// What `check` tries one by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Sowing,
    ExtraTurn,
    Capture,
    CaptureAfterLap,
    Laps,
    Ending,
    FinalSweep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deviation {
    BoardBeforeTheMove,
    BoardFromMoversSeat,
    EmptyCapture,
    NoEmptyCapture,
    NoCapture,
    CaptureLeavesLandingStone,
    CaptureInOtherRow,
    NoCaptureAfterLap,
    SkipsEmptiedPit,
    SowsIntoOtherStore,
    EndsOnlyWhenSideToMoveIsEmpty,
    EndsOnlyWhenSideThatMovedIsEmpty,
    EndsAtMajority,
    LeftoversToWhoeverRanOut,
    LeftoversDiscarded,
    NoFinalSweep,
    // These are the standard, and differ only from a house rule.
    Captures,
    SowsIntoEmptiedPit,
    EndsWhenEitherRowIsEmpty,
    LeftoversToOwner,
    /// It changes no winner, so it is allowed with [`Self::EndsAtMajority`].
    SweepsAtMajority,
}

pub struct Description {
    pub name: &'static str,
    pub remedy: &'static str,
    /// Those that it breaks.
    pub rules: &'static [Rule],
}

const END_ON_EITHER_ROW: &str = "end the game as soon as either row is empty";
const SWEEP: &str = "when the game ends, put what is left in each row into that side's own store";

impl Deviation {
    /// Those that a board can show.
    pub const ALL: [Self; 20] = [
        Self::BoardBeforeTheMove,
        Self::BoardFromMoversSeat,
        Self::EmptyCapture,
        Self::NoEmptyCapture,
        Self::NoCapture,
        Self::CaptureLeavesLandingStone,
        Self::CaptureInOtherRow,
        Self::NoCaptureAfterLap,
        Self::SkipsEmptiedPit,
        Self::SowsIntoOtherStore,
        Self::EndsOnlyWhenSideToMoveIsEmpty,
        Self::EndsOnlyWhenSideThatMovedIsEmpty,
        Self::EndsAtMajority,
        Self::LeftoversToWhoeverRanOut,
        Self::LeftoversDiscarded,
        Self::NoFinalSweep,
        Self::Captures,
        Self::SowsIntoEmptiedPit,
        Self::EndsWhenEitherRowIsEmpty,
        Self::LeftoversToOwner,
    ];

    /// The rules that have it, if we can play it.
    pub fn applied_to(self, rules: Rules) -> Option<Rules> {
        use HouseRule::*;
        Some(match self {
            Self::EmptyCapture => rules.with(EmptyCapture),
            Self::NoEmptyCapture => rules.without(EmptyCapture),
            Self::NoCapture => rules.with(NoCapture),
            Self::Captures => rules.without(NoCapture),
            Self::SkipsEmptiedPit => rules.with(SkipOrigin),
            Self::SowsIntoEmptiedPit => rules.without(SkipOrigin),
            Self::EndsOnlyWhenSideToMoveIsEmpty => rules.with(EndingMover),
            Self::EndsWhenEitherRowIsEmpty => rules.without(EndingMover),
            Self::EndsAtMajority => rules.with(StopAtMajority),
            Self::LeftoversToWhoeverRanOut => rules.with(LeftoversFinisher),
            Self::LeftoversDiscarded | Self::NoFinalSweep => rules.with(LeftoversNobody),
            Self::LeftoversToOwner => rules.without(LeftoversFinisher).without(LeftoversNobody),
            _ => return None,
        })
    }

    /// The rules with those of them that we can play.
    pub fn playable_part(deviations: &[Self], rules: Rules) -> Rules {
        let apply = |rules, deviation: &Self| deviation.applied_to(rules).unwrap_or(rules);
        deviations.iter().fold(rules, apply)
    }

    /// The flags with which we play as a program with all of these does, if we can.
    pub fn flags(deviations: &[Self], rules: Rules) -> Option<Vec<String>> {
        let theirs = deviations
            .iter()
            .try_fold(rules, |rules, it| it.applied_to(rules))?;
        Some(theirs.flags_from(rules)).filter(|flags| !flags.is_empty())
    }

    pub fn names(deviations: &[Self]) -> String {
        let names: Vec<&str> = deviations.iter().map(|it| it.description().name).collect();
        names.join(", and ")
    }

    pub fn remedies(deviations: &[Self], rules: Rules) -> String {
        let fixes = Self::fixes(deviations);
        match Self::flags(deviations, rules) {
            Some(flags) => format!("try {}, or else {fixes}", flags.join(" ")),
            None => fixes,
        }
    }

    /// What to change in the program.
    pub fn fixes(deviations: &[Self]) -> String {
        let mut remedies: Vec<&str> = deviations
            .iter()
            .map(|it| it.description().remedy)
            .collect();
        remedies.dedup();
        remedies.join(", and ")
    }

    pub fn description(self) -> Description {
        match self {
            Self::BoardBeforeTheMove => Description {
                name: "it returns the board from before its move",
                remedy: "return the board that its own rules give after the move",
                rules: &[Rule::Sowing],
            },
            Self::BoardFromMoversSeat => Description {
                name: "as North, it returns the board with its own pits first",
                remedy: "put South's cells first, or return own, other and both stores in place \
                         of board",
                rules: &[Rule::Sowing],
            },
            Self::EmptyCapture => Description {
                name: "it plays empty capture, and so takes its last stone although the facing \
                       pit is empty",
                remedy: "capture only when the facing pit holds stones",
                rules: &[Rule::Capture],
            },
            Self::NoEmptyCapture => Description {
                name: "it captures only when the facing pit holds stones",
                remedy: "capture also when the facing pit is empty",
                rules: &[Rule::Capture],
            },
            Self::NoCapture => Description {
                name: "it makes no capture",
                remedy: "when the last stone falls into an own empty pit that faces stones, store \
                         both pits",
                rules: &[Rule::Capture, Rule::CaptureAfterLap],
            },
            Self::CaptureLeavesLandingStone => Description {
                name: "its capture leaves the landing stone in the pit",
                remedy: "store that stone too",
                rules: &[Rule::Capture, Rule::CaptureAfterLap],
            },
            Self::CaptureInOtherRow => Description {
                name: "it also captures when the last stone falls into the other side's row",
                remedy: "capture only from the mover's own pits",
                rules: &[Rule::Capture],
            },
            Self::NoCaptureAfterLap => Description {
                name: "it captures only if the stones have not been round the board",
                remedy: "capture after a lap too",
                rules: &[Rule::CaptureAfterLap],
            },
            Self::SkipsEmptiedPit => Description {
                name: "the emptied pit is skipped in a lap",
                remedy: "drop a stone into that pit too",
                rules: &[Rule::Laps],
            },
            Self::SowsIntoOtherStore => Description {
                name: "it sows into the other side's store",
                remedy: "pass over that store",
                rules: &[Rule::Laps],
            },
            Self::EndsOnlyWhenSideToMoveIsEmpty => Description {
                name: "the game ends only when the row of the side that is to move next is empty",
                remedy: END_ON_EITHER_ROW,
                rules: &[Rule::Ending],
            },
            Self::EndsOnlyWhenSideThatMovedIsEmpty => Description {
                name: "the game ends only when the row of the side that just moved is empty",
                remedy: END_ON_EITHER_ROW,
                rules: &[Rule::Ending],
            },
            Self::EndsAtMajority => Description {
                name: "the game ends at a majority, once a store has more than half of the stones",
                remedy: "play on until a row is empty",
                rules: &[Rule::Ending],
            },
            Self::LeftoversToWhoeverRanOut => Description {
                name: "the leftovers go to whoever ran out",
                remedy: SWEEP,
                rules: &[Rule::FinalSweep],
            },
            Self::LeftoversDiscarded => Description {
                name: "the last stones leave the pits and count for nobody",
                remedy: SWEEP,
                rules: &[Rule::FinalSweep],
            },
            Self::Captures => Description {
                name: "it captures",
                remedy: "leave a last stone in an own empty pit where it is",
                rules: &[Rule::Capture, Rule::CaptureAfterLap],
            },
            Self::SowsIntoEmptiedPit => Description {
                name: "a lap drops a stone into the emptied pit too",
                remedy: "pass over that pit",
                rules: &[Rule::Laps],
            },
            Self::EndsWhenEitherRowIsEmpty => Description {
                name: "the game ends as soon as either row is empty",
                remedy: "end it only when the side that is to move next has an empty row",
                rules: &[Rule::Ending],
            },
            Self::LeftoversToOwner => Description {
                name: "each side keeps its own leftovers",
                remedy: "give them to whom the rule of leftovers says",
                rules: &[Rule::FinalSweep],
            },
            Self::SweepsAtMajority => Description {
                name: "the game ends at a majority, and the stones in the pits are then swept",
                remedy: "leave the stores as they stand at a majority, and add --stop-at-majority",
                rules: &[Rule::Ending],
            },
            Self::NoFinalSweep => Description {
                name: "it returns the board without the final sweep",
                remedy: "return the board after that sweep, if your game has one",
                rules: &[Rule::FinalSweep],
            },
        }
    }
}
