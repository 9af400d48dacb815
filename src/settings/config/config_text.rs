//! The text of one config file, for naming a place in it and explaining a slip.

use std::path::{Path, PathBuf};

use toml_parser::lexer::TokenKind;

use super::keys::{EXPECT_KEY, EXPECTATIONS_KEY};
use super::tree::SyntaxError;
use crate::error::{Error, bad_input};
use crate::text;

#[derive(Clone)]
pub struct ConfigText {
    pub path: PathBuf,
    text: String,
    /// The offsets of merged files follow each other, so that an offset also tells the file.
    pub start: usize,
    /// Whether it is the config of work that is resumed, which nobody named.
    pub is_inherited: bool,
}

impl ConfigText {
    pub fn new(path: &Path, text: String) -> Self {
        Self {
            path: path.into(),
            text,
            start: 0,
            is_inherited: false,
        }
    }

    /// The first offset that is not its own.
    pub fn end(&self) -> usize {
        self.start + self.text.len() + 1
    }

    /// Each with its `#`, if the file is TOML.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        let tokens = toml_parser::Source::new(&self.text).lex();
        let comments = tokens.filter(|token| token.kind() == TokenKind::Comment);
        comments.map(|comment| &self.text[comment.span().start()..comment.span().end()])
    }

    /// As `FILE:LINE:COLUMN`.
    pub fn position(&self, offset: usize) -> String {
        let before = self.text_before(offset);
        let line = before.matches('\n').count() + 1;
        let column = last_line(before).chars().count() + 1;
        format!("{}:{line}:{column}", self.path.display())
    }

    fn text_before(&self, offset: usize) -> &str {
        &self.text[..self.text.floor_char_boundary(offset - self.start)]
    }

    pub fn explain(&self, error: &SyntaxError) -> Error {
        let before = self.text_before(error.offset);
        let line_start = before.len() - last_line(before).len();
        let line = self.text[line_start..].lines().next().unwrap_or_default();
        bad_input!(
            "{}: {} in {}; {}",
            self.position(error.offset),
            error.message,
            text::quoted(line.trim()),
            remedy(line, &error.message)
        )
    }
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or_default()
}

/// For the slips that people make most.
fn remedy(line: &str, message: &str) -> String {
    let (_, value) = line.split_once(['=', ':']).unwrap_or_default();
    let value = value.trim().trim_end_matches([',', '}']);
    let pointed = value.replace(',', ".");
    if pointed != value && pointed.parse::<f64>().is_ok() {
        format!("a number has no comma; for a decimal write {pointed}")
    } else if line.contains(['“', '”', '„', '‘', '’']) {
        "replace the curly quotes with straight ones".into()
    } else if message.contains("duplicate") && line.trim() == format!("[{EXPECT_KEY}]") {
        format!("beside the claim of a compare, call the table [{EXPECTATIONS_KEY}]")
    } else if message.contains("duplicate") {
        "keep one".into()
    } else if message.contains("finite") {
        "write a smaller one".into()
    } else {
        "write text in double quotes, and true or false in lower case".into()
    }
}
