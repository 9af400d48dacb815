//! The moves that lost stones, and which of them to list.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::game::layout::CELLS;
use crate::game::{Pit, Position, Seat};

const LISTED_MISTAKES: usize = 6;

/// Where a move was made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub game: u64,
    pub index: usize,
}

/// Each distinct mistake, with how often it was made. There may be millions, so they are packed.
#[derive(Default)]
pub struct MistakeBook(FxHashMap<PackedMove, Occurrences>);

type PackedMove = ([u8; CELLS], Seat, Pit);

struct Occurrences {
    /// Of the first.
    game: u64,
    index: u16,
    stones_lost: u8,
    times: u32,
}

impl Occurrences {
    fn place(&self) -> Place {
        Place {
            game: self.game,
            index: self.index.into(),
        }
    }
}

impl MistakeBook {
    pub fn add(&mut self, place: Place, position: Position, pit: Pit, stones_lost: u8) {
        let first = Occurrences {
            game: place.game,
            index: place.index as u16,
            stones_lost,
            times: 0,
        };
        let known = self.0.entry(packed(position, pit)).or_insert(first);
        known.times = known.times.saturating_add(1);
    }

    pub fn times(&self, position: Position, pit: Pit) -> u64 {
        let made = self.0.get(&packed(position, pit));
        made.map_or(0, |made| made.times.into())
    }

    pub fn worst(&self) -> Vec<Place> {
        first_by(self.0.values(), |it| [it.stones_lost.into(), it.times])
    }

    pub fn most_repeated(&self) -> Vec<Place> {
        let repeated = self.0.values().filter(|made| made.times > 1);
        first_by(repeated, |it| [it.times, it.stones_lost.into()])
    }
}

fn packed(position: Position, pit: Pit) -> PackedMove {
    (position.cells(), position.turn(), pit)
}

/// Those with the highest `weight`, and among equals the earliest.
fn first_by<'a>(
    all: impl Iterator<Item = &'a Occurrences>,
    weight: fn(&Occurrences) -> [u32; 2],
) -> Vec<Place> {
    let mut first = Vec::new();
    for made in all {
        let rank = (Reverse(weight(made)), made.place());
        first.insert(first.partition_point(|listed| *listed < rank), rank);
        first.truncate(LISTED_MISTAKES);
    }
    first.into_iter().map(|(_, place)| place).collect()
}
