//! What a game's moves give, for a log's other columns to be checked against.

use std::cmp::Ordering;

use crate::game::{BySeat, Game, Seat};

pub struct Replayed {
    pub stores: BySeat<u8>,
    pub is_over: bool,
    /// Who made each move.
    pub movers: Vec<Seat>,
}

impl Replayed {
    pub fn of(game: &Game) -> Self {
        let end = game.position();
        Self {
            stores: BySeat::from_fn(|seat| end.store(seat)),
            is_over: end.is_over(),
            movers: game.moves().iter().map(|played| played.seat).collect(),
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
