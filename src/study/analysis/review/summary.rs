//! The result of a review.

use serde::Serialize;

use super::marks::Marks;
use super::mistakes::Mistake;
use crate::import::SkippedRows;
use crate::study::game_source::ListFile;

#[derive(Default, Serialize)]
pub struct Review {
    pub games: u64,
    /// Only if there are several.
    pub files: Option<Vec<ListFile>>,
    pub skipped_rows: Option<SkippedRows>,
    #[serde(flatten)]
    pub overall: Marks,
    /// Graded or not.
    pub chosen_moves: u64,
    pub coverage: f64,
    pub players: Vec<Marks>,
    pub seats: Vec<Marks>,
    pub phases: Vec<Marks>,
    /// By player, seat and phase together.
    pub groups: Vec<Marks>,
    pub worst_mistakes: Vec<Mistake>,
    pub repeated_mistakes: Vec<Mistake>,
}

impl Review {
    pub(super) fn blank() -> Self {
        let mut named = Marks::default();
        named.group.player = Some(String::new());
        Self {
            players: vec![named.clone()],
            seats: vec![named.clone()],
            phases: vec![named.clone()],
            groups: vec![named],
            ..Self::default()
        }
    }
}
