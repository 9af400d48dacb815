//! Markdown tables, ready to paste.

use crate::game::drawing;
use crate::report::document::{Document, Reach, Section, Table};
use crate::settings::Lang;
use crate::text::{self, escaped_lines, indented};

const MAX_ROWS: usize = 500;
/// Markdown shows text that is indented this far as it is. Unlike a fence, no text can end that.
const CODE_INDENT: usize = 4;

pub fn markdown(document: &Document) -> String {
    format!("# {}\n\n{}", escaped(&document.title), body(document, "##"))
}

/// For a [`MarkdownPart`].
pub fn markdown_below_title(document: &Document) -> String {
    body(document, "###")
}

/// One report within another.
pub struct MarkdownPart<'a> {
    pub title: &'a str,
    pub markdown: &'a str,
    /// Shown if there is no Markdown.
    pub plain_text: &'a str,
}

impl MarkdownPart<'_> {
    pub fn render(&self) -> String {
        let title = escaped(self.title);
        if self.markdown.is_empty() {
            let text = indented(&escaped_lines(self.plain_text), CODE_INDENT);
            return format!("\n## {title}\n\n{text}\n");
        }
        format!("\n## {title}\n\n{}", self.markdown)
    }
}

fn body(document: &Document, heading: &str) -> String {
    let mut blocks = vec![escaped(&document.answer)];
    for note in &document.notes {
        blocks.push(escaped(note));
    }
    for section in &document.sections {
        if !section.is_empty() && section.reach != Reach::Html {
            blocks.push(format!("{heading} {}", escaped(&section.title)));
            blocks.extend(section_blocks(section, document.lang));
        }
    }
    blocks.join("\n\n") + "\n"
}

fn section_blocks(section: &Section, lang: Lang) -> Vec<String> {
    let mut blocks = Vec::new();
    if !section.table.rows.is_empty() {
        blocks.extend(table_blocks(&section.table, lang));
    }
    for board in &section.boards {
        let drawing = drawing::draw_with(&lang.board_labels(), board.position, &board.marks);
        blocks.push(escaped(&board.caption));
        blocks.push(indented(&drawing, CODE_INDENT));
    }
    blocks.extend(section.remark.as_deref().map(escaped));
    blocks
}

fn table_blocks(table: &Table, lang: Lang) -> Vec<String> {
    let (rows, rest) = table.first_rows(MAX_ROWS, lang);
    let mut lines = vec![
        row_line(&table.header),
        alignment_line(&table.numeric_columns()),
    ];
    for row in rows {
        lines.push(row_line(row));
    }
    let mut blocks = vec![lines.join("\n")];
    blocks.extend(rest.as_deref().map(escaped));
    blocks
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
    for symbol in text::escaped(&text.replace('\n', " ")).chars() {
        match symbol {
            '&' => out += "&amp;",
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => {
                out.push('\\');
                out.push(symbol);
            }
            _ => out.push(symbol),
        }
    }
    out
}
