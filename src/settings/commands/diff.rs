//! `diff`

use std::path::is_separator;

use crate::arena::Setup;
use crate::error::{Error, Result, bad_input};
use crate::player::Player;
use crate::settings::command::{Command, FolderLayout};
use crate::settings::destination::{FOLDER, SAME_PLAYERS};
use crate::settings::input::CONFIG_FLAG;
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::players::{PLAYERS, Players};
use crate::settings::presentation::CONSOLE;
use crate::settings::reader::{Origin, Reader};
use crate::settings::setting::Setting;
use crate::settings::setup::{self, MATCH_OPENING_PLIES, MATCH_OPENINGS, RANDOM_DRAWS, RULES};
use crate::settings::source::{Source, read_sources, sources};
use crate::text;

pub const COMMAND: Command = Command {
    name: "diff",
    about: "Did behaviour change? Compare two run folders, or two players move by move",
    examples: &[
        "before after",
        "medium js:ai.js",
        "medium medium:pit-weight=0.65 --games 1000",
    ],
    settings: &[
        &[&SIDES, &GAME_COUNT, &CONFIG_FLAG, &SAME_PLAYERS],
        RANDOM_DRAWS,
        RULES,
        MATCH_OPENINGS,
        PLAYERS,
        FOLDER,
        CONSOLE,
        COMPUTING,
        SOLVER,
    ],
    folder: Some(FolderLayout::new(|_| Vec::new())),
};

const SIDES: Setting<String> = sources("DIR|PLAYER", "Two run folders, or two players");

const GAME_COUNT: Setting<u64> = setup::games(
    "games",
    "For players: the games whose positions are put to both",
)
.default_to(|| 200)
.picks_sample();

#[expect(clippy::large_enum_variant, reason = "a job has only one")]
pub enum DiffTask {
    Runs([Source; 2]),
    Players(PlayerDiffTask),
}

pub struct PlayerDiffTask {
    pub setup: Setup,
    pub players: [Player; 2],
    pub games: u64,
}

impl DiffTask {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        if names_folders(reader)? {
            return Ok(Self::Runs(two(read_sources(reader, &SIDES)?)?));
        }
        let setup = setup::read_setup(reader, &MATCH_OPENING_PLIES)?;
        let known = Players::read(reader)?;
        let players = two(reader.list(&SIDES, |spec, origin| {
            known.parse(spec, origin).map_err(|error| {
                let spec = text::quoted(spec);
                error.at(format!(
                    "{spec} is no run folder, so it was read as a player"
                ))
            })
        })?)?;
        let games =
            reader.get_with(&GAME_COUNT, |games, _| setup::within_streams(games, &setup))?;
        reader.folder_name = format!("diff-{}-{}", players[0], players[1]);
        Ok(Self::Players(PlayerDiffTask {
            setup,
            players,
            games,
        }))
    }
}

/// A folder may be named like a player, such as the folder of a tuning. So it takes two folders,
/// or one name that can be nothing else.
fn names_folders(reader: &Reader) -> Result<bool> {
    // A reader of its own, so that the players' settings are no part of a diff of runs.
    let mut probe = Reader::new(reader.input, reader.progress);
    let names = two(probe.list(&SIDES, |name, _| Ok(name.to_owned()))?);
    let names = names.map_err(|error| reader.blame(&SIDES, error))?;
    let sources = read_sources(&mut probe, &SIDES)?;
    let players = Players::read(&mut probe)?;
    let is_only_a_folder = |(name, source): (&String, &Source)| {
        let is_path = !name.contains(':') && name.contains(is_separator);
        is_path || source.path.is_dir() && players.parse(name, Origin::Config).is_err()
    };
    let are_folders = sources.iter().all(|source| source.path.is_dir());
    Ok(are_folders || names.iter().zip(&sources).any(is_only_a_folder))
}

fn two<T>(sides: Vec<T>) -> Result<[T; 2]> {
    sides.try_into().map_err(|sides: Vec<T>| -> Error {
        bad_input!(
            "diff needs two run folders or two players, not {}, as in: kalah-lab diff medium \
             js:ai.js",
            sides.len()
        )
    })
}
