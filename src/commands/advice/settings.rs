//! The settings of `advice`, and the files of its result.

use crate::error::Result;
use crate::game::{BySeat, HouseRule, Rules};
use crate::settings::destination::FOLDER;
use crate::settings::file_names::MARKDOWN;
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
    CommandSpec, FINGERPRINTS, FolderLayout, GamesToRead, Lang, Purpose, Reader, Sample, Setting,
    file_list,
};

pub const SPEC: CommandSpec = CommandSpec {
    name: "advice",
    about: "Test the strategy page's advice, and write puzzles",
    purpose: Purpose::Analyse,
    examples: &[
        "",
        "--lang de --out tipps",
        "club-games.txt --max-stones 36",
    ],
    settings: &[
        &[
            &SOURCES,
            &MAX_STONES,
            &MAX_STONES_WITHOUT_CAPTURES,
            &PLAYER,
            &GAMES,
            &CONFIG_FLAG,
            &FINGERPRINTS,
        ],
        RANDOM_DRAWS,
        GAME_FILES,
        RULES,
        PLAYERS,
        FOLDER,
        &[&REPORT_LANG],
        CONSOLE,
        COMPUTING,
        SOLVER,
    ],
    folder: Some(FolderLayout::new(|_| {
        file_list(&[MARKDOWN, CLAIMS, PUZZLES])
    })),
};

pub const CLAIMS: &str = "advice.csv";
pub const PUZZLES: &str = "puzzles.csv";

const SOURCES: Setting<String> = sources("DIR|FILE", "A run's folder, or lists or tables of games")
    .default_described("games that it plays");

const MAX_STONES: Setting<u8> =
    max_stones("Use only positions with at most this many stones in play").default_to(|| 34);

/// Larger positions then take seconds each.
const MAX_STONES_WITHOUT_CAPTURES: Setting<u8> =
    MAX_STONES.default_to(|| 24).only_when("with --no-capture");

const PLAYER: Setting<String> =
    Setting::player("player", "Who plays both seats, if no games are given")
        .default_to(|| "medium".into());

const GAMES: Setting<u64> = sample_games("How many it then plays").default_to(|| 3000);

pub enum AdviceGames {
    Given(GamesToRead),
    Played(Box<Sample>, Rules),
}

pub struct AdviceCommand {
    pub games: AdviceGames,
    pub max_stones: u8,
    pub lang: Lang,
}

impl AdviceCommand {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let games = read_games(reader)?;
        let rules = match &games {
            AdviceGames::Given(games) => games.probable_rules(reader),
            AdviceGames::Played(_, rules) => *rules,
        };
        let max_stones = match rules.has(HouseRule::NoCapture) {
            true => &MAX_STONES_WITHOUT_CAPTURES,
            false => &MAX_STONES,
        };
        Ok(Self {
            games,
            max_stones: reader.get(max_stones)?,
            lang: reader.get(&REPORT_LANG)?,
        })
    }
}

fn read_games(reader: &mut Reader) -> Result<AdviceGames> {
    if let Some(games) = GamesToRead::read_if_given(reader, &SOURCES)? {
        reader.refuse_flags(&[&PLAYER, &GAMES], "if games are given")?;
        return Ok(AdviceGames::Given(games));
    }
    let player = Players::read(reader)?.get(reader, &PLAYER)?;
    let sample = Sample::read(reader, BySeat([player.clone(), player]), &GAMES)?;
    Ok(AdviceGames::Played(sample.into(), read_rules(reader)?))
}
