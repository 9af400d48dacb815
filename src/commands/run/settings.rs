//! The settings of `run`, and the files of its result.

use std::ops::Range;

use crate::arena::Setup;
use crate::error::Result;
use crate::game::BySeat;
use crate::player::Player;
use crate::settings::destination::{FOLDER, RESUMABLE};
use crate::settings::file_names::{CHECKPOINT, GAMES, MARKDOWN};
use crate::settings::input::{CONFIG_FLAG, CONFIG_OPERAND};
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::players::{PLAYERS, Players};
use crate::settings::presentation::{CONSOLE, EVENT_LOG_AND_LANG, LANG};
use crate::settings::reading::OPENINGS_FILE;
use crate::settings::rules::RULES;
use crate::settings::setup::{self, OPENING_PLIES, PLAIN_OPENINGS, RANDOM_DRAWS};
use crate::settings::shard::SHARD;
use crate::settings::values::Values;
use crate::settings::{
    CommandSpec, EventStyle, FolderLayout, KeptGames, Lang, Purpose, Reader, Setting, Shard,
    file_list,
};

pub const SPEC: CommandSpec = CommandSpec {
    name: "run",
    about: "Play many games, log every move and report the statistics",
    purpose: Purpose::Play,
    examples: &[
        "strategy-page",
        "--games 1000000 --events none",
        "--south hard --north medium:depth=8,noise=0.5 --opening-plies 6",
    ],
    settings: &[
        &[
            &CONFIG_OPERAND,
            &SOUTH,
            &NORTH,
            &GAME_COUNT,
            &SHARD,
            &CONFIG_FLAG,
        ],
        RANDOM_DRAWS,
        RULES,
        PLAIN_OPENINGS,
        OPENINGS_FILE,
        PLAYERS,
        FOLDER,
        EVENT_LOG_AND_LANG,
        RESUMABLE,
        CONSOLE,
        COMPUTING,
        SOLVER,
    ],
    folder: Some(FolderLayout::new(files)),
};

const SOUTH: Setting<String> =
    Setting::player("south", "Who moves first").default_to(|| "medium".into());

const NORTH: Setting<String> =
    Setting::player("north", "Who moves second").default_to(|| "medium".into());

const GAME_COUNT: Setting<u64> = setup::games("games", "How many games")
    .default_to(|| 1000)
    .picks_sample()
    .can_grow();

pub const CAPTURES: &str = "captures.csv";
pub const LENGTHS: &str = "lengths.csv";
pub const MARGINS: &str = "margins.csv";
pub const FIRST_TURNS: &str = "openings.csv";

fn files(values: &Values) -> Vec<String> {
    let reports = [MARKDOWN, CAPTURES, LENGTHS, MARGINS, FIRST_TURNS];
    let mut files = file_list(&reports);
    files.extend(file_list(&[CHECKPOINT, GAMES]));
    files.extend(EventStyle::stored_file_name(values));
    files
}

pub struct RunCommand {
    pub setup: Setup,
    pub players: BySeat<Player>,
    /// This shard's games, counted from 0.
    pub games: Range<u64>,
    pub events: EventStyle,
    pub lang: Lang,
}

impl RunCommand {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let setup = setup::read_setup(reader, &OPENING_PLIES)?;
        let players = Players::read(reader)?;
        let south = players.get(reader, &SOUTH)?;
        let north = players.get(reader, &NORTH)?;
        let games =
            reader.get_with(&GAME_COUNT, |games, _| setup::within_streams(games, &setup))?;
        let shard = reader.optional(&SHARD)?.unwrap_or(Shard::WHOLE);
        let part = shard.part_of(games, "games");
        reader.folder_name = format!("{south}-vs-{north}");
        let has_depths = south.may_tell_depths() || north.may_tell_depths();
        Ok(Self {
            setup,
            players: BySeat([south, north]),
            games: part.map_err(|error| reader.blame(&SHARD, error))?,
            events: EventStyle::read(reader, has_depths)?,
            lang: reader.get(&LANG)?,
        })
    }

    pub fn game_count(&self) -> u64 {
        self.games.end - self.games.start
    }

    pub fn games_file(&self) -> KeptGames {
        KeptGames {
            file: GAMES,
            setup: self.setup.clone(),
            range: self.games.clone(),
            lineups: vec![self.players.clone()],
            may_stop_early: false,
        }
    }
}
