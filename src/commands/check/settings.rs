//! The settings of `check`.

use crate::arena::Setup;
use crate::error::{Result, bad_input};
use crate::player::Player;
use crate::settings::input::CONFIG_FLAG;
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::players::{PLAYER_OPERAND, PLAYERS, Players};
use crate::settings::presentation::CONSOLE;
use crate::settings::rules::{RULES, read_rules};
use crate::settings::{CommandSpec, Purpose, Reader};

pub const SPEC: CommandSpec = CommandSpec {
    name: "check",
    about: "Does your AI plug in, and does it follow the rules?",
    purpose: Purpose::Test,
    examples: &[
        "js:ai.js",
        "'cmd:python3 ai.py' --empty-capture",
        "mine --config players.toml",
    ],
    settings: &[
        &[&PLAYER_OPERAND, &CONFIG_FLAG],
        RULES,
        PLAYERS,
        CONSOLE,
        COMPUTING,
        SOLVER,
    ],
    folder: None,
};

pub struct CheckCommand {
    pub player: Player,
    pub setup: Setup,
}

impl CheckCommand {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let setup = Setup::plain(read_rules(reader)?);
        let Some(player) = Players::read(reader)?.optional(reader, &PLAYER_OPERAND)? else {
            return Err(bad_input!(
                "name the player, as in: kalah-lab check js:ai.js"
            ));
        };
        Ok(Self { player, setup })
    }
}
