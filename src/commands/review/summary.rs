//! The result of a review.

use std::cmp::Reverse;

use serde::Serialize;

use super::examples::Mistake;
use super::kinds::{AskedKind, AskedMarks, KindMarks};
use super::marks::Marks;
use crate::commands::game_source::ListFile;
use crate::game::MistakeKind;
use crate::import::SkippedRows;
use crate::stats::Estimate;

pub const SHOWN_PLAYERS: usize = 20;

#[derive(Default, Serialize)]
pub struct Review {
    pub games: u64,
    /// A run may get more games after its review.
    pub first_game: u64,
    pub last_game: u64,
    /// Only if there are several.
    pub files: Option<Vec<ListFile>>,
    pub skipped_rows: Option<SkippedRows>,
    #[serde(flatten)]
    pub overall: Marks,
    /// Graded or not.
    pub chosen_moves: u64,
    pub coverage: f64,
    pub empty_capture: bool,
    pub players: Vec<Marks>,
    pub seats: Vec<Marks>,
    pub phases: Vec<Marks>,
    /// By player, seat and phase together.
    pub groups: Vec<Marks>,
    pub kinds: Vec<KindMarks>,
    pub kinds_by_player: Vec<PlayerKinds>,
    /// In the positions of each of the most active players.
    pub asked: Vec<AskedMarks>,
    /// They widen the intervals.
    pub repeated_games: u64,
    /// Only a program on a device is known to make it false.
    pub reproducible: Option<bool>,
    pub largest_difference: Option<Difference>,
    /// Those of the player that the largest difference names, or else anybody's.
    pub mistakes_by_kind: Vec<Mistake>,
    pub worst_mistakes: Vec<Mistake>,
    pub repeated_mistakes: Vec<Mistake>,
}

#[derive(Default, Serialize)]
pub struct PlayerKinds {
    pub player: Option<String>,
    pub kinds: Vec<KindMarks>,
}

/// The stones per move that a player loses in one kind of mistake, less an asked player's.
#[derive(Default, Serialize)]
pub struct Difference {
    /// `None` stands for all.
    pub player: Option<String>,
    pub asked: String,
    pub kind: MistakeKind,
    pub difference: Estimate,
}

impl Difference {
    /// Each asked player has its largest that is beyond chance. Of those, one that the reviewed
    /// player loses by comes first, since that says why it loses.
    pub(super) fn largest(all: &[AskedMarks]) -> Option<Self> {
        let by_sign_and_size = |a: &Self, b: &Self| {
            let [a, b] = [a, b].map(|it| it.difference.value);
            (a > 0.0).cmp(&(b > 0.0)).then(a.abs().total_cmp(&b.abs()))
        };
        all.iter().filter_map(Self::of).max_by(by_sign_and_size)
    }

    fn of(marks: &AskedMarks) -> Option<Self> {
        let size = |kind: &AskedKind| kind.difference.value.abs();
        let beyond_chance = marks.kinds.iter().filter(|kind| kind.beyond_chance);
        let largest = beyond_chance.max_by(|a, b| size(a).total_cmp(&size(b)))?;
        Some(Self {
            player: marks.in_place_of.clone(),
            asked: marks.asked.clone(),
            kind: largest.marks.kind,
            difference: largest.difference,
        })
    }
}

/// The names of those with the most moves.
pub fn most_active(players: &[Marks]) -> Vec<Option<String>> {
    let mut players: Vec<&Marks> = players.iter().collect();
    players.sort_by_key(|marks| Reverse(marks.moves));
    players.truncate(SHOWN_PLAYERS);
    players
        .iter()
        .map(|marks| marks.group.player.clone())
        .collect()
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
            kinds: vec![KindMarks::default()],
            asked: vec![AskedMarks {
                kinds: vec![AskedKind::default()],
                ..AskedMarks::default()
            }],
            ..Self::default()
        }
    }
}
