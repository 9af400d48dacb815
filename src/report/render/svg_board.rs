//! A position as SVG, with South at the bottom.

use maud::{Markup, html};

use super::plot::{frame, label};
use crate::game::{Pit, Seat};
use crate::report::document::Board;

pub fn draw(board: &Board) -> Markup {
    let (position, cells) = (board.position, board.position.cells());
    let content = html! {
        rect.wood x="1" y="22" width="398" height="106" rx="18" {}
        @for (seat, y, label_y, store_x) in [(Seat::North, 51.0, 15.0, 9.0), (Seat::South, 99.0, 145.0, 351.0)] {
            rect.pit x=(store_x) y="31" width="40" height="88" rx="20" {}
            (label(store_x + 20.0, 81.0, "middle", Some("count"), &position.store(seat).to_string()))
            (label(store_x + 20.0, label_y, "middle", (seat != position.turn()).then_some("soft"), &seat.to_string()))
            @for pit in Pit::ALL {
                @let x = 79.0 + 48.5 * if seat == Seat::North { 5 - pit.index() } else { pit.index() } as f64;
                @let mark = board.marks.iter().position(|(marked, _)| *marked == pit && seat == position.turn());
                circle.pit cx=(x) cy=(y) r="20" {}
                @if let Some(index) = mark { circle class={ "line s" (u8::from(matches!(board.marks[index].1, 'B' | '?'))) } cx=(x) cy=(y) r="20" style="stroke-width:4" {} }
                (label(x, y + 6.0, "middle", Some("count"), &cells[usize::from(seat.first_cell()) + pit.index()].to_string()))
                (label(x, label_y, "middle", mark.is_none().then_some("soft"), &mark.map_or(pit.to_string(), |index| format!("{pit} {}", board.marks[index].1))))
            }
        }
    };
    frame(150.0, &format!("The position {position}"), &content)
}
