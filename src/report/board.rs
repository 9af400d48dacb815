//! A position drawn in text, with South at the bottom.

use crate::game::{Pit, Position, Seat};

/// `marks` stand beside the numbers of the mover's pits.
pub fn draw(position: Position, marks: &[(Pit, char)]) -> String {
    let cells = position.cells();
    let order = |seat: Seat| {
        (0..6).map(move |place| {
            Pit::from_index(if seat == Seat::North {
                5 - place
            } else {
                place
            })
        })
    };
    let stones = |seat: Seat| {
        order(seat)
            .map(|pit| format!("{:^4}", cells[usize::from(seat.first_cell()) + pit.index()]))
            .collect::<Vec<_>>()
            .join("│")
    };
    let numbers = |seat: Seat| {
        let mark = |pit: Pit| {
            marks
                .iter()
                .find(|(marked, _)| *marked == pit && seat == position.turn())
                .map_or(' ', |(_, mark)| *mark)
        };
        let turn = if seat == position.turn() && !position.is_over() {
            " to move"
        } else {
            ""
        };
        format!(
            "      {}  {seat}{turn}",
            order(seat)
                .map(|pit| format!(" {pit}{}  ", mark(pit)))
                .collect::<String>()
        )
    };
    let rule = |joint: &str| ["────"; 6].join(joint);
    [
        numbers(Seat::North),
        format!("┌────┬{}┬────┐", rule("┬")),
        format!("│    │{}│    │", stones(Seat::North)),
        format!(
            "│{:^4}├{}┤{:^4}│",
            position.store(Seat::North),
            rule("┼"),
            position.store(Seat::South)
        ),
        format!("│    │{}│    │", stones(Seat::South)),
        format!("└────┴{}┴────┘", rule("┴")),
        numbers(Seat::South),
    ]
    .join("\n")
}
