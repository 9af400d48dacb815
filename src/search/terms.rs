//! The further terms of an evaluation, which no shipped level has.

use std::hint::select_unpredictable as select;

use crate::game::layout::PITS;
use crate::game::{Row, Rows};

/// In thousandths of a stone. Each but the tempo counts for one side, less the same for the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Terms {
    /// For each stone in that pit.
    pub weights: [i16; PITS],
    /// For each pit that is not empty.
    pub mobility: i16,
    /// For each pit whose last stone would fall into the store.
    pub ready_pits: i16,
    /// For being the side to move.
    pub tempo: i16,
}

impl Terms {
    /// In stones, either way. Within these, no score reaches `INFINITY`.
    pub const MAX_WEIGHT: f64 = 2.0;
    pub const MAX_BONUS: f64 = 4.0;

    /// The stones with which each pit is ready.
    pub const READY_STONES: [u8; PITS] = [6, 5, 4, 3, 2, 1];

    /// An unfinished position's worth for the side whose row is `own`.
    #[inline]
    pub fn of(&self, rows: Rows, is_to_move: bool) -> i32 {
        let tempo = i32::from(self.tempo);
        self.of_row(rows.own) - self.of_row(rows.other) + select(is_to_move, tempo, -tempo)
    }

    #[inline]
    fn of_row(&self, row: Row) -> i32 {
        let mut worth = 0;
        for (pit, stones) in row.pits().into_iter().enumerate() {
            worth += i32::from(stones) * i32::from(self.weights[pit]);
        }
        let ready = PITS
            - Row(row.0 ^ Row::from_pits(Self::READY_STONES).0)
                .occupied()
                .len();
        worth += row.occupied().len() as i32 * i32::from(self.mobility);
        worth + ready as i32 * i32::from(self.ready_pits)
    }
}
