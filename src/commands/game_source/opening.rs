//! Opening the games that a result is about.

use super::GameSource;
use crate::error::Result;
use crate::job::{PendingResult, Runtime};
use crate::settings::GamesToRead;

/// Makes the games part of the result's identity. Also gives the most stones in play at a choice.
pub fn read_games(
    games: &GamesToRead,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<(GameSource, u8)> {
    let source = GameSource::open(games, runtime)?;
    pending.rules = vec![source.rules()];
    let overview = source.overview()?;
    pending.add_fingerprint(overview.fingerprint);
    Ok((source, overview.most_stones))
}
