//! One file for each command.

mod bench;
mod compare;
mod completions;
mod diff;
mod hint;
mod ladder;
mod merge;
mod replay;
mod review;
mod run;
mod sweep;
mod tune;

use super::parser::Spec;
use crate::error::Result;
use crate::player::{Player, Roster};
use crate::store::Config;

pub const ALL: [&Spec; 12] = [
    &run::SPEC,
    &replay::SPEC,
    &hint::SPEC,
    &diff::SPEC,
    &compare::SPEC,
    &sweep::SPEC,
    &tune::SPEC,
    &ladder::SPEC,
    &review::SPEC,
    &merge::SPEC,
    &bench::SPEC,
    &completions::SPEC,
];

/// The start position alone misleads about strength: from it, South may win every game.
const MATCH_OPENING_PLIES: usize = 6;

fn player(config: &Config, roster: &Roster, key: &str, default: &str) -> Result<Player> {
    config.get_or(key, default, |spec| roster.parse(spec))
}

/// The warning for players whose games from the start position would hardly differ.
fn warn_if_noiseless<'a>(
    invocation: &super::Invocation,
    setup: &crate::arena::Setup,
    players: impl IntoIterator<Item = &'a Player>,
) {
    if !setup.has_openings() && players.into_iter().all(Player::is_noiseless) {
        invocation.console.warn(
            "neither player has noise and there are no openings, so only ties vary the play and the same few games repeat; \
             add --opening-plies 6 or --openings FILE, or give a player noise",
        );
    }
}
