//! `ladder`

use serde_json::Value;

use super::{MATCH_OPENING_PLIES, operand_player, warn_if_noiseless};
use crate::cli::flags::{self, value};
use crate::cli::output::Publication;
use crate::cli::parser::{Operands, Spec};
use crate::cli::{Exit, Invocation};
use crate::error::{Result, require};
use crate::player::Player;
use crate::report::pages;
use crate::store::{self, Journal, Settings, json};
use crate::study::{StageRunner, ladder};

const MAX_PLAYERS: usize = 32;

pub const SPEC: Spec = Spec {
    name: "ladder",
    about: "Rate players on one Elo scale, by a round robin in seat-swapped pairs",
    examples: &[
        "random easy medium hard",
        "medium medium:depth=5 js:ai.js --games 400",
    ],
    operands: Operands::Other(
        "PLAYER",
        "The players, the first of whom is rated 0; or one config [default: easy medium hard]",
        usize::MAX,
    ),
    own_flags: &[value(
        "games",
        "N",
        "Games for each pairing [default: 1000]",
    )],
    groups: &[flags::PLAYING, &[flags::RESUMABLE]],
    run,
};

fn run(invocation: &Invocation) -> Result<Exit> {
    let (setup, roster) = (
        store::read_setup(&invocation.config, MATCH_OPENING_PLIES)?,
        store::read_roster(&invocation.config)?,
    );
    let specs = Some(invocation.operands_or("ladder")?)
        .filter(|specs| !specs.is_empty())
        .unwrap_or_else(|| ["easy", "medium", "hard"].map(String::from).into());
    require!(
        (2..=MAX_PLAYERS).contains(&specs.len()),
        "a ladder takes 2 to {MAX_PLAYERS} players, not {}",
        specs.len()
    );
    let players: Vec<Player> = (1..)
        .zip(&specs)
        .map(|(place, spec)| {
            operand_player(invocation, &roster, spec)
                .map_err(|error| error.at(format!("player {place}")))
        })
        .collect::<Result<_>>()?;
    let names: Vec<String> = players.iter().map(Player::to_string).collect();
    for (index, name) in names.iter().enumerate() {
        require!(
            !names[..index].contains(name),
            "{name} is named twice; name each player once"
        );
    }
    let games = invocation.paired_games("games", "1000", &setup)?;

    let mut settings = Settings::new(invocation.command);
    players.iter().fold(
        settings.set("ladder", names).set("games", games),
        Settings::describe,
    );
    invocation.complete(&mut settings, &setup)?;
    let arena = invocation.machine.prepare(
        &setup,
        &players,
        games * (players.len() * players.len()) as u64,
    )?;
    warn_if_noiseless(invocation, &setup, &players);

    let (folder, arena) = (invocation.folder("ladder", &settings)?, arena()?);
    let mut runner = StageRunner::new(&arena, Journal::open(&folder)?);
    let (ladder, _) = ladder::play(&mut runner, &setup, &players, 0..games / 2)?;
    runner.journal.finish()?;
    let mut publication =
        Publication::new(&settings, &ladder, pages::ladder::page(&setup, &ladder));
    publication
        .files
        .push(cross_table_file(&publication.json, &settings)?);
    invocation
        .publish(folder, &settings, publication)
        .map(|()| Exit::Done)
}

pub fn cross_table_file(ladder: &Value, settings: &Settings) -> Result<(&'static str, Vec<u8>)> {
    Ok((
        "ladder.csv",
        json::list_csv(&ladder["cross_table"], &[], settings.dialect()?),
    ))
}
