//! What every form of file is taken apart into.

use super::columns::{Column, HOUSE_RULES_COLUMN};
use super::line::{Spelling, WrittenGame, usual_start};
use super::seat_words::{SeatNumbers, seat_named};
use crate::error::{Result, bad_input, require};
use crate::game::{BySeat, HouseRule, Position, Rules, Seat};
use crate::text;

/// Stands for the person where a table says where they sat, and not who they are.
const UNNAMED_USER: &str = "user";

/// Takes each row with its line. An error that is passed in is that row's alone.
pub type VisitRow<'a> = &'a mut dyn FnMut(u64, Result<Row>) -> Result<()>;

/// The text of each [`Column`] that there is. For a game that was gathered from a row for each
/// move, [`Column::Side`] has a line for each.
#[derive(Default)]
pub struct Row<'a>([Option<&'a str>; Column::ALL.len()]);

#[derive(Default)]
pub struct OwnedRow([Option<String>; Column::ALL.len()]);

impl OwnedRow {
    pub fn set(&mut self, column: Column, text: impl Into<String>) {
        self.0[column as usize] = Some(text.into());
    }

    pub fn as_row(&self) -> Row<'_> {
        Row(self.0.each_ref().map(Option::as_deref))
    }
}

impl<'a> Row<'a> {
    pub fn from_fn(field: impl FnMut(Column) -> Option<&'a str>) -> Self {
        Self(Column::ALL.map(field))
    }

    pub fn of_moves(moves: &'a str) -> Self {
        Self::from_fn(|column| (column == Column::Moves).then_some(moves))
    }

    pub fn to_owned(&self) -> OwnedRow {
        OwnedRow(self.0.map(|field| field.map(String::from)))
    }

    pub fn has(&self, column: Column) -> bool {
        self.0[column as usize].is_some()
    }

    /// Empty if there is no such column.
    pub fn get(&self, column: Column) -> &'a str {
        self.0[column as usize].unwrap_or_default()
    }

    pub fn require_moves(&self) -> Result<()> {
        require!(
            self.has(Column::Moves),
            "there is no column moves; name the right one, as in --columns moves=NAME"
        );
        Ok(())
    }

    pub fn written_game(
        &self,
        spelling: Spelling,
        numbers: SeatNumbers,
    ) -> Result<WrittenGame<'a>> {
        self.require_rules(spelling)?;
        let mut written = self.start_and_moves(spelling)?;
        let Some(first_mover) = self.first_mover(written, numbers)? else {
            return Ok(written);
        };
        let Some(start) = written.start else {
            written.start = Some(usual_start(spelling.rules, first_mover));
            return Ok(written);
        };
        // Only a position between slashes has to say who is to move.
        let texts = [Column::Start, Column::Moves].map(|column| self.get(column));
        let says_turn = start.turn() == Seat::North || texts.iter().any(|it| it.contains('/'));
        require!(
            !says_turn || start.turn() == first_mover,
            "its start has {} to move, but another column has {first_mover}; correct one of them",
            start.turn()
        );
        written.start = Some(Position::from_cells(start.cells(), first_mover));
        Ok(written)
    }

    fn start_and_moves(&self, spelling: Spelling) -> Result<WrittenGame<'a>> {
        let moves = self.get(Column::Moves);
        let start = self.get(Column::Start);
        if start.is_empty() || seat_named(start).is_some() {
            return spelling.split(moves);
        }
        let written = Spelling::position_and_moves(start, &Column::Start.how_to_leave_out());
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

    /// `None` unless a column says it.
    fn first_mover(&self, written: WrittenGame, numbers: SeatNumbers) -> Result<Option<Seat>> {
        if let Some(seat) = seat_named(self.get(Column::Start)) {
            return Ok(Some(seat));
        }
        // Beside a position alone, a seat can only be the one to move.
        let is_position = written.start.is_some() && !self.has(Column::Moves);
        let mut columns = vec![Column::First, Column::Side];
        columns.extend(is_position.then_some(Column::Seat));
        let Some(column) = columns.into_iter().find(|&it| !self.get(it).is_empty()) else {
            return Ok(None);
        };
        let word = self.get(column).lines().next().unwrap_or_default();
        let seat = self.seat_of(word, column, numbers)?;
        // The sides may be names that no other column has.
        require!(
            seat.is_some() || column == Column::Side,
            "{}",
            no_seat(word, column)
        );
        Ok(seat)
    }

    /// The seat that a word names, or that of the player whom it names.
    pub fn seat_of(
        &self,
        word: &str,
        column: Column,
        numbers: SeatNumbers,
    ) -> Result<Option<Seat>> {
        match self.seat_of_player(word, numbers)? {
            Some(seat) => Ok(Some(seat)),
            None => numbers.seat(word, column),
        }
    }

    /// `None` unless exactly one seat has that name.
    pub fn seat_of_player(&self, name: &str, numbers: SeatNumbers) -> Result<Option<Seat>> {
        let names = self.names(numbers)?;
        let has_name = |&seat: &Seat| !name.is_empty() && text::key(names[seat]) == text::key(name);
        let mut seats = Seat::BOTH.into_iter().filter(has_name);
        Ok(seats.next().filter(|_| seats.next().is_none()))
    }

    pub fn stated_stones(&self) -> Option<u8> {
        let stones = text::integer(self.get(Column::Stones), 0..=u8::MAX.into()).ok();
        // Any other number counts something else.
        stones.filter(|stones| Rules::STONES.contains(stones))
    }

    /// These rules, with the house rules that the row's columns state.
    pub fn stated_house_rules(&self, mut rules: Rules) -> Result<Rules> {
        let mut empty_capture = rules.empty_capture();
        if self.has(Column::EmptyCapture) {
            empty_capture = text::switch(self.get(Column::EmptyCapture)).unwrap_or(empty_capture);
        }
        if self.has(Column::HouseRules) {
            let named = Rules::new(rules.stones(), false)?.with_named(self.get(Column::HouseRules));
            rules = named.map_err(|error| {
                bad_input!("{error}; {}", Column::HouseRules.how_to_leave_out())
            })?;
            empty_capture =
                rules.empty_capture() || empty_capture && !rules.has(HouseRule::NoCapture);
        }
        Ok(rules.with_if(HouseRule::EmptyCapture, empty_capture))
    }

    fn require_rules(&self, spelling: Spelling) -> Result<()> {
        let rules = spelling.rules;
        let stated = self.stated_house_rules(rules)?;
        require!(
            stated == rules,
            "by its column {}, it was played with {}",
            if stated.empty_capture() == rules.empty_capture() {
                HOUSE_RULES_COLUMN
            } else {
                "empty_capture"
            },
            stated.flags_from(rules).join(" ")
        );
        if self.has(Column::Stones)
            && let Some(stones) = self.stated_stones()
        {
            require!(
                stones == rules.stones(),
                "by its column of stones, it was played with --stones {stones}; if that is not \
                 what the number means, add --columns stones="
            );
        }
        Ok(())
    }

    pub fn opening_plies(&self) -> Result<usize> {
        match self.get(Column::OpeningPlies) {
            "" => Ok(0),
            plies => text::integer(plies, 0..=u16::MAX.into()).map_err(|it| it.at("opening_plies")),
        }
    }

    /// `None` unless the table says where a person sat.
    pub fn users_seat(&self, numbers: SeatNumbers) -> Result<Option<Seat>> {
        if !self.has(Column::Seat) {
            return Ok(None);
        }
        let word = self.get(Column::Seat);
        let seat = numbers.seat(word, Column::Seat)?;
        seat.map(Some)
            .ok_or_else(|| bad_input!("{}", no_seat(word, Column::Seat)))
    }

    /// Empty for a seat that has no name.
    pub fn names(&self, numbers: SeatNumbers) -> Result<BySeat<&'a str>> {
        let name = |column| text::without_formula_guard(self.get(column));
        let Some(seat) = self.users_seat(numbers)? else {
            return Ok(BySeat([name(Column::South), name(Column::North)]));
        };
        let user = Some(name(Column::User)).filter(|user| !user.is_empty());
        let user = user.unwrap_or(UNNAMED_USER);
        Ok(BySeat::seated(user, seat, name(Column::Level)))
    }
}

fn no_seat(word: &str, column: Column) -> String {
    format!(
        "{} in the column {} is no seat; write south or north, or {}",
        text::quoted(word),
        column.name(),
        column.how_to_leave_out()
    )
}
