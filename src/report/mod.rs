//! Rendering results. A page turns a study's data into a [`Document`], and a renderer turns any
//! document into terminal text, Markdown or HTML.

mod board;
mod chart;
mod document;
mod lang;
pub mod pages;
pub mod render;

pub use document::Document;
pub use lang::Lang;
