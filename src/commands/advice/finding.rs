//! What the test of one claim found.

use serde::Serialize;

use super::claims::{Claim, Condition};
use crate::game::{GradedGame, Pit, Position};
use crate::stats::{Estimate, LENGTH_CAP, Ratio, Worth};

/// With fewer samples, a claim is not judged.
pub const MIN_GAMES: u64 = 30;
/// The least common multiple of 1 to 6, so that a mean over some pits is a whole number of these.
pub const PARTS: u64 = 60;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Holds,
    HoldsOnlyWhen,
    DoesNotHold,
    /// The page's words are too open to be true or false.
    NotJudged,
    /// The rules lack what it speaks of.
    NoMeaning,
    #[default]
    CannotBeTested,
}

#[derive(Default, Serialize)]
pub struct Finding {
    pub rule: u8,
    pub claim: Claim,
    pub verdict: Verdict,
    /// What the gain must be above, if that decides the verdict.
    pub bar: Option<f64>,
    pub cases: u64,
    /// Those with a case.
    pub games: u64,
    /// What those amount to, given the repeats.
    pub samples: u64,
    pub cases_per_game: Estimate,
    /// For a claim about moves.
    #[serde(flatten)]
    pub moves: Option<MoveFigures>,
    /// For a claim about games.
    #[serde(flatten)]
    pub shares: Option<Shares>,
    pub only_when: Option<Split>,
    pub example: Option<Example>,
    pub exception: Option<Example>,
}

#[derive(Default, Serialize)]
pub struct MoveFigures {
    /// Of a move that follows the advice.
    pub optimal_rate: Estimate,
    pub others_optimal_rate: Estimate,
    /// The mean margin after the advised moves of a position, less that after its others.
    pub gain: Estimate,
    /// Of the cases, those in which an advised move is better than all the others.
    pub better_rate: Estimate,
    /// For advice that the page gives for late in the game above all.
    pub late_gain: Option<Estimate>,
    pub early_gain: Option<Estimate>,
}

#[derive(Default, Serialize)]
pub struct Shares {
    /// Of the cases, those that are as the claim says.
    pub share: Estimate,
    /// What chance would give, if the claim has to beat that.
    pub reference_share: Option<Estimate>,
}

/// Advice that pays on one side of a condition, and not on the other.
#[derive(Serialize)]
pub struct Split {
    pub condition: Condition,
    /// Whether it pays where the condition is met, or where it is not.
    pub is_met: bool,
    pub gain: Estimate,
    pub gain_otherwise: Estimate,
}

#[derive(Serialize)]
pub struct Example {
    pub game: u64,
    pub ply: usize,
    pub position: Position,
    /// The best advised move, or for a claim about games the move that it is about.
    pub pit: Pit,
    /// The best of the others.
    pub other_pit: Option<Pit>,
    /// Perfect play after each of the two, or else the game.
    #[serde(skip)]
    pub lines: Vec<GradedGame>,
}

impl Finding {
    pub(super) fn without_meaning(claim: Claim) -> Self {
        Self {
            rule: claim.rule(),
            claim,
            verdict: Verdict::NoMeaning,
            ..Self::default()
        }
    }

    /// With nothing but how often it arises. `cases` has each game's.
    pub(super) fn counted(claim: Claim, cases: &Ratio, worth: Worth) -> Self {
        Self {
            rule: claim.rule(),
            claim,
            cases: cases.x,
            cases_per_game: cases.discounted(worth).estimate(0.0..=LENGTH_CAP),
            ..Self::default()
        }
    }
}
