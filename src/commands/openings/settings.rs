//! The settings of `openings`, and the files of its result.

use crate::error::Result;
use crate::game::{BySeat, Rules};
use crate::settings::destination::{FOLDER, RESUMABLE};
use crate::settings::file_names::{MARKDOWN, TALLIES};
use crate::settings::input::CONFIG_FLAG;
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::players::{PLAYERS, Players};
use crate::settings::presentation::{CONSOLE, REPORT_LANG};
use crate::settings::reading::GAME_FILES;
use crate::settings::rules::{RULES, read_rules};
use crate::settings::sample::{max_stones, sample_games};
use crate::settings::setup::RANDOM_DRAWS;
use crate::settings::source::sources;
use crate::settings::{
    CommandSpec, FINGERPRINTS, FolderLayout, Form, GamesToRead, Lang, Purpose, Reader, Sample,
    Setting, file_list,
};
use crate::text;

pub const SPEC: CommandSpec = CommandSpec {
    name: "openings",
    about: "Show the exact value and the results of each opening",
    purpose: Purpose::Analyse,
    examples: &["", "--against easy", "club-games.txt --turns 2"],
    settings: &[
        &[&SOURCES, &TURNS, &MAX_STONES, &PLAYER, &AGAINST, &GAMES],
        &[&CONFIG_FLAG, &FINGERPRINTS],
        RANDOM_DRAWS,
        GAME_FILES,
        RULES,
        PLAYERS,
        FOLDER,
        &[&REPORT_LANG],
        RESUMABLE,
        CONSOLE,
        COMPUTING,
        SOLVER,
    ],
    folder: Some(FolderLayout::new(|_| file_list(&[MARKDOWN, TREE, TALLIES]))),
};

pub const TREE: &str = "tree.csv";

const SOURCES: Setting<String> = sources("DIR|FILE", "A run's folder, or lists or tables of games")
    .default_described("games that it plays");

const TURNS: Setting<u8> = Setting::new(
    "turns",
    Form::Value("N"),
    "How far the lines go; a turn includes its extra turns",
    |text| text::integer(text, 1..=8),
)
.default_to(|| 1);

const MAX_STONES: Setting<u8> =
    max_stones("Give a value only to lines that leave at most this many stones in play");

const PLAYER: Setting<String> = Setting::player("player", "Who plays on from each line as South")
    .default_to(|| "medium".into());

const AGAINST: Setting<String> =
    Setting::player("against", "Who does as North").default_to(|| "medium".into());

const GAMES: Setting<u64> =
    sample_games("How many games they play from each line").default_to(|| 4000);

pub enum OpeningsGames {
    Given(GamesToRead),
    /// The sample, played from the start.
    Played(Rules),
}

pub struct OpeningsCommand {
    pub games: OpeningsGames,
    pub sample: Sample,
    pub turns: u8,
    pub max_stones: Option<u8>,
    pub lang: Lang,
}

impl OpeningsCommand {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let games = match GamesToRead::read_if_given(reader, &SOURCES)? {
            Some(games) => OpeningsGames::Given(games),
            None => OpeningsGames::Played(read_rules(reader)?),
        };
        let players = Players::read(reader)?;
        let south = players.get(reader, &PLAYER)?;
        let north = players.get(reader, &AGAINST)?;
        Ok(Self {
            games,
            sample: Sample::read(reader, BySeat([south, north]), &GAMES)?,
            turns: reader.get(&TURNS)?,
            max_stones: reader.optional(&MAX_STONES)?,
            lang: reader.get(&REPORT_LANG)?,
        })
    }
}
