//! One row of `games.csv`, replayed so that nothing in it is taken on trust.

use std::fmt::Display;

use csv::ByteRecord;

use super::games_columns::ColumnIndices;
use crate::error::{Error, Result, bad_input, require};
use crate::game::{Game, Position, Rules, Seat, parse_moves};
use crate::player::Record;
use crate::text;

/// Stands for a field that is not UTF-8. No column takes it for a value.
const UNREADABLE: &str = "\u{fffd}";

pub struct StoredRow<'a> {
    pub fields: &'a ByteRecord,
    pub columns: &'a ColumnIndices,
}

impl StoredRow<'_> {
    pub fn game_number(&self) -> Result<u64> {
        self.whole_number(self.columns.game, "game")
    }

    /// Plays the row's moves into `record`, and checks the other columns against them.
    pub fn replay(&self, rules: Rules, record: &mut Record) -> Result<()> {
        require!(
            self.fields.len() > self.columns.moves,
            "the row is cut short; restore it, or play the run again"
        );
        record.restart(self.start(rules)?, rules);
        self.play_moves(&mut record.game)?;
        self.check_numbers(&record.game)?;
        self.check_winner(&record.game)?;
        self.mark_opening(&mut record.game)?;
        for seat in Seat::BOTH {
            self.read_depths(seat, &mut record.depths[seat])?;
            record.unrepeatable[seat] = self.is_unrepeatable(seat);
        }
        Ok(())
    }

    fn start(&self, rules: Rules) -> Result<Position> {
        let start = match self.optional_field(self.columns.start) {
            "" => Position::start(rules),
            position => position.parse()?,
        };
        start.unfinished_under(rules)
    }

    fn play_moves(&self, game: &mut Game) -> Result<()> {
        let pits = parse_moves(self.field(self.columns.moves))?;
        game.extend(pits)?;
        require!(
            game.position().is_over(),
            "its moves are cut short: the game is not over after {} of them; restore the row, or \
             play the run again",
            game.moves().len()
        );
        Ok(())
    }

    fn check_numbers(&self, game: &Game) -> Result<()> {
        let end = game.position();
        for (seat, name) in [(Seat::South, "south_score"), (Seat::North, "north_score")] {
            self.check_number(self.columns.scores[seat], name, end.store(seat).into())?;
        }
        if let Some(column) = self.columns.length {
            self.check_number(column, "length", game.moves().len() as u64)?;
        }
        Ok(())
    }

    fn check_number(&self, column: usize, name: &str, played: u64) -> Result<()> {
        let stated = self.whole_number(column, name)?;
        if stated != played {
            return Err(contradiction(name, stated, played));
        }
        Ok(())
    }

    fn check_winner(&self, game: &Game) -> Result<()> {
        let Some(column) = self.columns.winner else {
            return Ok(());
        };
        let stated = self.field(column);
        let played = game.winner().map_or("draw", Seat::key);
        if !stated.eq_ignore_ascii_case(played) {
            return Err(contradiction("winner", text::quoted(stated), played));
        }
        Ok(())
    }

    fn mark_opening(&self, game: &mut Game) -> Result<()> {
        let opening_plies = self.whole_number(self.columns.opening_plies, "opening_plies")?;
        let length = game.moves().len() as u64;
        require!(
            opening_plies <= length,
            "it has {opening_plies} opening plies but only {length} moves; restore the row"
        );
        game.set_opening_plies(opening_plies as usize);
        Ok(())
    }

    fn read_depths(&self, seat: Seat, depths: &mut Vec<u8>) -> Result<()> {
        let listed = self.optional_field(self.columns.depths[seat]);
        for depth in listed.split_whitespace() {
            let depth =
                text::integer(depth, 0..=u8::MAX.into()).map_err(|error| error.at("depths"))?;
            depths.push(depth);
        }
        Ok(())
    }

    fn is_unrepeatable(&self, seat: Seat) -> bool {
        self.optional_field(self.columns.unrepeatable)
            .split_whitespace()
            .any(|name| name.eq_ignore_ascii_case(seat.key()))
    }

    fn whole_number(&self, column: usize, name: &str) -> Result<u64> {
        let field = self.field(column);
        // Plain digits are the usual case, and far quicker to read than a spreadsheet's `1E+6`.
        if let Ok(number) = field.parse() {
            return Ok(number);
        }
        text::integer(field, 0..=u64::MAX).map_err(|error| error.at(name))
    }

    /// Empty if the file has no such column.
    fn optional_field(&self, column: Option<usize>) -> &str {
        column.map_or("", |column| self.field(column))
    }

    /// Empty if the row ends before this column.
    fn field(&self, column: usize) -> &str {
        let bytes = self.fields.get(column).unwrap_or_default();
        str::from_utf8(bytes).unwrap_or(UNREADABLE).trim()
    }
}

fn contradiction(name: &str, stated: impl Display, played: impl Display) -> Error {
    bad_input!(
        "its {name} is {stated}, but its moves give {played}; restore the row, or play the run \
         again"
    )
}
