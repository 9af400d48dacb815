//! A position drawn in text, with South at the bottom.

use super::document::Mark;
use crate::game::{Pit, Position, Seat};

/// `marks` stand beside the numbers of the mover's pits.
pub fn draw(position: Position, marks: &[Mark]) -> String {
    let north_store = position.store(Seat::North);
    let south_store = position.store(Seat::South);
    let lines = [
        pit_numbers(position, Seat::North, marks),
        format!("┌────┬{}┬────┐", border("┬")),
        format!("│    │{}│    │", stone_counts(position, Seat::North)),
        format!("│{north_store:^4}├{}┤{south_store:^4}│", border("┼")),
        format!("│    │{}│    │", stone_counts(position, Seat::South)),
        format!("└────┴{}┴────┘", border("┴")),
        pit_numbers(position, Seat::South, marks),
    ];
    lines.join("\n")
}

pub fn stones_in(position: Position, seat: Seat, pit: Pit) -> u8 {
    position.cells()[usize::from(seat.first_cell()) + pit.index()]
}

/// Only the mover's pits have marks.
pub fn mark_on(position: Position, seat: Seat, pit: Pit, marks: &[Mark]) -> Option<char> {
    if seat != position.turn() {
        return None;
    }
    let mark = marks.iter().find(|mark| mark.pit == pit)?;
    Some(mark.symbol)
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

fn stone_counts(position: Position, seat: Seat) -> String {
    let cell = |pit| format!("{:^4}", stones_in(position, seat, pit));
    pits_left_to_right(seat).map(cell).join("│")
}

fn pit_numbers(position: Position, seat: Seat, marks: &[Mark]) -> String {
    let mut numbers = String::new();
    for pit in pits_left_to_right(seat) {
        let mark = mark_on(position, seat, pit, marks).unwrap_or(' ');
        numbers += &format!(" {pit}{mark}  ");
    }
    let is_to_move = seat == position.turn() && !position.is_over();
    let turn = if is_to_move { " to move" } else { "" };
    format!("      {numbers}  {seat}{turn}")
}
