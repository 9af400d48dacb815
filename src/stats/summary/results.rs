//! Who won, overall and after each first turn.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::game::Position;
use crate::stats::outcomes::Outcomes;
use crate::stats::tally::FirstTurn;
use crate::stats::{Estimate, Worth};

#[derive(Serialize)]
pub struct Results {
    pub south_wins: u64,
    pub north_wins: u64,
    pub draws: u64,
    pub south_win_rate: Estimate,
    pub north_win_rate: Estimate,
    pub draw_rate: Estimate,
    pub south_score: Estimate,
}

impl Results {
    pub(super) fn new(south: &Outcomes, worth: Worth) -> Self {
        let games = south.games();
        Self {
            south_wins: south.wins(),
            north_wins: south.losses(),
            draws: south.draws(),
            south_win_rate: Estimate::share_of(south.wins(), games, worth),
            north_win_rate: Estimate::share_of(south.losses(), games, worth),
            draw_rate: Estimate::share_of(south.draws(), games, worth),
            south_score: south.score(worth),
        }
    }
}

#[derive(Serialize)]
pub struct FirstTurnResults {
    pub first_turn: String,
    pub start: Option<Position>,
    pub games: u64,
    #[serde(flatten)]
    pub results: Results,
}

impl FirstTurnResults {
    /// In order of start position, then of notation.
    pub(super) fn list(first_turns: &BTreeMap<FirstTurn, Outcomes>, worth: Worth) -> Vec<Self> {
        let mut list = Vec::new();
        for (turn, outcomes) in first_turns {
            list.push(Self {
                first_turn: turn.notation(),
                start: turn.start,
                games: outcomes.games(),
                results: Results::new(outcomes, worth),
            });
        }
        list.sort_by(|a, b| (a.start, &a.first_turn).cmp(&(b.start, &b.first_turn)));
        list
    }
}
