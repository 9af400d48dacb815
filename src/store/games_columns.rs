//! The columns of a `games.csv` that a spreadsheet may have saved again.

use super::games::Columns;
use crate::error::{Result, bad_input};
use crate::game::{BySeat, Seat};
use crate::import::Header;

/// Where each column is, if the file has it.
pub struct ColumnIndices {
    pub game: usize,
    pub moves: usize,
    pub scores: BySeat<usize>,
    pub winner: Option<usize>,
    pub length: Option<usize>,
    pub start: Option<usize>,
    pub opening_plies: usize,
    pub pair: Option<usize>,
    pub depths: BySeat<Option<usize>>,
    pub unrepeatable: Option<usize>,
}

impl ColumnIndices {
    pub fn new(header: &Header) -> Result<Self> {
        let optional = |name: &str| header.place_of(name);
        let required = |name: &str| {
            optional(name).ok_or_else(|| bad_input!("the header has no column {name}; restore it"))
        };
        Ok(Self {
            game: required("game")?,
            moves: required("moves")?,
            scores: BySeat([required("south_score")?, required("north_score")?]),
            winner: optional("winner"),
            length: optional("length"),
            start: optional("start"),
            opening_plies: required("opening_plies")?,
            pair: optional("pair"),
            depths: BySeat([optional("south_depths"), optional("north_depths")]),
            unrepeatable: optional("unrepeatable"),
        })
    }

    /// The columns to write for a copy of these games.
    pub fn present(&self) -> Columns {
        Columns {
            pair: self.pair.is_some(),
            depths: self.depths[Seat::South].is_some(),
            unrepeatable: self.unrepeatable.is_some(),
        }
    }
}
