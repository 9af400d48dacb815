//! How much a set of games can show, given how they began.
//!
//! An opening that leaves hardly a choice shows nothing. Between players without noise, an opening
//! shows what it can the first time. Both follow from the settings, and not from any game.

use serde::Serialize;

use super::worth::Worth;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shortfall {
    /// Too many games were over, or as good as over, before the players took over.
    NoChoices,
    /// Players without noise replayed a few openings.
    FewOpenings,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Evidence {
    /// Pairs, rounds or single games.
    pub units: u64,
    /// The independent units that they amount to.
    pub samples: u64,
    /// Of the units, those whose opening leaves hardly a choice.
    pub idle_share: f64,
    /// Whether replays of an opening were discounted.
    pub replayed: bool,
    /// Why there is too little for any verdict.
    pub shortfall: Option<Shortfall>,
    #[serde(skip)]
    pub worth: Worth,
}

impl Evidence {
    pub fn is_discounted(&self) -> bool {
        self.worth != Worth::FULL
    }
}
