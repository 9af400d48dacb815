//! What every form of file is taken apart into.

use super::columns::Column;
use super::line::{Spelling, WrittenGame};
use crate::error::{Result, require};
use crate::game::{BySeat, Seat};
use crate::text;

/// Takes each row with its line. An error that is passed in is that row's alone.
pub type VisitRow<'a> = &'a mut dyn FnMut(u64, Result<Row>) -> Result<()>;

/// The text of each [`Column`] that there is.
#[derive(Default)]
pub struct Row<'a>([Option<&'a str>; Column::ALL.len()]);

impl<'a> Row<'a> {
    pub fn from_fn(field: impl FnMut(Column) -> Option<&'a str>) -> Self {
        Self(Column::ALL.map(field))
    }

    pub fn of_moves(moves: &'a str) -> Self {
        let mut row = Self::default();
        row.0[Column::Moves as usize] = Some(moves);
        row
    }

    fn get(&self, column: Column) -> &'a str {
        self.0[column as usize].unwrap_or_default()
    }

    pub fn require_moves(&self) -> Result<()> {
        require!(
            self.0[Column::Moves as usize].is_some(),
            "there is no column moves; name the right one, as in --columns moves=NAME"
        );
        Ok(())
    }

    pub fn written_game(&self, spelling: Spelling) -> Result<WrittenGame<'a>> {
        self.require_rule_of_capture(spelling)?;
        let moves = self.get(Column::Moves);
        let start = self.get(Column::Start);
        if start.is_empty() {
            return spelling.split(moves);
        }
        let remedy = "to leave this column out, add --columns start=";
        let written = Spelling::position_and_moves(start, remedy);
        let mut written = written.map_err(|error| error.at("start"))?;
        require!(
            written.moves.trim().is_empty() || moves.is_empty(),
            "there are moves both after the start and in their own column; keep one of them"
        );
        if !moves.is_empty() {
            written.moves = moves;
        }
        Ok(written)
    }

    fn require_rule_of_capture(&self, spelling: Spelling) -> Result<()> {
        let stated = text::switch(self.get(Column::EmptyCapture)).ok();
        require!(
            stated.is_none_or(|stated| stated == spelling.rules.empty_capture()),
            "by its column empty_capture, it was played with {}",
            spelling.other_capture_flag()
        );
        Ok(())
    }

    pub fn opening_plies(&self) -> Result<usize> {
        match self.get(Column::OpeningPlies) {
            "" => Ok(0),
            plies => text::integer(plies, 0..=u16::MAX.into()).map_err(|it| it.at("opening_plies")),
        }
    }

    /// Empty for a seat that has no name.
    pub fn names(&self) -> BySeat<&'a str> {
        BySeat::from_fn(|seat| match seat {
            Seat::South => text::without_formula_guard(self.get(Column::South)),
            Seat::North => text::without_formula_guard(self.get(Column::North)),
        })
    }
}
