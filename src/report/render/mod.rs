//! One renderer for each format.

mod chart;
mod html;
mod markdown;
mod scale;
mod shorten;
mod svg;
mod svg_board;
mod terminal;

pub use html::html;
pub use markdown::markdown;
pub use terminal::terminal;
