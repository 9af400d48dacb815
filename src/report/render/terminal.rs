//! Plain text, with small bar charts beside the histograms.

use comfy_table::{CellAlignment, presets};

use crate::game::drawing;
use crate::report::chart::Chart;
use crate::report::document::{Document, Reach, Section};
use crate::settings::Lang;
use crate::text::escaped;

const MAX_ROWS: usize = 60;
/// Of the longest bar, in characters.
const BAR_WIDTH: f64 = 28.0;
/// By the eighths of a character that they fill.
const PARTIAL_BLOCKS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

pub fn terminal(document: &Document) -> String {
    let mut blocks = vec![escaped(&document.answer)];
    blocks.extend(document.notes.iter().map(|note| escaped(note)));
    for section in &document.sections {
        if section.reach == Reach::Everywhere && !section.is_empty() {
            blocks.push(section_text(section, document.lang));
        }
    }
    blocks.join("\n\n") + "\n"
}

/// To go below other text.
pub fn terminal_section(section: &Section) -> String {
    format!("\n{}\n", section_text(section, Lang::En))
}

fn section_text(section: &Section, lang: Lang) -> String {
    let mut lines = vec![escaped(&section.title)];
    if !section.table.rows.is_empty() {
        lines.push(table_text(section, lang));
    }
    for shown in &section.boards {
        let drawing = drawing::draw_with(&lang.board_labels(), shown.position, &shown.marks);
        if !shown.caption.is_empty() {
            lines.push(indented(&format!("\n{}", escaped(&shown.caption))));
        }
        lines.push(indented(&drawing));
    }
    if let Some(remark) = &section.remark {
        lines.push(indented(&escaped(remark)));
    }
    lines.join("\n")
}

fn indented(text: &str) -> String {
    let mut lines = Vec::new();
    for line in text.lines() {
        lines.push(format!("  {line}").trim_end().to_owned());
    }
    lines.join("\n")
}

fn table_text(section: &Section, lang: Lang) -> String {
    let (rows, rest) = section.table.first_rows(MAX_ROWS, lang);
    let bars = bars(section);

    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING);
    table.set_header(section.table.header.iter().map(|name| escaped(name)));
    for (index, row) in rows.iter().enumerate() {
        let mut cells: Vec<String> = row.iter().map(|cell| escaped(cell)).collect();
        if let Some(bar) = bars.get(index) {
            cells.push(bar.clone());
        }
        table.add_row(cells);
    }
    for (column, is_numeric) in table.column_iter_mut().zip(section.table.numeric_columns()) {
        let alignment = if is_numeric {
            CellAlignment::Right
        } else {
            CellAlignment::Left
        };
        column.set_cell_alignment(alignment);
    }

    let mut lines = Vec::new();
    for line in table.lines() {
        lines.push(format!(" {}", line.trim_end()));
    }
    if let Some(rest) = &rest {
        lines.push(indented(rest));
    }
    lines.join("\n")
}

/// One for each row of a histogram, and none for any other section.
fn bars(section: &Section) -> Vec<String> {
    let Some(Chart::Bars(chart)) = &section.chart else {
        return Vec::new();
    };
    let heights = chart.bars.iter().map(|bar| bar.y);
    let highest = heights.clone().fold(f64::MIN_POSITIVE, f64::max);
    heights.map(|height| bar(height / highest)).collect()
}

fn bar(share: f64) -> String {
    let eighths = (share * BAR_WIDTH * 8.0).ceil() as usize;
    "█".repeat(eighths / 8) + PARTIAL_BLOCKS[eighths % 8]
}
