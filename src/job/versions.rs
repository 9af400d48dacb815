//! What the files of external players say about which version of them is tested.

use super::runtime::Runtime;
use crate::error::Result;
use crate::player::{Player, Version};

fn version<'a>(player: &'a Player, runtime: &Runtime) -> Option<Version<'a>> {
    let files = &runtime.observations.files;
    Some(Version::new(
        player.to_string(),
        player.as_external()?,
        files,
    ))
}

/// Before the work, and after it for what was loaded late.
pub fn require_own_files<'a>(
    players: impl IntoIterator<Item = &'a Player>,
    runtime: &Runtime,
) -> Result<()> {
    let mut versions = players.into_iter().filter_map(|it| version(it, runtime));
    versions.try_for_each(|version| version.require_own_files())
}

/// The same for a baseline and a candidate.
pub fn require_apart(players: [&Player; 2], runtime: &Runtime) -> Result<()> {
    let [Some(one), Some(other)] = players.map(|it| version(it, runtime)) else {
        return Ok(());
    };
    one.require_apart_from(&other)?;
    other.require_apart_from(&one)
}

/// `None` unless both are external.
pub fn differing_files(players: [&Player; 2], runtime: &Runtime) -> Option<Vec<String>> {
    let [one, other] = players.map(|it| version(it, runtime));
    Some(one?.differing_files(&other?))
}

/// Whether two modules have the same files and parameters.
pub fn are_same(players: [&Player; 2], runtime: &Runtime) -> bool {
    let [one, other] = players;
    let has_same_files = differing_files(players, runtime).is_some_and(|it| it.is_empty());
    has_same_files && one.is_module() && other.is_module() && one.parameters() == other.parameters()
}
