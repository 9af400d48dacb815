//! One self-contained page, with no network. Only stepping through a board needs its script.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::shorten::shortened;
use super::{chart, stepper, verdicts};
use crate::report::document::{Document, Section, Table};
use crate::settings::{Choice, Lang, ResultSettings};

use super::header::{breakable, header};

const MAX_BYTES: usize = 1_000_000;
/// The steps that the boards' lines are cut to, in turn, until the page fits.
const SHORTER_LINES: [usize; 4] = [32, 16, 8, 2];
/// Bounds on a table, which keep it from filling the page.
const MAX_CELLS: usize = 1500;
const MAX_ROWS: usize = 300;
const MAX_CELL_CHARS: usize = 200;
/// A foldable table with more starts folded.
const OPEN_CELLS: usize = 60;
const OPEN_ROWS: usize = 10;
/// A table with more columns and no chart takes the page's whole width.
const NARROW_COLUMNS: usize = 3;

pub fn html(document: &Document, settings: &ResultSettings) -> String {
    let mut text = page(document, settings, usize::MAX);
    for steps_ahead in SHORTER_LINES {
        if text.len() >= MAX_BYTES {
            text = page(document, settings, steps_ahead);
        }
    }
    text
}

fn page(document: &Document, settings: &ResultSettings, steps_ahead: usize) -> String {
    let lang = document.lang;
    let sections = document
        .sections
        .iter()
        .filter(|section| !section.is_empty());
    let has_boards = sections.clone().any(|section| !section.boards.is_empty());
    let has_verdicts = sections.clone().any(|section| !section.verdicts.is_empty());
    let page = html! {
        (DOCTYPE)
        html lang=(lang.word()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                link rel="icon" href="data:,";
                title { (document.title) " · kalah-lab" }
                style {
                    (PreEscaped(include_str!("style.css")))
                    @if has_verdicts { (PreEscaped(verdicts::STYLE)) }
                }
            }
            body {
                (header(document))
                main {
                    @for (index, section) in sections.enumerate() {
                        (card(section, index == 0, steps_ahead, lang))
                    }
                    (settings_card(settings, lang))
                }
                footer { (footer(lang)) }
                @if has_boards { script { (PreEscaped(stepper::SCRIPT)) } }
            }
        }
    };
    page.into_string() + "\n"
}

fn footer(lang: Lang) -> &'static str {
    lang.say(
        "Made by kalah-lab. Intervals in brackets, bars and bands are 95 % intervals. The built-in \
         levels are a reconstruction of the Stone Pits player.",
        "Erstellt mit kalah-lab. Klammern und Balken zeigen 95-%-Intervalle. Die eingebauten \
         Stufen sind ein Nachbau des Spielers von Stone Pits.",
    )
}

fn settings_card(settings: &ResultSettings, lang: Lang) -> Markup {
    let mut listing = Table::new(lang.say(["Setting", "Value"], ["Einstellung", "Wert"]));
    for (key, value) in settings.definition().listing() {
        listing.add_row([key, value]);
    }
    let how_to_repeat = lang.say(
        "To repeat this result, run this command. A config that it names is in this report's \
         folder.",
        "Dieser Befehl wiederholt das Ergebnis. Nennt er eine Konfiguration, liegt sie im Ordner \
         dieses Berichts.",
    );
    html! {
        section.wide {
            h2 { (lang.say("Settings", "Einstellungen")) }
            div.settings {
                // Each part's own page shows them more plainly.
                @if settings.command().has_parts() {
                    (foldable_table(&listing, lang))
                } @else {
                    (table(&listing, lang))
                }
            }
            p.note { (how_to_repeat) }
            pre { code { (settings.command_line()) } }
        }
    }
}

fn card(section: &Section, is_first: bool, steps_ahead: usize, lang: Lang) -> Markup {
    let has_wide_table = section.table.header.len() > NARROW_COLUMNS;
    let leads_with_chart = is_first && section.chart.is_some();
    let is_wide = has_wide_table && section.chart.is_none() || section.boards.len() > 1;
    html! {
        section.wide[is_wide || leads_with_chart] {
            h2 { (section.title) }
            div.beside {
                @if let Some(drawn) = &section.chart {
                    div { (chart::draw(drawn, &section.title, lang)) }
                }
                div {
                    @if !section.boards.is_empty() {
                        div.boards {
                            @for board in &section.boards {
                                (stepper::figure(board, steps_ahead, lang))
                            }
                        }
                    }
                    @if let Some(remark) = &section.remark { p.note { (remark) } }
                    @if !section.verdicts.is_empty() {
                        (verdicts::list(&section.verdicts))
                    } @else if section.is_foldable {
                        (foldable_table(&section.table, lang))
                    } @else if !section.table.rows.is_empty() {
                        (table(&section.table, lang))
                    }
                }
            }
        }
    }
}

fn foldable_table(numbers: &Table, lang: Lang) -> Markup {
    let rows = numbers.rows.len();
    let label = lang.counted(
        rows as u64,
        lang.say("row", "Zeile"),
        lang.say("rows", "Zeilen"),
    );
    html! {
        details open[rows <= OPEN_ROWS && rows * numbers.header.len() <= OPEN_CELLS] {
            summary { (lang.say("Table", "Tabelle")) ", " (label) }
            (table(numbers, lang))
        }
    }
}

fn table(table: &Table, lang: Lang) -> Markup {
    let numeric_columns = table.numeric_columns();
    let row_limit = (MAX_CELLS / table.header.len().max(1)).min(MAX_ROWS);
    let (rows, rest) = table.first_rows(row_limit, lang);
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
        breakable(&shortened(text, MAX_CELL_CHARS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Pit, Position, Rules};
    use crate::report::board::{Board, Line, LineStep};
    use crate::testing::jobs;

    #[test]
    fn lines_are_cut_only_where_the_page_would_be_too_large() {
        let start = Position::start(Rules::default());
        let step = |_| LineStep {
            played: start.play_legal(Pit::ALL[0], Rules::default()),
            text: "a move".repeat(20),
            value: None,
        };
        let board = |_| {
            Board::new(String::new(), start, []).with_lines([Line {
                name: String::new(),
                measure: "",
                start,
                start_value: None,
                steps: (0..100).map(step).collect(),
                shown_at: 0,
            }])
        };
        for (boards, steps_each) in [(10, 100), (80, 32)] {
            let document = Document {
                title: String::new(),
                answer: String::new(),
                notes: Vec::new(),
                sections: vec![Section::of_boards("", (0..boards).map(board).collect())],
                lang: Lang::En,
            };
            let page = html(&document, &jobs::read("run").unwrap().settings);
            assert!(page.len() < MAX_BYTES);
            assert_eq!(page.matches("<li ").count(), boards * steps_each);
            assert_eq!(page.contains("no room"), steps_each < 100);
        }
    }
}
