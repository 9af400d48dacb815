//! A board drawn in text, with South at the bottom.

use super::layout::{CELLS, STORE};
use super::{BySeat, Pit, Position, Seat};

/// A symbol beside a pit of the side to move.
#[derive(Clone, Copy)]
pub struct Mark {
    pub pit: Pit,
    pub symbol: char,
}

impl Mark {
    pub fn new(pit: Pit, symbol: char) -> Self {
        Self { pit, symbol }
    }
}

/// The words beside a board.
pub struct Labels {
    pub seats: BySeat<&'static str>,
    pub to_move: &'static str,
}

impl Labels {
    pub const ENGLISH: Self = Self {
        seats: BySeat(["South", "North"]),
        to_move: "to move",
    };
}

/// `marks` stand beside the numbers of the mover's pits.
pub fn draw(position: Position, marks: &[Mark]) -> String {
    draw_with(&Labels::ENGLISH, position, marks)
}

pub fn draw_with(labels: &Labels, position: Position, marks: &[Mark]) -> String {
    let [south_label, north_label] = Seat::BOTH.map(|seat| {
        let numbers = pit_numbers(seat, |pit| mark_on(position, seat, pit, marks));
        let label = numbers + labels.seats[seat];
        if seat == position.turn() && !position.is_over() {
            return format!("{label} {}", labels.to_move);
        }
        label
    });
    format!("{north_label}\n{}\n{south_label}", grid(&position.cells()))
}

/// For stones alone, with no side to move.
pub fn draw_cells(cells: &[u8; CELLS]) -> String {
    let label = |seat| pit_numbers(seat, |_| None) + Labels::ENGLISH.seats[seat];
    let [south_label, north_label] = Seat::BOTH.map(label);
    format!("{north_label}\n{}\n{south_label}", grid(cells))
}

pub fn stones_in(position: Position, seat: Seat, pit: Pit) -> u8 {
    side(&position.cells(), seat)[pit.index()]
}

/// Only the mover's pits have marks.
pub fn mark_on(position: Position, seat: Seat, pit: Pit, marks: &[Mark]) -> Option<char> {
    if seat != position.turn() {
        return None;
    }
    let mark = marks.iter().find(|mark| mark.pit == pit)?;
    Some(mark.symbol)
}

/// The cells from a seat's pit 1 on.
fn side(cells: &[u8; CELLS], seat: Seat) -> &[u8] {
    &cells[seat.first_cell().into()..]
}

fn grid(cells: &[u8; CELLS]) -> String {
    let north_store = side(cells, Seat::North)[STORE];
    let south_store = side(cells, Seat::South)[STORE];
    let lines = [
        format!("┌────┬{}┬────┐", border("┬")),
        format!("│    │{}│    │", stone_counts(cells, Seat::North)),
        format!("│{north_store:^4}├{}┤{south_store:^4}│", border("┼")),
        format!("│    │{}│    │", stone_counts(cells, Seat::South)),
        format!("└────┴{}┴────┘", border("┴")),
    ];
    lines.join("\n")
}

fn pits_left_to_right(seat: Seat) -> [Pit; 6] {
    let mut pits = Pit::ALL;
    if seat == Seat::North {
        pits.reverse();
    }
    pits
}

fn border(joint: &str) -> String {
    ["────"; Pit::ALL.len()].join(joint)
}

fn stone_counts(cells: &[u8; CELLS], seat: Seat) -> String {
    let cell = |pit: Pit| format!("{:^4}", side(cells, seat)[pit.index()]);
    pits_left_to_right(seat).map(cell).join("│")
}

/// With room for the seat's name after them.
fn pit_numbers(seat: Seat, mark_on: impl Fn(Pit) -> Option<char>) -> String {
    let mut numbers = String::new();
    for pit in pits_left_to_right(seat) {
        numbers += &format!(" {pit}{}  ", mark_on(pit).unwrap_or(' '));
    }
    format!("      {numbers}  ")
}
