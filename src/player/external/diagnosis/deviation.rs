//! The ways in which other programs are known to depart from our rules.

use serde::Serialize;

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
    pub const ALL: [Self; 16] = [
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
    ];

    pub fn names(deviations: &[Self]) -> String {
        let names: Vec<&str> = deviations.iter().map(|it| it.description().name).collect();
        names.join(", and ")
    }

    pub fn remedies(deviations: &[Self]) -> String {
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
                remedy: "try --empty-capture",
                rules: &[Rule::Capture],
            },
            Self::NoEmptyCapture => Description {
                name: "it captures only when the facing pit holds stones",
                remedy: "try without --empty-capture",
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
            Self::NoFinalSweep => Description {
                name: "it returns the board without the final sweep",
                remedy: SWEEP,
                rules: &[Rule::FinalSweep],
            },
        }
    }
}
