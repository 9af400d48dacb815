//! The two sides of the board.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::layout::CELLS_PER_SIDE;

/// A side of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    /// Moves first from the start position.
    South,
    /// Where the game's computer sits.
    North,
}

impl Seat {
    pub(crate) const BOTH: [Self; 2] = [Self::South, Self::North];

    /// The seat across the board.
    #[must_use]
    #[inline]
    pub const fn other(self) -> Self {
        match self {
            Self::South => Self::North,
            Self::North => Self::South,
        }
    }

    /// The name in files and flags.
    pub(crate) const fn key(self) -> &'static str {
        match self {
            Self::South => "south",
            Self::North => "north",
        }
    }

    /// The name in sentences.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::South => "South",
            Self::North => "North",
        }
    }

    /// The index of this seat's pit 1 among the 14 cells.
    pub(crate) const fn first_cell(self) -> u8 {
        CELLS_PER_SIDE as u8 * self as u8
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One value for each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BySeat<T>(pub [T; 2]);

impl<T> BySeat<T> {
    pub fn from_fn(make: impl FnMut(Seat) -> T) -> Self {
        Self(Seat::BOTH.map(make))
    }

    /// With `own` in `seat`.
    pub fn seated(own: T, seat: Seat, other: T) -> Self {
        match seat {
            Seat::South => Self([own, other]),
            Seat::North => Self([other, own]),
        }
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self.0[seat as usize]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat as usize]
    }
}
