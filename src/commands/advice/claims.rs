//! The page's advice as claims that can be tested.

use serde::Serialize;

use crate::game::pattern::{BIG_CAPTURE, Pattern, Sowing, pits_with};
use crate::game::{HouseRule, Pits, Position, Rules};

/// With this many stones in play or fewer, it is late in the game.
pub const LATE_STONES: u8 = 16;

/// In the page's order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Claim {
    #[default]
    ExtraTurn,
    FeedingExtraTurn,
    ExposingExtraTurn,
    DangerNeedsEmptyPit,
    FillingThreatenedPit,
    SmallCapture,
    CaptureAfterEmptying,
    SowingAcross,
    LoneStone,
    KeepAStone,
    CapturesDecide,
    ComputerStores,
}

/// What the page's own words allow to be tested. No threshold of ours decides a verdict.
#[derive(Clone, Copy, PartialEq)]
pub enum Test {
    /// The advised moves gain more than this many stones on average.
    GainsOver(f64),
    /// "Not automatically bad".
    IsSometimesBest,
    /// "Only".
    HasNoException,
    /// "Prefers".
    BeatsChance,
    /// None, since the page leaves it to the reader when to follow the advice.
    Hedged,
    /// None, since the page says "often" or "decide", and gives no share.
    Unquantified,
}

impl Claim {
    /// Those that say which moves to play. The others say what happens in games.
    pub const ABOUT_MOVES: [Self; 8] = [
        Self::ExtraTurn,
        Self::FeedingExtraTurn,
        Self::ExposingExtraTurn,
        Self::FillingThreatenedPit,
        Self::SmallCapture,
        Self::SowingAcross,
        Self::LoneStone,
        Self::KeepAStone,
    ];

    /// The number of the rule of thumb that it is part of.
    pub fn rule(self) -> u8 {
        match self {
            Self::ExtraTurn | Self::FeedingExtraTurn | Self::ExposingExtraTurn => 1,
            Self::DangerNeedsEmptyPit | Self::FillingThreatenedPit => 2,
            Self::SmallCapture => 3,
            Self::CaptureAfterEmptying => 4,
            Self::SowingAcross => 5,
            Self::LoneStone => 6,
            Self::KeepAStone => 7,
            Self::CapturesDecide => 8,
            Self::ComputerStores => 9,
        }
    }

    /// Whether what it speaks of exists under these rules.
    pub fn has_meaning_under(self, rules: Rules) -> bool {
        match self {
            Self::ExtraTurn | Self::SowingAcross | Self::LoneStone | Self::ComputerStores => true,
            // It warns that running dry ends the game, and gives the other side its whole row.
            Self::KeepAStone => rules.leftover_sign() == 1 && !rules.has(HouseRule::EndingMover),
            _ => !rules.has(HouseRule::NoCapture),
        }
    }

    pub fn test(self) -> Test {
        match self {
            // It is to be worth more than its stone.
            Self::ExtraTurn => Test::GainsOver(1.0),
            Self::FillingThreatenedPit | Self::SmallCapture | Self::KeepAStone => {
                Test::GainsOver(0.0)
            }
            Self::SowingAcross => Test::IsSometimesBest,
            Self::DangerNeedsEmptyPit => Test::HasNoException,
            Self::ComputerStores => Test::BeatsChance,
            Self::FeedingExtraTurn | Self::ExposingExtraTurn | Self::LoneStone => Test::Hedged,
            Self::CaptureAfterEmptying | Self::CapturesDecide => Test::Unquantified,
        }
    }

    /// `None` unless the position has both a move that follows the advice and one that does not.
    pub fn case(self, position: Position, rules: Rules) -> Option<Case> {
        let legal = position.legal_moves();
        let with = |pattern| pits_with(pattern, position.rows(), rules);
        let avoiding = |pits: Pits| [legal.without(pits), pits];
        let declining = |pattern| {
            let extra_turns = with(Pattern::ExtraTurn);
            [legal.without(extra_turns), extra_turns.and(with(pattern))]
        };
        let [advised, others] = match self {
            Self::ExtraTurn => [
                with(Pattern::ExtraTurn),
                legal.without(with(Pattern::ExtraTurn)),
            ],
            Self::FeedingExtraTurn => declining(Pattern::FeedsCapture),
            Self::ExposingExtraTurn => declining(Pattern::ExposesPit),
            Self::FillingThreatenedPit => avoiding(with(Pattern::FillsThreatenedPit)),
            Self::SmallCapture => [with(Pattern::SmallCapture), with(Pattern::Quiet)],
            Self::SowingAcross => {
                let quiet = with(Pattern::Quiet);
                let across = with(Pattern::SowsAcross);
                [quiet.and(across), quiet.without(across)]
            }
            Self::LoneStone => [
                with(Pattern::LoneStone),
                legal.without(with(Pattern::LoneStone)),
            ],
            Self::KeepAStone if !is_safely_ahead(position) => avoiding(with(Pattern::RunsDry)),
            _ => return None,
        };
        let case = Case {
            position,
            rules,
            advised,
            others,
        };
        (!advised.is_empty() && !others.is_empty()).then_some(case)
    }
}

/// Whether the mover's store beats the other store and the other row together.
fn is_safely_ahead(position: Position) -> bool {
    position.lead(position.turn()) > position.rows().other.stones().into()
}

/// A position in which a claim makes a difference.
pub struct Case {
    pub position: Position,
    rules: Rules,
    pub advised: Pits,
    pub others: Pits,
}

/// What a claim may depend on. Each is tried on every claim, both ways round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    Late,
    AdvisedFeedsCapture,
    AdvisedCaptures,
    OtherAllowsBigCapture,
    OtherCaptures,
    OtherGivesExtraTurn,
    /// However its turn goes on, each other move leaves a big capture, and some advised one none.
    OnlyAdvisedAvoidsBigCapture,
}

impl Condition {
    pub const ALL: [Self; 7] = [
        Self::Late,
        Self::AdvisedFeedsCapture,
        Self::AdvisedCaptures,
        Self::OtherAllowsBigCapture,
        Self::OtherCaptures,
        Self::OtherGivesExtraTurn,
        Self::OnlyAdvisedAvoidsBigCapture,
    ];

    pub fn is_met_in(self, case: &Case) -> bool {
        let rows = case.position.rows();
        let some = |pits: Pits, pattern| !pits.and(pits_with(pattern, rows, case.rules)).is_empty();
        let is_safe = |pit| Sowing::new(rows, pit, case.rules).turns_risk() < BIG_CAPTURE;
        match self {
            Self::Late => rows.stones() <= LATE_STONES,
            Self::AdvisedFeedsCapture => some(case.advised, Pattern::FeedsCapture),
            Self::AdvisedCaptures => some(case.advised, Pattern::Capture),
            Self::OtherAllowsBigCapture => some(case.others, Pattern::AllowsBigCapture),
            Self::OtherCaptures => some(case.others, Pattern::Capture),
            Self::OtherGivesExtraTurn => some(case.others, Pattern::ExtraTurn),
            Self::OnlyAdvisedAvoidsBigCapture => {
                !case.others.into_iter().any(is_safe) && case.advised.into_iter().any(is_safe)
            }
        }
    }
}
