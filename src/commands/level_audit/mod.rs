//! What a level is like to play against, apart from its strength. `audit` and `tune` report it.

mod line_search;
mod move_odds;
pub mod page;
mod rote;
mod seats;
pub mod settings;
mod variety;

use serde::Serialize;

pub use self::rote::Rote;
use self::seats::SeatScores;
use self::settings::{Effort, usual_width};
use self::variety::Variety;
use crate::arena::Setup;
use crate::error::Result;
use crate::game::Seat;
use crate::job::Journal;
use crate::player::Player;
use crate::stats::seats::Seats;
use crate::stats::shape::Shape;

#[derive(Default, Serialize)]
pub struct LevelAudit {
    pub player: String,
    pub max_pits: usize,
    pub width: usize,
    /// Whether that is less than `audit` takes unless it is told otherwise.
    pub is_narrow: bool,
    /// By the person's seat.
    pub rote: Seats<Rote>,
    pub variety: Variety,
    pub seats: SeatScores,
    pub shape: Shape,
}

impl LevelAudit {
    pub fn blank() -> Self {
        Self {
            rote: Seats::from_fn(|_| Rote::blank()),
            seats: SeatScores::blank(),
            ..Self::default()
        }
    }

    /// Of the setup, only the rules and the draws count: people begin at the start.
    pub fn take(
        journal: &mut Journal,
        setup: &Setup,
        player: &Player,
        effort: Effort,
    ) -> Result<Self> {
        let setup = &setup.without_openings();
        let [south, north] = Seat::BOTH;
        let rote = Seats {
            south: Rote::find(journal, setup, player, south, effort)?,
            north: Rote::find(journal, setup, player, north, effort)?,
        };
        let variety = variety::measure(journal, setup, player, effort.games)?;
        let (seats, shape) = seats::measure(journal, setup, player, effort.games)?;
        Ok(Self {
            player: player.to_string(),
            max_pits: effort.max_pits,
            width: effort.width,
            is_narrow: effort.width < usual_width(player),
            rote,
            variety,
            seats,
            shape,
        })
    }

    /// That of the seat whose line won more often.
    pub fn surest_rote(&self) -> (Seat, &Rote) {
        let [south, north] = self.rote.both();
        if north.1.win_rate.value > south.1.win_rate.value {
            north
        } else {
            south
        }
    }
}
