//! Words that the reports of audits share.

use super::LevelAudit;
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

/// A further sentence, for a rate that may be far too low.
pub fn narrowness(audit: &LevelAudit) -> String {
    if !audit.is_narrow {
        return String::new();
    }
    format!(
        " The search had a width of only {}, so far surer lines may exist.",
        En.count(audit.width as u64)
    )
}
