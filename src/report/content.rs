//! What the pages make of a result, before it is written or printed.

use super::document::Document;
use super::github::GitHubReport;
use super::render;
use crate::settings::file_names::MARKDOWN;

#[derive(Default)]
pub struct Content {
    /// For the terminal.
    pub text: String,
    /// Measured times, to go below that text and into no file.
    pub times: String,
    /// The result in a few words, for the page of a gate.
    pub figure: String,
    /// For `report.html`.
    pub page: Option<Document>,
    /// Besides those that every result has.
    pub files: Vec<(String, Vec<u8>)>,
    pub github: Option<GitHubReport>,
}

impl Content {
    pub fn text(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }

    /// One page for both the terminal and the browser.
    pub fn page(page: Document) -> Self {
        Self {
            text: render::terminal(&page),
            page: Some(page),
            ..Self::default()
        }
    }

    /// Adds the page as `summary.md`.
    pub fn with_markdown(self) -> Self {
        let markdown = self.page.as_ref().map(render::markdown);
        self.with_file(MARKDOWN, markdown.unwrap_or_default())
    }

    pub fn with_figure(self, figure: String) -> Self {
        Self { figure, ..self }
    }

    pub fn with_file(mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        self.files.push((name.into(), bytes.into()));
        self
    }
}
