//! The ways in which other programs depart from the standard rules, and that we can play.

/// A departure from the standard rules. [`Rules::with`](super::Rules::with) adds one.
// Their bits are in users' files, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HouseRule {
    /// A last stone in an own empty pit is captured even if the facing pit is empty too.
    EmptyCapture = 1,
    /// Nothing is ever captured.
    NoCapture = 2,
    /// A lap passes over the pit that was emptied.
    SkipOrigin = 4,
    /// The game ends only when the side that is to move next has an empty row.
    EndingMover = 8,
    /// The stones that are left at the end go to the side whose row is empty.
    LeftoversFinisher = 16,
    /// The stones that are left at the end count for neither side.
    LeftoversNobody = 32,
    /// The game stops once a store holds more than half of all stones. Searches and exact values
    /// ignore this, as it changes no winner.
    StopAtMajority = 64,
}

impl HouseRule {
    pub(crate) const ALL: [Self; 7] = [
        Self::EmptyCapture,
        Self::NoCapture,
        Self::SkipOrigin,
        Self::EndingMover,
        Self::LeftoversFinisher,
        Self::LeftoversNobody,
        Self::StopAtMajority,
    ];

    /// In file names and in the column `house_rules`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::EmptyCapture => "empty-capture",
            Self::NoCapture => "no-capture",
            Self::SkipOrigin => "skip-origin",
            Self::EndingMover => "ending-mover",
            Self::LeftoversFinisher => "leftovers-finisher",
            Self::LeftoversNobody => "leftovers-nobody",
            Self::StopAtMajority => "stop-at-majority",
        }
    }

    /// The one that it cannot be played with.
    pub(crate) fn rival(self) -> Option<Self> {
        match self {
            Self::EmptyCapture => Some(Self::NoCapture),
            Self::NoCapture => Some(Self::EmptyCapture),
            Self::LeftoversFinisher => Some(Self::LeftoversNobody),
            Self::LeftoversNobody => Some(Self::LeftoversFinisher),
            _ => None,
        }
    }
}
