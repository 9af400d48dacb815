//! Where a player sits on each stream.

use super::storable::Choice;
use crate::game::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    South,
    North,
    /// A pair of games with the seats swapped.
    Both,
}

impl Seating {
    pub fn seats(self) -> &'static [Seat] {
        match self {
            Self::South => &[Seat::South],
            Self::North => &[Seat::North],
            Self::Both => &Seat::BOTH,
        }
    }
}

impl Choice for Seating {
    const KIND: &str = "seat";
    const ALL: &[Self] = &[Self::North, Self::South, Self::Both];

    fn word(self) -> &'static str {
        match self {
            Self::South => "south",
            Self::North => "north",
            Self::Both => "both",
        }
    }
}

impl From<Seat> for Seating {
    fn from(seat: Seat) -> Self {
        match seat {
            Seat::South => Self::South,
            Seat::North => Self::North,
        }
    }
}
