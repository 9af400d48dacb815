//! Markdown tables, ready to paste.

use crate::report::document::Document;

const MAX_ROWS: usize = 500;

pub fn markdown(document: &Document) -> String {
    let mut blocks = vec![
        format!("# {}", escaped(&document.title)),
        escaped(&document.answer),
    ];
    blocks.extend(document.notes.iter().map(|note| escaped(note)));
    for section in document
        .sections
        .iter()
        .filter(|section| !section.is_empty())
    {
        let line = |cells: &[String]| {
            format!(
                "| {} |",
                cells
                    .iter()
                    .map(|cell| escaped(cell))
                    .collect::<Vec<_>>()
                    .join(" | ")
            )
        };
        let alignments: String = section
            .table
            .numeric_columns()
            .into_iter()
            .map(|numeric| if numeric { "---:|" } else { "---|" })
            .collect();
        let (rows, rest) = section.table.first_rows(MAX_ROWS);
        let lines = [line(&section.table.header), format!("|{alignments}")]
            .into_iter()
            .chain(rows.iter().map(|row| line(row)));
        blocks.extend([
            format!("## {}", escaped(&section.title)),
            lines.collect::<Vec<_>>().join("\n"),
        ]);
        blocks.extend(rest.iter().chain(&section.remark).map(|text| escaped(text)));
    }
    blocks.join("\n\n") + "\n"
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
                out.extend(['\\', symbol])
            }
            _ => out.push(if symbol.is_control() { ' ' } else { symbol }),
        }
    }
    out
}
