//! A value for each seat, under the seat's name in JSON.

use serde::Serialize;

use crate::game::Seat;

#[derive(Default, Serialize)]
pub struct Seats<T> {
    pub south: T,
    pub north: T,
}

impl<T> Seats<T> {
    pub fn from_fn(mut make: impl FnMut(Seat) -> T) -> Self {
        Self {
            south: make(Seat::South),
            north: make(Seat::North),
        }
    }

    pub fn both(&self) -> [(Seat, &T); 2] {
        [(Seat::South, &self.south), (Seat::North, &self.north)]
    }
}
