//! A file's text, with what is needed to take it apart.

use super::columns::{Content, Places, Renamings};
use crate::error::Result;

#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub name: &'a str,
    pub content: &'a str,
    pub renamings: &'a Renamings,
    pub read_for: Content,
}

impl Text<'_> {
    pub fn places(self, keys: &[String]) -> Result<Places> {
        self.renamings.places(keys, self.read_for)
    }
}
