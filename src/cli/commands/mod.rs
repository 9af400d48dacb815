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

use super::Invocation;
use super::parser::Spec;
use crate::arena::Setup;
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
    optional_player(config, roster, key)?.map_or_else(|| roster.parse(default), Ok)
}

fn optional_player(config: &Config, roster: &Roster, key: &str) -> Result<Option<Player>> {
    config.get(key, |spec| {
        if config.is_flag(key) {
            roster.parse_argument(spec)
        } else {
            roster.parse(spec)
        }
    })
}

/// For a spec from [`Invocation::operands_or`].
fn operand_player(invocation: &Invocation, roster: &Roster, spec: &str) -> Result<Player> {
    if invocation.operands.is_empty() {
        roster.parse(spec)
    } else {
        roster.parse_argument(spec)
    }
}

/// The warning for players whose games from the start position would hardly differ.
fn warn_if_noiseless<'a>(
    invocation: &Invocation,
    setup: &Setup,
    players: impl IntoIterator<Item = &'a Player>,
) {
    let mut players: Vec<&Player> = players.into_iter().collect();
    if !setup.has_openings() && players.iter().all(|player| player.is_noiseless()) {
        players.dedup();
        let names: Vec<String> = players.iter().map(ToString::to_string).collect();
        invocation.console.warn(&format!(
            "in games of {}, neither player has noise and there are no openings, so only ties vary the play and the same few games repeat; \
             add --opening-plies 6 or --openings FILE, or give a player noise",
            names.join(" and ")
        ));
    }
}
