//! The settings of `sweep`, and the files of its result.

use std::ops::Range;

use crate::arena::Setup;
use crate::error::Result;
use crate::player::Player;
use crate::settings::axis::{read_axes, vary};
use crate::settings::destination::{FOLDER, RESUMABLE};
use crate::settings::file_names::TALLIES;
use crate::settings::input::{CONFIG_FLAG, CONFIG_OPERAND};
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::players::{PLAYERS, Players};
use crate::settings::presentation::CONSOLE;
use crate::settings::reading::OPENINGS_FILE;
use crate::settings::rules::RULES;
use crate::settings::setup::{self, OPENING_PLIES, PLAIN_OPENINGS, RANDOM_DRAWS};
use crate::settings::shard::SHARD;
use crate::settings::{
    CommandSpec, FolderLayout, Purpose, Reader, Setting, Shard, file_list, space,
};

pub const SPEC: CommandSpec = CommandSpec {
    name: "sweep",
    about: "Play a grid over a player's keys",
    purpose: Purpose::Tune,
    examples: &[
        "--player medium --vary noise=0:3:0.5 --against medium",
        "--vary depth=2,4,6 --vary pit-weight=0:1:0.25 --against easy --opening-plies 6",
    ],
    settings: &[
        &[
            &CONFIG_OPERAND,
            &PLAYER,
            &VARY,
            &AGAINST,
            &GAME_COUNT,
            &CELL_SHARD,
            &CONFIG_FLAG,
        ],
        RANDOM_DRAWS,
        RULES,
        PLAIN_OPENINGS,
        OPENINGS_FILE,
        PLAYERS,
        FOLDER,
        RESUMABLE,
        CONSOLE,
        COMPUTING,
        SOLVER,
    ],
    folder: Some(FolderLayout::new(|_| file_list(&[CELLS, TALLIES]))),
};

const PLAYER: Setting<String> =
    Setting::player("player", "Whose keys vary").default_to(|| "medium".into());

const VARY: Setting<String> =
    vary("FROM:TO:STEP or A,B,C; repeat it for a grid").default_to(|| "noise=0:3:0.5".into());

const AGAINST: Setting<String> = Setting::player(
    "against",
    "The opponent; without one, each cell plays itself",
);

const GAME_COUNT: Setting<u64> = setup::games("games", "Games in each cell")
    .default_to(|| 2000)
    .picks_sample()
    .can_grow();

const CELL_SHARD: Setting<Shard> =
    SHARD.help("Play only part I of N of the cells, for merge to join");

pub const CELLS: &str = "sweep.csv";

pub struct SweepCommand {
    pub setup: Setup,
    pub keys: Vec<String>,
    pub cells: Vec<Player>,
    /// This shard's cells, counted from 0.
    pub part: Range<u64>,
    /// `None` for self-play.
    pub opponent: Option<Player>,
    /// In each cell.
    pub games: u64,
}

impl SweepCommand {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let setup = setup::read_setup(reader, &OPENING_PLIES)?;
        let players = Players::read(reader)?;
        let player = players.get(reader, &PLAYER)?;
        let opponent = players.optional(reader, &AGAINST)?;
        let axes = read_axes(reader, &VARY, &player)?;
        let cells = space::grid(&player, &axes).map_err(|error| reader.blame(&VARY, error))?;
        let shard = reader.optional(&CELL_SHARD)?.unwrap_or(Shard::WHOLE);
        let part = shard.part_of(cells.len() as u64, "cells");
        let games = reader.get_with(&GAME_COUNT, |games, _| match opponent {
            Some(_) => setup::in_pairs(games, &setup),
            None => setup::within_streams(games, &setup),
        })?;
        let keys: Vec<String> = axes.into_iter().map(|axis| axis.key).collect();
        reader.folder_name = format!("sweep-{}", keys.join("-"));
        Ok(Self {
            part: part.map_err(|error| reader.blame(&CELL_SHARD, error))?,
            setup,
            keys,
            cells,
            opponent,
            games,
        })
    }

    pub fn total_games(&self) -> u64 {
        (self.part.end - self.part.start).saturating_mul(self.games)
    }
}
