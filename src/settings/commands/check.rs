//! `check`

use crate::arena::Setup;
use crate::error::{Result, bad_input};
use crate::player::Player;
use crate::settings::command::Command;
use crate::settings::input::CONFIG_FLAG;
use crate::settings::machine::{MOVE_TIMEOUT, SOLVER};
use crate::settings::players::{PLAYERS, Players};
use crate::settings::presentation::CONSOLE;
use crate::settings::reader::Reader;
use crate::settings::setting::{Form, Setting};
use crate::settings::setup::{self, RULES};

pub const COMMAND: Command = Command {
    name: "check",
    about: "Does this AI plug in, and does it play our game?",
    examples: &[
        "js:ai.js",
        "'cmd:python3 ai.py' --empty-capture",
        "mine --config players.toml",
    ],
    settings: &[
        &[&PLAYER, &CONFIG_FLAG, &MOVE_TIMEOUT],
        RULES,
        PLAYERS,
        CONSOLE,
        SOLVER,
    ],
    folder: None,
};

const PLAYER: Setting<String> = Setting::text(
    "player",
    Form::Operand("PLAYER"),
    "js:FILE, cmd:COMMAND or a name from the config",
);

pub struct CheckTask {
    pub player: Player,
    /// With the default seed, and no openings.
    pub setup: Setup,
}

impl CheckTask {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let setup = Setup {
            rules: setup::read_rules(reader)?,
            seed: Setup::DEFAULT_SEED,
            ..Setup::default()
        };
        let Some(player) = Players::read(reader)?.optional(reader, &PLAYER)? else {
            return Err(bad_input!(
                "name the player, as in: kalah-lab check js:ai.js"
            ));
        };
        Ok(Self { player, setup })
    }
}
