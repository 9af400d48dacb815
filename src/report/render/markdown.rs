//! Markdown tables, ready to paste.

use crate::report::document::{Document, Section};

const MAX_ROWS: usize = 500;

pub fn markdown(document: &Document) -> String {
    let mut blocks = vec![
        format!("# {}", escaped(&document.title)),
        escaped(&document.answer),
    ];
    for note in &document.notes {
        blocks.push(escaped(note));
    }
    for section in &document.sections {
        if !section.is_empty() {
            blocks.push(section_text(section));
        }
    }
    blocks.join("\n\n") + "\n"
}

fn section_text(section: &Section) -> String {
    let table = &section.table;
    let (rows, rest) = table.first_rows(MAX_ROWS);
    let mut lines = vec![
        row_line(&table.header),
        alignment_line(&table.numeric_columns()),
    ];
    for row in rows {
        lines.push(row_line(row));
    }

    let mut blocks = vec![format!("## {}", escaped(&section.title)), lines.join("\n")];
    if let Some(rest) = &rest {
        blocks.push(escaped(rest));
    }
    if let Some(remark) = &section.remark {
        blocks.push(escaped(remark));
    }
    blocks.join("\n\n")
}

fn row_line(cells: &[String]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| escaped(cell)).collect();
    format!("| {} |", cells.join(" | "))
}

fn alignment_line(numeric_columns: &[bool]) -> String {
    let mut line = String::from("|");
    for &is_numeric in numeric_columns {
        line += if is_numeric { "---:|" } else { "---|" };
    }
    line
}

/// No line starts with a user's text, so only inline syntax and HTML need escaping.
fn escaped(text: &str) -> String {
    let mut out = String::new();
    for symbol in text.chars() {
        match symbol {
            '&' => out += "&amp;",
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => {
                out.push('\\');
                out.push(symbol);
            }
            _ if symbol.is_control() => out.push(' '),
            _ => out.push(symbol),
        }
    }
    out
}
