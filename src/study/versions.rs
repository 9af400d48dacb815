//! What the files of external players say about which version of them is tested.

use super::equipment::Equipment;
use crate::error::Result;
use crate::player::{Player, Version};

fn version<'a>(player: &'a Player, equipment: &Equipment) -> Option<Version<'a>> {
    let files = &equipment.observations.files;
    Some(Version::new(
        player.to_string(),
        player.as_external()?,
        files,
    ))
}

/// Before the work, and after it for what was loaded late.
pub fn require_own_files<'a>(
    players: impl IntoIterator<Item = &'a Player>,
    equipment: &Equipment,
) -> Result<()> {
    let mut versions = players.into_iter().filter_map(|it| version(it, equipment));
    versions.try_for_each(|version| version.require_own_files())
}

/// The same for a baseline and a candidate.
pub fn require_apart(players: [&Player; 2], equipment: &Equipment) -> Result<()> {
    let [Some(one), Some(other)] = players.map(|it| version(it, equipment)) else {
        return Ok(());
    };
    one.require_apart_from(&other)?;
    other.require_apart_from(&one)
}

/// `None` unless both are external.
pub fn differing_files(players: [&Player; 2], equipment: &Equipment) -> Option<Vec<String>> {
    let [one, other] = players.map(|it| version(it, equipment));
    Some(one?.differing_files(&other?))
}
