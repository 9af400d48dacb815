//! What the pages make of a result, before it is written or printed.

use super::document::Document;
use super::render;
use crate::game::Rules;
use crate::player::Doubt;
use crate::settings::Dialect;
use crate::settings::file_names::MARKDOWN;
use crate::store::long_list::WholeDocument;
use crate::study::expect::{Check, Unchecked};

/// What a page may need besides the findings.
pub struct Context<'a> {
    /// The findings as `summary.json` has them.
    pub summary: &'a WholeDocument<'a>,
    pub checks: &'a [Check],
    pub unchecked: &'a [Unchecked],
    pub rules: &'a [Rules],
    pub doubts: &'a [Doubt],
    pub dialect: Dialect,
}

impl Context<'_> {
    /// A list of the document as a CSV file. `pointer` is its path, as in `/ladder/cross_table`.
    pub fn table(&self, pointer: &str, leading_columns: &[&str]) -> Vec<u8> {
        self.summary
            .list_csv(pointer, leading_columns, self.dialect)
    }
}

pub struct Content {
    /// For the terminal.
    pub text: String,
    /// For `report.html`, and for a gate.
    pub page: Option<Document>,
    /// Besides those that every result has.
    pub files: Vec<(String, Vec<u8>)>,
}

impl Content {
    pub fn text(text: String) -> Self {
        Self {
            text,
            page: None,
            files: Vec::new(),
        }
    }

    /// One page for both the terminal and the browser.
    pub fn page(page: Document) -> Self {
        Self {
            text: render::terminal(&page),
            page: Some(page),
            files: Vec::new(),
        }
    }

    /// Adds the page as `summary.md`.
    pub fn with_markdown(self) -> Self {
        let markdown = self.page.as_ref().map(render::markdown);
        self.with_file(MARKDOWN, markdown.unwrap_or_default())
    }

    pub fn with_file(mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        self.files.push((name.into(), bytes.into()));
        self
    }
}
