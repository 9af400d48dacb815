//! Opening the games that a result is about.

use super::equipment::Equipment;
use super::game_source::GameSource;
use super::output::Output;
use crate::error::{Result, require};
use crate::settings::{Destination, GamesToRead};
use crate::text::is_same_path;

/// Makes the games part of the result's identity. Also gives the most stones in play at a choice.
pub fn read_games(
    games: &GamesToRead,
    equipment: &Equipment,
    output: &mut Output,
) -> Result<(GameSource, u8)> {
    require_another_folder(games, &output.destination)?;
    let source = GameSource::open(games, equipment.progress())?;
    let overview = source.overview()?;
    output.add_fingerprint(overview.fingerprint);
    Ok((source, overview.most_stones))
}

pub fn require_another_folder(games: &GamesToRead, destination: &Destination) -> Result<()> {
    if let GamesToRead::Folder(run) = games
        && let Some(out) = &destination.out
    {
        require!(
            !is_same_path(out, run),
            "--out is the run itself; choose another folder, or leave it out"
        );
    }
    Ok(())
}
