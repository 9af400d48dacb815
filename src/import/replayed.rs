//! What a game's moves give, for a log's other columns to be checked against.

use std::cmp::Ordering;

use crate::game::layout::{CELLS, CELLS_PER_SIDE, STORE};
use crate::game::{BySeat, Game, Seat};

pub struct Replayed {
    pub stores: BySeat<u8>,
    /// With the stones of each side's pits, which a game may count when it stops at a majority.
    pub swept_stores: BySeat<u8>,
    pub is_over: bool,
    /// Who made each move.
    pub movers: Vec<Seat>,
}

impl Replayed {
    pub fn of(game: &Game) -> Self {
        let end = game.position();
        let movers = game.moves().iter().map(|played| played.seat).collect();
        Self::new(end.cells(), end.is_over(), movers)
    }

    pub fn new(cells: [u8; CELLS], is_over: bool, movers: Vec<Seat>) -> Self {
        let side = |seat: Seat| &cells[seat.first_cell().into()..][..CELLS_PER_SIDE];
        Self {
            stores: BySeat::from_fn(|seat| side(seat)[STORE]),
            swept_stores: BySeat::from_fn(|seat| side(seat).iter().sum()),
            is_over,
            movers,
        }
    }

    /// `None` for a draw.
    pub fn winner(&self) -> Option<Seat> {
        match self.stores[Seat::South].cmp(&self.stores[Seat::North]) {
            Ordering::Greater => Some(Seat::South),
            Ordering::Less => Some(Seat::North),
            Ordering::Equal => None,
        }
    }
}
