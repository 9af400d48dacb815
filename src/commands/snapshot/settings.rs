//! The settings of `snapshot`.

use std::path::PathBuf;

use crate::arena::Setup;
use crate::error::{Result, bad_input, require};
use crate::player::Player;
use crate::settings::input::CONFIG_FLAG;
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::players::{PLAYER_OPERAND, PLAYERS, Players};
use crate::settings::presentation::CONSOLE;
use crate::settings::rules::{RULES, read_rules};
use crate::settings::setting::Role;
use crate::settings::{CommandSpec, FORCE, Form, Purpose, RESUME, Reader, Setting};
use crate::text;

pub const SPEC: CommandSpec = CommandSpec {
    name: "snapshot",
    about: "Save a player's moves on fixed positions, as a baseline for diff",
    purpose: Purpose::Test,
    examples: &[
        "js:ai.js --out baseline.csv",
        "js:ai.js:level=hard --positions 500 --out hard.csv",
        "easy --config gate.toml --out easy.csv",
    ],
    settings: &[
        &[
            &PLAYER_OPERAND,
            &FILE,
            &POSITIONS,
            &CONTINUE,
            &OVERWRITE,
            &CONFIG_FLAG,
        ],
        RULES,
        PLAYERS,
        CONSOLE,
        COMPUTING,
        SOLVER,
    ],
    folder: None,
};

/// No config key, since a config's `out` is a folder.
const FILE: Setting<PathBuf> = Setting::new(
    "out",
    Form::Value("FILE"),
    "The CSV file; an earlier snapshot of the same positions and rules is replaced",
    |text| {
        require!(!text.trim().is_empty(), "it is empty; name a file");
        Ok(text::without_detours(text))
    },
)
.default_to(|| "snapshot.csv".into())
.role(Role::Computes)
.not_in_configs();

const OVERWRITE: Setting<bool> = FORCE
    .help("Replace that file whatever it holds")
    .not_in_configs();

/// With fewer, diff could not call a player identical.
const MIN_POSITIONS: u64 = 300;

const POSITIONS: Setting<usize> = Setting::new(
    "positions",
    Form::Value("N"),
    "Take only so many of the positions, at least 300, for a slow player",
    |text| text::integer(text, MIN_POSITIONS..=u32::MAX.into()),
)
.default_described("all, about 3,000");

const CONTINUE: Setting<bool> = RESUME
    .help("Continue a snapshot that was interrupted")
    .not_in_configs();

pub struct SnapshotCommand {
    pub player: Player,
    pub setup: Setup,
    pub file: PathBuf,
    pub positions: Option<usize>,
    pub force: bool,
    pub resume: bool,
}

impl SnapshotCommand {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let setup = Setup::plain(read_rules(reader)?);
        let Some(player) = Players::read(reader)?.optional(reader, &PLAYER_OPERAND)? else {
            return Err(bad_input!(
                "name the player, as in: kalah-lab snapshot js:ai.js --out baseline.csv"
            ));
        };
        require!(
            !player.is_timed(),
            "on a device, {player} does not repeat its moves, so no snapshot could hold them; \
             use --freeze-clock in place of the device"
        );
        Ok(Self {
            player,
            setup,
            file: reader.get(&FILE)?,
            positions: reader.optional(&POSITIONS)?,
            force: reader.get(&OVERWRITE)?,
            resume: reader.get(&CONTINUE)?,
        })
    }
}
