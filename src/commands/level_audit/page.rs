//! Words that the reports of audits share.

use super::rote::Rote;
pub use super::variety::{GAMES_PER_PERSON, OPENING_MOVES};
use crate::settings::Lang::En;

/// As a person would tap them.
pub fn spaced(pits: &str) -> String {
    Vec::from_iter(pits.chars().map(String::from)).join(" ")
}

pub fn win_rate(rote: &Rote) -> String {
    if rote.pits.is_empty() {
        return "none found".into();
    }
    En.rate(rote.win_rate)
}
