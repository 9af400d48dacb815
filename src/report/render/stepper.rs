//! A board on a web page. Its lines are plain lists, from which `stepper.js` takes its steps.

use maud::{Markup, html};

use super::svg_board;
use crate::report::board::{Board, Line};
use crate::settings::Lang;

pub const SCRIPT: &str = include_str!("stepper.js");

/// Each line goes on for at most `steps_ahead` from the board's position.
pub fn figure(board: &Board, steps_ahead: usize, lang: Lang) -> Markup {
    let has_lines = !board.lines.is_empty();
    html! {
        figure.stepper tabindex=[has_lines.then_some(0)] {
            (svg_board::draw(board.position, &board.marks, lang))
            figcaption { (board.caption) }
            @if has_lines { (controls(board, lang)) }
            p.position {
                code { (board.position) }
                button.copy hidden data-done=(lang.say("Copied", "Kopiert")) {
                    (lang.say("Copy", "Kopieren"))
                }
            }
            @if has_lines {
                details.lines {
                    summary { (lang.say("Moves as a list", "Züge als Liste")) }
                    @for line in &board.lines { (list(line, steps_ahead, lang)) }
                }
            }
        }
    }
}

/// They are hidden until the script runs.
fn controls(board: &Board, lang: Lang) -> Markup {
    let buttons = [
        ("Home", "«", lang.say("To the start", "Zum Anfang")),
        (
            "ArrowLeft",
            "‹",
            lang.say("One move back", "Einen Zug zurück"),
        ),
        ("ArrowRight", "›", lang.say("One move on", "Einen Zug vor")),
        ("End", "»", lang.say("To the end", "Zum Ende")),
    ];
    html! {
        div.controls hidden {
            div.buttons {
                @for (key, symbol, name) in buttons {
                    button data-key=(key) aria-label=(name) title=(name) { (symbol) }
                }
                select hidden[board.lines.len() == 1] aria-label=(lang.say("Line", "Variante")) {
                    @for line in &board.lines { option { (line.name) } }
                }
            }
            svg.graph viewBox="0 0 400 64" aria-hidden="true" {
                line.grid x1="0" y1="32" x2="400" y2="32" {}
                text.soft.highest x="0" y="12" {}
                text.soft.lowest x="0" y="60" {}
                g.s0 { polyline.line {} circle.solid r="4" {} }
            }
            p.measure.note {}
            p.step aria-live="polite" {}
        }
    }
}

fn list(line: &Line, steps_ahead: usize, lang: Lang) -> Markup {
    let kept = line.shown_at.saturating_add(steps_ahead);
    let is_cut = kept < line.steps.len();
    html! {
        p { (line.name) }
        ol data-position=(line.start) data-value=[line.start_value] data-measure=(line.measure)
            data-shown-at=(line.shown_at) {
            @for (number, step) in (1..=kept).zip(&line.steps) {
                @let cell = svg_board::cell_of(step.played.seat, step.played.pit);
                li data-position=(step.played.after) data-cell=(cell) data-value=[step.value] {
                    (step.text)
                    @if is_cut && number == kept {
                        (lang.say(" (the page has no room for more)", " (mehr passt nicht)"))
                    }
                }
            }
        }
    }
}
