//! The settings of `sweep`, and the files of its result.

use std::ops::Range;

use super::rule_axis::{RuleAxis, require_separate};
use crate::arena::Setup;
use crate::error::{Result, require};
use crate::game::Rules;
use crate::player::Player;
use crate::settings::axis::{Axis, vary};
use crate::settings::destination::{FOLDER, RESUMABLE};
use crate::settings::file_names::TALLIES;
use crate::settings::input::{CONFIG_FLAG, CONFIG_OPERAND};
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::players::{PLAYERS, Players};
use crate::settings::presentation::CONSOLE;
use crate::settings::reading::OPENINGS_FILE;
use crate::settings::rules::RULES;
use crate::settings::sample::max_stones;
use crate::settings::setup::{self, OPENING_PLIES, PLAIN_OPENINGS, RANDOM_DRAWS};
use crate::settings::shard::SHARD;
use crate::settings::{
    CommandSpec, FolderLayout, Purpose, Reader, Setting, Shard, file_list, space,
};

pub const SPEC: CommandSpec = CommandSpec {
    name: "sweep",
    about: "Play a grid over a player's keys or the rules",
    purpose: Purpose::Tune,
    examples: &[
        "--player medium --vary noise=0:3:0.5 --against medium",
        "--vary depth=2,4,6 --vary pit-weight=0:1:0.25 --against easy --opening-plies 6",
        "--vary rules=standard,no-capture,skip-origin --vary stones=3:5",
    ],
    settings: &[
        &[
            &CONFIG_OPERAND,
            &PLAYER,
            &VARY,
            &AGAINST,
            &GAME_COUNT,
            &MAX_STONES,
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

const MAX_STONES: Setting<u8> =
    max_stones("Where the rules vary, solve the starts that have at most this many stones")
        .default_to(|| 36)
        .unstored_at_default()
        .rare();

const CELL_SHARD: Setting<Shard> =
    SHARD.help("Play only part I of N of the cells, for merge to join");

pub const CELLS: &str = "sweep.csv";

/// What is played in a cell.
#[derive(Clone)]
pub struct Variant {
    pub player: Player,
    pub rules: Rules,
}

pub struct SweepCommand {
    pub setup: Setup,
    pub keys: Vec<String>,
    /// For each key, unless it is the player's.
    pub rule_axes: Vec<Option<RuleAxis>>,
    pub cells: Vec<Variant>,
    /// This shard's cells, counted from 0.
    pub part: Range<u64>,
    /// `None` for self-play.
    pub opponent: Option<Player>,
    /// In each cell.
    pub games: u64,
    pub max_stones: u8,
}

impl SweepCommand {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let setup = setup::read_setup(reader, &OPENING_PLIES)?;
        let players = Players::read(reader)?;
        let player = players.get(reader, &PLAYER)?;
        let opponent = players.optional(reader, &AGAINST)?;
        let axes = read_axes(reader, &player, setup.rules)?;
        let cells = variants(&player, opponent.as_ref(), &setup, &axes);
        let cells = cells.map_err(|error| reader.blame(&VARY, error))?;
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
            rule_axes: keys.iter().map(|key| RuleAxis::of(key, &player)).collect(),
            max_stones: reader.get(&MAX_STONES)?,
            setup,
            keys,
            cells,
            opponent,
            games,
        })
    }

    pub fn varies_rules(&self) -> bool {
        self.rule_axes.iter().any(Option::is_some)
    }

    pub fn total_games(&self) -> u64 {
        (self.part.end - self.part.start).saturating_mul(self.games)
    }
}

fn read_axes(reader: &mut Reader, player: &Player, rules: Rules) -> Result<Vec<Axis>> {
    let progress = reader.progress;
    reader.list(&VARY, |text, origin| {
        let of_rules = text
            .split_once('=')
            .and_then(|(key, values)| Some((RuleAxis::of(key, player)?, values)));
        match of_rules {
            Some((axis, values)) => axis
                .parse(values, rules)
                .map_err(|error| error.at(axis.key())),
            None => Axis::read(text, origin, player, progress),
        }
    })
}

fn variants(
    player: &Player,
    opponent: Option<&Player>,
    setup: &Setup,
    axes: &[Axis],
) -> Result<Vec<Variant>> {
    if axes
        .iter()
        .any(|axis| RuleAxis::of(&axis.key, player).is_some())
    {
        require!(
            setup.openings.is_empty(),
            "given openings belong to one set of rules; use --opening-plies, or sweep once for each"
        );
        require!(
            !player.is_perfect() && !opponent.is_some_and(Player::is_perfect),
            "the perfect player knows one set of rules at a time; sweep once for each"
        );
    }
    require_separate(axes, player)?;
    let base = Variant {
        player: player.clone(),
        rules: setup.rules,
    };
    space::combinations(&base, axes, |variant, axis, value| {
        let mut variant = variant.clone();
        match RuleAxis::of(&axis.key, player) {
            Some(rule_axis) => variant.rules = rule_axis.apply(variant.rules, value)?,
            None => variant.player = variant.player.with(&axis.key, value)?,
        }
        Ok(variant)
    })
}
