//! The settings of `audit`, and the files of its result.

use crate::arena::Setup;
use crate::commands::level_audit::settings::{Effort, FEWEST_GAMES, MAX_PITS, RoteLimits, WIDTH};
use crate::error::{Result, bad_input};
use crate::player::Player;
use crate::settings::destination::{FOLDER, RESUMABLE};
use crate::settings::file_names::{MARKDOWN, TALLIES};
use crate::settings::input::CONFIG_FLAG;
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::players::{PLAYER_OPERAND, PLAYERS, Players};
use crate::settings::presentation::CONSOLE;
use crate::settings::rules::{RULES, read_rules};
use crate::settings::setup::{RANDOM_DRAWS, RNG, SEED};
use crate::settings::{CommandSpec, FolderLayout, Form, Purpose, Reader, Setting, file_list};
use crate::text;

pub const SPEC: CommandSpec = CommandSpec {
    name: "audit",
    about: "Can a level be beaten by rote, does it vary, and are its seats fair?",
    purpose: Purpose::Tune,
    examples: &["medium", "hard --device phone --max-pits 16", "js:ai.js"],
    settings: &[
        &[&PLAYER, &MAX_PITS, &WIDTH, &GAME_COUNT, &CONFIG_FLAG],
        RANDOM_DRAWS,
        RULES,
        PLAYERS,
        FOLDER,
        RESUMABLE,
        CONSOLE,
        COMPUTING,
        SOLVER,
    ],
    folder: Some(FolderLayout::new(|_| file_list(&[MARKDOWN, TALLIES]))),
};

const PLAYER: Setting<String> =
    PLAYER_OPERAND.help("A level, js:FILE, cmd:COMMAND or a name from the config");

const GAME_COUNT: Setting<u64> =
    Setting::new("games", Form::Value("N"), "Games for each figure", |text| {
        text::integer(text, FEWEST_GAMES..=100_000_000)
    })
    .default_described("2000, or 1000 for an external player")
    .picks_sample()
    .can_grow();

pub struct AuditCommand {
    pub setup: Setup,
    pub player: Player,
    pub effort: Effort,
}

impl AuditCommand {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let setup = Setup {
            rules: read_rules(reader)?,
            generator: reader.get(&RNG)?,
            seed: reader.get(&SEED)?,
            ..Setup::default()
        };
        let Some(player) = Players::read(reader)?.optional(reader, &PLAYER)? else {
            return Err(bad_input!("name the player, as in: kalah-lab audit medium"));
        };
        let mut effort = RoteLimits::read(reader)?.full_effort(&player);
        effort.games = reader.optional(&GAME_COUNT)?.unwrap_or(effort.games);
        reader.record(&GAME_COUNT, &effort.games);
        reader.record(&WIDTH, &effort.width);
        reader.folder_name = format!("audit-{player}");
        Ok(Self {
            setup,
            player,
            effort,
        })
    }
}
