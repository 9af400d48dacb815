//! The settings of `fit`, and the files of its result.

use crate::commands::export::{PLAYERS_CONFIG, PLAYERS_JSON};
use crate::error::Result;
use crate::settings::destination::{FOLDER, RESUMABLE};
use crate::settings::file_names::{PLAYER_SCRIPT, TALLIES};
use crate::settings::input::CONFIG_FLAG;
use crate::settings::machine::COMPUTING;
use crate::settings::presentation::CONSOLE;
use crate::settings::reading::GAME_FILES;
use crate::settings::rules::RULES;
use crate::settings::setup::SEED;
use crate::settings::source::sources;
use crate::settings::{
    CommandSpec, FINGERPRINTS, FolderLayout, Form, GamesToRead, Purpose, Reader, Setting, file_list,
};

pub const SPEC: CommandSpec = CommandSpec {
    name: "fit",
    about: "Make a player that plays like a person, from their games",
    purpose: Purpose::Tune,
    examples: &[
        "games.csv --who anna --out anna",
        "games.csv --who beginners=anna,ben",
        "log.jsonl --notation cells --columns south=user,north=level --who 'people=*'",
    ],
    settings: &[
        &[&SOURCES, &WHO, &SEED, &CONFIG_FLAG, &FINGERPRINTS],
        GAME_FILES,
        RULES,
        FOLDER,
        RESUMABLE,
        CONSOLE,
        COMPUTING,
    ],
    folder: Some(FolderLayout::new(|_| {
        file_list(&[PLAYERS_CONFIG, PLAYERS_JSON, PLAYER_SCRIPT, TALLIES])
    })),
};

const SOURCES: Setting<String> = sources("FILE|DIR", "Lists or tables of games, or a run's folder");

const WHO: Setting<String> = Setting::text(
    "who",
    Form::Repeated("NAME"),
    "A name in the games; GROUP=A,B for several as one player, or GROUP=* for all people",
)
.default_described("each name that is no computer level's");

pub struct FitCommand {
    pub games: GamesToRead,
    /// As the user wrote them. Only the games' names give them a meaning.
    pub who: Vec<String>,
    pub seed: u64,
}

impl FitCommand {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        Ok(Self {
            games: GamesToRead::read(reader, &SOURCES, "fit games.csv --who anna")?,
            who: reader.list(&WHO, |name, _| Ok(name.trim().to_owned()))?,
            seed: reader.get(&SEED)?,
        })
    }
}
