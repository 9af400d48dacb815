//! One renderer for each format.

mod chart;
mod header;
mod html;
mod markdown;
mod scale;
mod shorten;
mod stepper;
mod svg;
mod svg_board;
mod terminal;
mod verdicts;

pub use html::html;
pub use markdown::{MarkdownPart, markdown, markdown_below_title};
pub use svg_board::board_file;
pub use terminal::{terminal, terminal_section};
