//! One self-contained page: inline style and SVG, no script, no network.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{chart, svg_board};
use crate::report::document::{Document, Section, Table};
use crate::store::Settings;

/// Bounds on a table, which keep a page under 1 MB.
const MAX_CELLS: usize = 1500;
const MAX_CELL_CHARS: usize = 120;
/// A longer table under a chart starts folded.
const OPEN_ROWS: usize = 9;

pub fn html(document: &Document, settings: &Settings) -> String {
    let listing = Table::new(
        ["Setting", "Value"],
        settings
            .listing()
            .into_iter()
            .map(|(key, value)| [key, value]),
    );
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
                    @for section in document.sections.iter().filter(|section| !section.is_empty()) { (card(section)) }
                    section.wide {
                        h2 { "Settings" }
                        div.settings { (table(&listing)) }
                        p.note { "To repeat this result, run this command. A config that it names is in this report's folder." }
                        pre { code { (settings.command_line()) } }
                    }
                }
                footer { "Made by kalah-lab. Intervals in brackets, bars and bands are 95 % intervals. The built-in levels are a reconstruction of the Stone Pits player." }
            }
        }
    };
    page.into_string() + "\n"
}

fn card(section: &Section) -> Markup {
    html! {
        section.wide[section.boards.len() > 1 || section.chart.is_none() && section.table.header.len() > 3] {
            h2 { (section.title) }
            div.beside {
                @if let Some(drawn) = &section.chart { div { (chart::draw(drawn, &section.title)) } }
                div {
                    @if !section.boards.is_empty() {
                        div.boards { @for board in &section.boards { figure { (svg_board::draw(board)) figcaption { (board.caption) } } } }
                    }
                    @if let Some(remark) = &section.remark { p.note { (remark) } }
                    @if section.chart.is_some() {
                        details open[section.table.rows.len() <= OPEN_ROWS] { summary { "Numbers" } (table(&section.table)) }
                    } @else if !section.table.rows.is_empty() {
                        (table(&section.table))
                    }
                }
            }
        }
    }
}

fn table(table: &Table) -> Markup {
    let (numeric, (rows, rest)) = (
        table.numeric_columns(),
        table.first_rows(MAX_CELLS / table.header.len().max(5)),
    );
    // A narrow column may break a figure from its interval, and nowhere else.
    let cell = |text: &str, numeric: bool| match text.split_once(" (").filter(|_| numeric) {
        Some((figure, interval)) => {
            html! { span { (figure) } " " span.interval { "(" (interval) } }
        }
        None => html! { (chart::shortened(text, MAX_CELL_CHARS)) },
    };
    html! {
        div.scroll tabindex="0" {
            table {
                thead { tr { @for (name, &numeric) in table.header.iter().zip(&numeric) { th.n[numeric] { (cell(name, false)) } } } }
                tbody { @for row in rows { tr { @for (text, &numeric) in row.iter().zip(&numeric) { td.n[numeric] { (cell(text, numeric)) } } } } }
            }
        }
        @if let Some(rest) = rest { p.note { (rest) } }
    }
}
