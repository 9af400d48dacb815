//! Checking what a row says of its game against what its moves give.

use std::collections::HashMap;

use super::columns::Column;
use super::replayed::Replayed;
use super::row::Row;
use super::seat_words::{SeatNumbers, seat_named};
use crate::error::{Result, bad_input, require};
use crate::game::{BySeat, Seat};
use crate::text;

const SCORES: BySeat<Column> = BySeat([Column::SouthScore, Column::NorthScore]);
const DRAW_WORDS: [&str; 5] = ["draw", "tie", "drawn", "remis", "unentschieden"];
/// What programs write where there is no value.
const NO_VALUE: [&str; 4] = ["", "na", "nan", "null"];

/// What a word in the column `winner` may stand for.
#[derive(Clone, Copy, PartialEq)]
enum Winner {
    Nobody,
    Seat(Seat),
    User,
    Opponent,
}

/// It reads the rows of one file in order.
pub struct RowChecker {
    numbers: SeatNumbers,
    /// For each word for a winner that we do not know, what the rows so far allow it to mean.
    meanings: HashMap<String, Vec<Winner>>,
}

impl RowChecker {
    pub fn new(numbers: SeatNumbers) -> Self {
        Self {
            numbers,
            meanings: HashMap::new(),
        }
    }

    pub fn require_agreement(&mut self, row: &Row, replayed: &Replayed) -> Result<()> {
        for name in names(row, replayed, self.numbers)?.0 {
            text::require_short_name(name)?;
        }
        require_scores(row, replayed)?;
        self.require_winner(row, replayed)
    }

    /// Somebody may have won an unfinished game, since the other gave up.
    fn require_winner(&mut self, row: &Row, replayed: &Replayed) -> Result<()> {
        let word = row.get(Column::Winner);
        if !replayed.is_over || has_no_value(word) {
            return Ok(());
        }
        let mut played = vec![replayed.winner().map_or(Winner::Nobody, Winner::Seat)];
        if let (Some(winner), Some(user)) = (replayed.winner(), row.users_seat(self.numbers)?) {
            played.push(if winner == user {
                Winner::User
            } else {
                Winner::Opponent
            });
        }
        let result = replayed
            .winner()
            .map_or("a draw".into(), |it| format!("a win for {it}"));
        let quoted = text::quoted(word);

        let word = text::without_formula_guard(word);
        let key = text::key(word);
        let names = names(row, replayed, self.numbers)?;
        let is_named = |&seat: &Seat| text::key(names[seat]) == key;
        let mut stated: Vec<Winner> = Seat::BOTH
            .into_iter()
            .filter(is_named)
            .map(Winner::Seat)
            .collect();
        stated.extend(seat_named(word).map(Winner::Seat));
        stated.extend(DRAW_WORDS.contains(&key.as_str()).then_some(Winner::Nobody));
        if !stated.is_empty() {
            require!(
                stated.contains(&played[0]),
                "its winner is {quoted}, but its moves give {result}"
            );
            return Ok(());
        }
        let meanings = self.meanings.entry(key).or_insert_with(|| played.clone());
        require!(
            meanings.iter().any(|meaning| played.contains(meaning)),
            "its winner is {quoted} and its moves give {result}, but in the rows above that word \
             goes with another result; if it is no seat and no player, add --columns winner="
        );
        meanings.retain(|meaning| played.contains(meaning));
        Ok(())
    }
}

fn has_no_value(field: &str) -> bool {
    NO_VALUE.iter().any(|word| field.eq_ignore_ascii_case(word))
}

fn require_scores(row: &Row, replayed: &Replayed) -> Result<()> {
    let mut stated = replayed.stores;
    let mut is_swept = replayed.is_over;
    for seat in Seat::BOTH {
        let column = SCORES[seat];
        if !has_no_value(row.get(column)) {
            let score = text::integer(row.get(column), 0..=u8::MAX.into());
            stated[seat] = score.map_err(|error| {
                bad_input!("{}: {error}; {}", column.name(), column.how_to_leave_out())
            })?;
            is_swept &= stated[seat] == replayed.swept_stores[seat];
        }
    }
    if stated == replayed.stores || is_swept {
        return Ok(());
    }
    let [stated, played] = [stated, replayed.stores].map(|it| format!("{}-{}", it.0[0], it.0[1]));
    require!(
        replayed.is_over,
        "its scores are {stated}, but its moves stop at {played} before the game is over, so they \
         may be cut short"
    );
    Err(bad_input!(
        "its scores are {stated}, but its moves give {played}"
    ))
}

/// The players' names, which the column of the moves' sides may give. That must agree with the
/// rules on whose turn it was.
pub fn names<'a>(
    row: &Row<'a>,
    replayed: &Replayed,
    numbers: SeatNumbers,
) -> Result<BySeat<&'a str>> {
    let mut names = row.names(numbers)?;
    if !row.has(Column::Side) {
        return Ok(names);
    }
    let sides = row.get(Column::Side).lines();
    require!(
        sides.clone().count() == replayed.movers.len(),
        "it has not one move and one side in each row; correct that, or {}",
        Column::Side.how_to_leave_out()
    );
    let mut words = BySeat([None; 2]);
    for (number, (word, &mover)) in (1..).zip(sides.zip(&replayed.movers)) {
        let mut agrees = words[mover] == Some(word);
        if words[mover].is_none() && words[mover.other()] != Some(word) {
            let seat = row.seat_of(word, Column::Side, numbers)?;
            agrees = seat != Some(mover.other());
            words[mover] = Some(word);
            if seat.is_none() && names[mover].is_empty() {
                names[mover] = word;
            }
        }
        require!(
            agrees,
            "move {number}: its side is {}, but by the rules it is {mover}'s turn",
            text::quoted(word)
        );
    }
    Ok(names)
}
