//! A game with the exact margin of every pit, in those of its positions that are covered.

use crate::commands::exact_values::{PitMargins, PositionValues, moves_within};
use crate::commands::game_source::changed;
use crate::error::Result;
use crate::game::{Game, Position};
use crate::stats::Original;

pub struct SolvedGame<'a> {
    pub number: u64,
    pub game: &'a Game,
    pub original: Original,
    /// Those with several moves.
    pub positions: Vec<SolvedPosition>,
}

pub struct SolvedPosition {
    /// Of the move that was played in it.
    pub index: usize,
    pub position: Position,
    pub margins: PitMargins,
}

impl<'a> SolvedGame<'a> {
    pub fn new(
        number: u64,
        game: &'a Game,
        original: Original,
        values: &PositionValues,
        max_stones: u8,
    ) -> Result<Self> {
        let mut positions = Vec::new();
        for (index, position, _) in moves_within(game, max_stones) {
            let margins = values
                .pit_margins(position)
                .ok_or_else(|| changed(number))?;
            if position.legal_moves().len() > 1 {
                positions.push(SolvedPosition {
                    index,
                    position,
                    margins,
                });
            }
        }
        Ok(Self {
            number,
            game,
            original,
            positions,
        })
    }
}
