//! What the files of a baseline and a candidate say, if both are external players.

use crate::error::Result;
use crate::player::{Player, Version};
use crate::study::equipment::Equipment;

fn versions<'a>(players: [&'a Player; 2], equipment: &Equipment) -> Option<[Version<'a>; 2]> {
    let version = |player: &'a Player| {
        let files = &equipment.observations.files;
        Some(Version::new(
            player.to_string(),
            player.as_external()?,
            files,
        ))
    };
    Some([version(players[0])?, version(players[1])?])
}

/// Before the work, and after it for what was loaded late.
pub fn require_own_files(players: [&Player; 2], equipment: &Equipment) -> Result<()> {
    let Some([one, other]) = versions(players, equipment) else {
        return Ok(());
    };
    one.require_own_files(&other)?;
    other.require_own_files(&one)
}

pub fn differing_files(players: [&Player; 2], equipment: &Equipment) -> Option<Vec<String>> {
    let [one, other] = versions(players, equipment)?;
    Some(one.differing_files(&other))
}
