//! Opening the games that a result is about.

use super::equipment::Equipment;
use super::game_source::GameSource;
use super::output::Output;
use crate::error::Result;
use crate::settings::GamesToRead;

/// Makes the games part of the result's identity. Also gives the most stones in play at a choice.
pub fn read_games(
    games: &GamesToRead,
    equipment: &Equipment,
    output: &mut Output,
) -> Result<(GameSource, u8)> {
    let source = GameSource::open(games, equipment.progress())?;
    output.rules = vec![source.rules()];
    let overview = source.overview()?;
    output.add_fingerprint(overview.fingerprint);
    Ok((source, overview.most_stones))
}
