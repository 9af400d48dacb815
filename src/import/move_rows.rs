//! Gathering the games of a table that has a row for each move. Games may be interleaved.

use std::collections::HashMap;

use super::columns::Column;
use super::row::{OwnedRow, Row};
use crate::error::{Result, require};
use crate::text;

/// They are about the whole game, and the last row that has one counts.
const OF_THE_GAME: [Column; 14] = [
    Column::Game,
    Column::South,
    Column::North,
    Column::OpeningPlies,
    Column::EmptyCapture,
    Column::HouseRules,
    Column::Stones,
    Column::SouthScore,
    Column::NorthScore,
    Column::Winner,
    Column::First,
    Column::User,
    Column::Level,
    Column::Seat,
];

/// In the order of their first rows.
#[derive(Default)]
pub struct MoveRows {
    games: Vec<GameRows>,
    places: HashMap<String, usize>,
}

#[derive(Default)]
struct GameRows {
    first_line: u64,
    /// One line for each row, with its move and its side between tabs. That takes little memory.
    moves: String,
    /// Empty if the table has none.
    plies: Vec<u32>,
    opening_plies: usize,
    has_sides: bool,
    /// With the ply of the row that each came from.
    start: Option<(u32, String)>,
    fields: (u32, OwnedRow),
}

impl MoveRows {
    pub fn add(&mut self, line: u64, row: &Row) -> Result<()> {
        let id = row.get(Column::Game);
        require!(!id.is_empty(), "its game is empty; give each row one");
        if !self.places.contains_key(id) {
            self.places.insert(id.into(), self.games.len());
            self.games.push(GameRows {
                first_line: line,
                ..GameRows::default()
            });
        }
        self.games[self.places[id]].add(row)
    }

    /// Each as one row, with its first line.
    pub fn into_games(self) -> Vec<(u64, Result<OwnedRow>)> {
        let games = self.games.into_iter();
        games.map(|it| (it.first_line, it.into_row())).collect()
    }
}

impl GameRows {
    fn add(&mut self, row: &Row) -> Result<()> {
        let mut ply = 0;
        if row.has(Column::Ply) {
            let stated = text::integer(row.get(Column::Ply), 0..=u16::MAX.into());
            ply = stated.map_err(|error| error.at("ply"))?;
            self.plies.push(ply);
        }
        let [written, side] = [Column::Move, Column::Side].map(|it| row.get(it));
        let on_one_line = |field: &str| field.replace(['\n', '\t'], " ");
        self.moves += &format!("{}\t{}\n", on_one_line(written), on_one_line(side));
        self.has_sides |= !side.is_empty();
        let is_opening = text::switch(row.get(Column::Opening)).unwrap_or(false);
        self.opening_plies += usize::from(is_opening);

        if self.start.as_ref().is_none_or(|(first, _)| ply < *first) {
            self.start = Some((ply, row.get(Column::Start).into()));
        }
        let (latest, fields) = &mut self.fields;
        for column in OF_THE_GAME {
            let is_wanted = ply >= *latest || !fields.as_row().has(column);
            if !row.get(column).is_empty() && is_wanted {
                fields.set(column, row.get(column));
            }
        }
        *latest = ply.max(*latest);
        Ok(())
    }

    fn into_row(self) -> Result<OwnedRow> {
        let (_, mut row) = self.fields;
        let id = text::shortened(row.as_row().get(Column::Game));
        let mut rows: Vec<(&str, &str)> = self
            .moves
            .lines()
            .filter_map(|it| it.split_once('\t'))
            .collect();
        if !self.plies.is_empty() {
            rows = in_order(self.plies, rows).map_err(|error| error.at(format!("game {id}")))?;
        }
        // A row before the first move or after the last may hold only the board.
        let is_empty = |(written, _): &(&str, &str)| written.is_empty();
        let first = rows.iter().position(|it| !is_empty(it)).unwrap_or(0);
        let end = rows
            .iter()
            .rposition(|it| !is_empty(it))
            .map_or(0, |it| it + 1);
        let rows = &rows[first..end];
        require!(
            !rows.iter().any(is_empty),
            "game {id}: a row between its moves has none; restore it"
        );
        let (moves, sides): (Vec<&str>, Vec<&str>) = rows.iter().copied().unzip();
        // The brackets keep a number such as 12 from being read as two pits.
        row.set(Column::Moves, format!("[{}]", moves.join(",")));
        if self.has_sides {
            row.set(Column::Side, sides.join("\n"));
        }
        if self.opening_plies > 0 {
            row.set(Column::OpeningPlies, self.opening_plies.to_string());
        }
        row.set(Column::Start, self.start.unwrap_or_default().1);
        Ok(row)
    }
}

fn in_order<T>(plies: Vec<u32>, rows: Vec<T>) -> Result<Vec<T>> {
    let mut numbered: Vec<(u32, T)> = plies.into_iter().zip(rows).collect();
    numbered.sort_by_key(|(ply, _)| *ply);
    for [(ply, _), (next, _)] in numbered.array_windows() {
        require!(
            *next == ply + 1,
            "its ply {ply} is followed by ply {next}; give each move one row, or {}",
            Column::Ply.how_to_leave_out()
        );
    }
    Ok(numbered.into_iter().map(|(_, row)| row).collect())
}
