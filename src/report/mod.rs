//! Rendering results. A page turns a study's data into a document, and a renderer turns any
//! document into terminal text, Markdown or HTML.

mod chart;
mod content;
mod document;
mod lang;
mod pages;
mod publish;
mod render;

pub use publish::{Publication, publish};
