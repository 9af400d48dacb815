//! A position as SVG, with South at the bottom.

use maud::{Markup, html};

use super::svg::{Anchor, Drawing, circle, label, series_class, soft_label, styled_label};
use crate::game::drawing::{mark_on, stones_in};
use crate::game::{Pit, Seat};
use crate::report::document::Board;

const HEIGHT: f64 = 150.0;
const MIDDLE_Y: f64 = HEIGHT / 2.0;
const LEFTMOST_PIT_X: f64 = 79.0;
const PIT_SPACING: f64 = 48.5;
const PIT_RADIUS: f64 = 20.0;
/// From the middle of a count of stones down to its baseline.
const COUNT_DROP: f64 = 6.0;
/// B's move and a mistake get the second colour, to tell them from A's move and the best one.
const SECOND_COLOUR_MARKS: [char; 2] = ['B', '?'];

/// Where one seat's half of the board is.
struct SideLayout {
    seat: Seat,
    pits_y: f64,
    labels_y: f64,
    store_left: f64,
}

const NORTH: SideLayout = SideLayout {
    seat: Seat::North,
    pits_y: 51.0,
    labels_y: 15.0,
    store_left: 9.0,
};
const SOUTH: SideLayout = SideLayout {
    seat: Seat::South,
    pits_y: 99.0,
    labels_y: 145.0,
    store_left: 351.0,
};

pub fn draw(board: &Board) -> Markup {
    let content = html! {
        rect.wood x="1" y="22" width="398" height="106" rx="18" {}
        @for side in [NORTH, SOUTH] {
            (draw_store(board, &side))
            @for pit in Pit::ALL { (draw_pit(board, &side, pit)) }
        }
    };
    let drawing = Drawing {
        height: HEIGHT,
        content,
    };
    drawing.framed(&format!("The position {}", board.position))
}

fn draw_store(board: &Board, side: &SideLayout) -> Markup {
    let x = side.store_left + PIT_RADIUS;
    let name = side.seat.to_string();
    html! {
        rect.pit x=(side.store_left) y="31" width=(2.0 * PIT_RADIUS) height="88" rx=(PIT_RADIUS) {}
        (stone_count(x, MIDDLE_Y, board.position.store(side.seat)))
        @if side.seat == board.position.turn() {
            (label(x, side.labels_y, Anchor::Middle, &name))
        } @else {
            (soft_label(x, side.labels_y, Anchor::Middle, &name))
        }
    }
}

fn draw_pit(board: &Board, side: &SideLayout, pit: Pit) -> Markup {
    let column = match side.seat {
        Seat::South => pit.index(),
        Seat::North => Pit::ALL.len() - 1 - pit.index(),
    };
    let x = LEFTMOST_PIT_X + PIT_SPACING * column as f64;
    let mark = mark_on(board.position, side.seat, pit, &board.marks);
    html! {
        (circle("pit", x, side.pits_y, PIT_RADIUS))
        @if let Some(mark) = mark { (highlight(x, side.pits_y, mark)) }
        (stone_count(x, side.pits_y, stones_in(board.position, side.seat, pit)))
        @if let Some(mark) = mark {
            (label(x, side.labels_y, Anchor::Middle, &format!("{pit} {mark}")))
        } @else {
            (soft_label(x, side.labels_y, Anchor::Middle, &pit.to_string()))
        }
    }
}

fn highlight(x: f64, y: f64, mark: char) -> Markup {
    let colour = series_class(usize::from(SECOND_COLOUR_MARKS.contains(&mark)));
    html! {
        circle class={ "line " (colour) } cx=(x) cy=(y) r=(PIT_RADIUS) style="stroke-width:4" {}
    }
}

fn stone_count(x: f64, y: f64, stones: u8) -> Markup {
    styled_label(
        x,
        y + COUNT_DROP,
        Anchor::Middle,
        Some("count"),
        &stones.to_string(),
    )
}
