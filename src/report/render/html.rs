//! One self-contained page: inline style and SVG, no script, no network.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::shorten::shortened;
use super::{chart, svg_board};
use crate::report::document::{Board, Document, Section, Table};
use crate::settings::ResultSettings;

/// Bounds on a table, which keep a page under 1 MB.
const MAX_CELLS: usize = 1500;
const MAX_ROWS: usize = 300;
const MAX_CELL_CHARS: usize = 120;
/// A longer table under a chart starts folded.
const OPEN_ROWS: usize = 9;
/// A table with more columns and no chart takes the page's whole width.
const NARROW_COLUMNS: usize = 3;

pub fn html(document: &Document, settings: &ResultSettings) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                link rel="icon" href="data:,";
                title { (document.title) " · kalah-lab" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header {
                    h1 { (document.title) }
                    p.answer { (document.answer) }
                    @for note in &document.notes { p.note { (note) } }
                }
                main {
                    @for section in &document.sections {
                        @if !section.is_empty() { (card(section)) }
                    }
                    (settings_card(settings))
                }
                footer {
                    "Made by kalah-lab. Intervals in brackets, bars and bands are 95 % intervals. "
                    "The built-in levels are a reconstruction of the Stone Pits player."
                }
            }
        }
    };
    page.into_string() + "\n"
}

fn settings_card(settings: &ResultSettings) -> Markup {
    let mut listing = Table::new(["Setting", "Value"]);
    for (key, value) in settings.definition().listing() {
        listing.add_row([key, value]);
    }
    html! {
        section.wide {
            h2 { "Settings" }
            div.settings { (table(&listing)) }
            p.note {
                "To repeat this result, run this command. "
                "A config that it names is in this report's folder."
            }
            pre { code { (settings.command_line()) } }
        }
    }
}

fn card(section: &Section) -> Markup {
    let has_wide_table = section.chart.is_none() && section.table.header.len() > NARROW_COLUMNS;
    let is_wide = has_wide_table || section.boards.len() > 1;
    html! {
        section.wide[is_wide] {
            h2 { (section.title) }
            div.beside {
                @if let Some(drawn) = &section.chart {
                    div { (chart::draw(drawn, &section.title)) }
                }
                div {
                    @if !section.boards.is_empty() { (boards(&section.boards)) }
                    @if let Some(remark) = &section.remark { p.note { (remark) } }
                    @if section.chart.is_some() {
                        (foldable_table(&section.table))
                    } @else if !section.table.rows.is_empty() {
                        (table(&section.table))
                    }
                }
            }
        }
    }
}

fn boards(boards: &[Board]) -> Markup {
    html! {
        div.boards {
            @for board in boards {
                figure {
                    (svg_board::draw(board))
                    figcaption { (board.caption) }
                }
            }
        }
    }
}

fn foldable_table(numbers: &Table) -> Markup {
    html! {
        details open[numbers.rows.len() <= OPEN_ROWS] {
            summary { "Numbers" }
            (table(numbers))
        }
    }
}

fn table(table: &Table) -> Markup {
    let numeric_columns = table.numeric_columns();
    let row_limit = (MAX_CELLS / table.header.len().max(1)).min(MAX_ROWS);
    let (rows, rest) = table.first_rows(row_limit);
    html! {
        div.scroll tabindex="0" {
            table {
                thead { (header_row(&table.header, &numeric_columns)) }
                tbody {
                    @for row in rows { (body_row(row, &numeric_columns)) }
                }
            }
        }
        @if let Some(rest) = rest { p.note { (rest) } }
    }
}

fn header_row(names: &[String], numeric_columns: &[bool]) -> Markup {
    html! {
        tr {
            @for (name, &is_numeric) in names.iter().zip(numeric_columns) {
                th.n[is_numeric] { (shortened(name, MAX_CELL_CHARS)) }
            }
        }
    }
}

fn body_row(cells: &[String], numeric_columns: &[bool]) -> Markup {
    html! {
        tr {
            @for (text, &is_numeric) in cells.iter().zip(numeric_columns) {
                td.n[is_numeric] { (cell_content(text, is_numeric)) }
            }
        }
    }
}

/// A narrow column may break a figure from its interval, and nowhere else.
fn cell_content(text: &str, is_numeric: bool) -> Markup {
    if is_numeric && let Some((figure, interval)) = text.split_once(" (") {
        html! { span { (figure) } " " span.interval { "(" (interval) } }
    } else {
        html! { (shortened(text, MAX_CELL_CHARS)) }
    }
}
