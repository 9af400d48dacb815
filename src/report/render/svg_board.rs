//! A position as SVG, with South at the bottom.

use maud::{Markup, PreEscaped, html};

use super::svg::{Anchor, WIDTH, circle, label, series_class, soft_label, styled_label};
use crate::game::drawing::{Mark, mark_on, stones_in};
use crate::game::layout::STORE;
use crate::game::{Pit, Position, Seat};
use crate::settings::Lang;

const HEIGHT: f64 = 150.0;
const MIDDLE_Y: f64 = HEIGHT / 2.0;
const LEFTMOST_PIT_X: f64 = 79.0;
const PIT_SPACING: f64 = 48.5;
const PIT_RADIUS: f64 = 20.0;
/// From the middle of a count of stones down to its baseline.
const COUNT_DROP: f64 = 6.0;
/// From the middle of a pit's number to its mark.
const MARK_INDENT: f64 = 7.0;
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

/// For a page, which has the style.
pub fn draw(position: Position, marks: &[Mark], lang: Lang) -> Markup {
    html! {
        svg.board viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label=(position) {
            (content(position, marks, lang))
        }
    }
}

/// A file of its own, with fixed colours, since few programs for drawings know CSS variables.
pub fn board_file(position: Position, marks: &[Mark], lang: Lang) -> String {
    let file = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (WIDTH) " " (HEIGHT) }
            width=(WIDTH) height=(HEIGHT) {
            title { (position) }
            style { (PreEscaped(include_str!("board.css"))) }
            rect.paper width=(WIDTH) height=(HEIGHT) {}
            (content(position, marks, lang))
        }
    };
    file.into_string() + "\n"
}

/// Its place among the numbers of a position.
pub fn cell_of(seat: Seat, pit: Pit) -> usize {
    usize::from(seat.first_cell()) + pit.index()
}

fn content(position: Position, marks: &[Mark], lang: Lang) -> Markup {
    html! {
        rect.wood x="1" y="22" width="398" height="106" rx="18" {}
        @for side in [NORTH, SOUTH] {
            (draw_store(position, &side, lang))
            @for pit in Pit::ALL { (draw_pit(position, marks, &side, pit)) }
        }
    }
}

fn draw_store(position: Position, side: &SideLayout, lang: Lang) -> Markup {
    let x = side.store_left + PIT_RADIUS;
    let seat = side.seat;
    html! {
        g data-cell=(usize::from(seat.first_cell()) + STORE) {
            rect.pit x=(side.store_left) y="31" width=(2.0 * PIT_RADIUS) height="88"
                rx=(PIT_RADIUS) {}
            (stone_count(x, MIDDLE_Y, position.store(seat)))
        }
        g.turn[seat == position.turn()] data-seat=(&seat.key()[..1]) {
            (soft_label(x, side.labels_y, Anchor::Middle, lang.seat(seat)))
        }
    }
}

fn draw_pit(position: Position, marks: &[Mark], side: &SideLayout, pit: Pit) -> Markup {
    let column = match side.seat {
        Seat::South => pit.index(),
        Seat::North => Pit::ALL.len() - 1 - pit.index(),
    };
    let x = LEFTMOST_PIT_X + PIT_SPACING * column as f64;
    html! {
        g data-cell=(cell_of(side.seat, pit)) {
            (circle("pit", x, side.pits_y, PIT_RADIUS))
            (stone_count(x, side.pits_y, stones_in(position, side.seat, pit)))
        }
        (soft_label(x, side.labels_y, Anchor::Middle, &pit.to_string()))
        @if let Some(mark) = mark_on(position, side.seat, pit, marks) { (draw_mark(x, side, mark)) }
    }
}

fn draw_mark(x: f64, side: &SideLayout, mark: char) -> Markup {
    let colour = series_class(usize::from(SECOND_COLOUR_MARKS.contains(&mark)));
    html! {
        g class={ "mark " (colour) } {
            (circle("line", x, side.pits_y, PIT_RADIUS))
            (label(x + MARK_INDENT, side.labels_y, Anchor::Start, &mark.to_string()))
        }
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
