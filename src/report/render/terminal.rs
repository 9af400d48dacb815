//! Plain text, with small bar charts beside the histograms.

use comfy_table::{CellAlignment, presets};

use crate::report::board;
use crate::report::document::{Chart, Document, Section};

const MAX_ROWS: usize = 60;
const BAR_WIDTH: f64 = 28.0;

pub fn terminal(document: &Document) -> String {
    let mut blocks = vec![document.answer.clone()];
    blocks.extend(document.notes.iter().cloned());
    for section in document
        .sections
        .iter()
        .filter(|section| !section.files_only && !section.is_empty())
    {
        let mut lines = vec![section.title.clone()];
        lines.extend((!section.table.rows.is_empty()).then(|| table(section)));
        for drawn in &section.boards {
            lines.push(indented(&format!(
                "\n{}\n{}",
                drawn.caption,
                board::draw(drawn.position, &drawn.marks)
            )));
        }
        lines.extend(section.remark.as_deref().map(indented));
        blocks.push(lines.join("\n"));
    }
    (blocks.join("\n\n") + "\n").replace(|symbol: char| symbol.is_control() && symbol != '\n', " ")
}

fn indented(text: &str) -> String {
    text.lines()
        .map(|line| format!("  {line}").trim_end().to_owned())
        .collect::<Vec<_>>()
        .join("\n")
}

fn table(section: &Section) -> String {
    let ((rows, rest), mut table) = (
        section.table.first_rows(MAX_ROWS),
        comfy_table::Table::new(),
    );
    let bars = match &section.chart {
        Some(Chart::Bars { bars, .. }) => bars.iter().map(|(_, height)| *height).collect(),
        _ => Vec::new(),
    };
    let highest = bars.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    table
        .load_style(presets::NOTHING)
        .set_header(&section.table.header);
    for (index, row) in rows.iter().enumerate() {
        table.add_row(
            row.iter()
                .cloned()
                .chain(bars.get(index).map(|height| bar(height / highest))),
        );
    }
    for (column, numeric) in table.column_iter_mut().zip(section.table.numeric_columns()) {
        column.set_cell_alignment(if numeric {
            CellAlignment::Right
        } else {
            CellAlignment::Left
        });
    }
    let lines = table.lines().map(|line| format!(" {}", line.trim_end()));
    lines
        .chain(rest.as_deref().map(indented))
        .collect::<Vec<_>>()
        .join("\n")
}

fn bar(share: f64) -> String {
    let eighths = (share * BAR_WIDTH * 8.0).ceil() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
