//! Rendering results. A page turns a study's data into a document, and a renderer turns any
//! document into terminal text, Markdown or HTML.

mod board;
mod chart;
mod content;
mod document;
mod github;
mod lang;
mod pages;
mod publish;
mod render;

pub use github::{GitHubReport, inert};
pub use pages::practice::narrate;
pub use publish::{Publication, publish};
