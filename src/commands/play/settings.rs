//! The settings of `play`.

use std::path::{Path, PathBuf};

use crate::error::{Result, bad_input, require};
use crate::game::{Rules, Seat};
use crate::player::Player;
use crate::settings::input::CONFIG_FLAG;
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::players::{PLAYERS, Players};
use crate::settings::presentation::CONSOLE;
use crate::settings::rules::{RULES, read_rules};
use crate::settings::setup::SEED;
use crate::settings::{Choice, CommandSpec, Form, Purpose, RUNS_FOLDER, Reader, Setting};
use crate::store::require_no_result_file;
use crate::text;

pub const SPEC: CommandSpec = CommandSpec {
    name: "play",
    about: "Play against any player in the terminal",
    purpose: Purpose::Play,
    examples: &[
        "--level easy",
        "--level tuned --config new-easy/players.toml --name anna --log testers.csv",
        "--level hard --seat north --seed 7",
    ],
    settings: &[
        &[&LEVEL, &SEAT, &NAME, &LOG, &FIRST_SEED, &CONFIG_FLAG],
        RULES,
        PLAYERS,
        CONSOLE,
        COMPUTING,
        SOLVER,
    ],
    folder: None,
};

const LEVEL: Setting<String> =
    Setting::player("level", "Whom you play against").default_to(|| "medium".into());

/// No config key, since a tuning's `seat` is the computer's.
const SEAT: Setting<Seat> = Setting::choice(
    "seat",
    Form::Value("SEAT"),
    "Where you sit; South moves first",
)
.default_to(|| Seat::South)
.not_in_configs();

const NAME: Setting<String> = Setting::new(
    "name",
    Form::Value("NAME"),
    "Yours, for the log and the record",
    parse_name,
)
.default_to(|| "you".into());

const LOG: Setting<String> = Setting::text(
    "log",
    Form::Value("FILE"),
    "The CSV table that finished games are added to",
)
.default_to(|| {
    Path::new(RUNS_FOLDER)
        .join("play.csv")
        .display()
        .to_string()
});

const FIRST_SEED: Setting<u64> = SEED
    .help("With the same seed and moves, the computer plays the same")
    .default_described("one more than the games in the log");

impl Choice for Seat {
    const KIND: &str = "seat";
    const ALL: &[Self] = &Seat::BOTH;

    fn word(self) -> &'static str {
        self.key()
    }
}

fn parse_name(name: &str) -> Result<String> {
    let name = name.trim();
    require!(
        !name.is_empty() && !name.contains(char::is_control),
        "a name must not be empty or hold control characters; choose another"
    );
    text::require_short_name(name)?;
    Ok(name.into())
}

pub struct PlayCommand {
    pub level: Player,
    pub rules: Rules,
    pub seat: Seat,
    pub name: String,
    pub log: PathBuf,
    /// Of the first game. Each further one has the next.
    pub seed: Option<u64>,
}

impl PlayCommand {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let level = Players::read(reader)?.get(reader, &LEVEL)?;
        let name = reader.get(&NAME)?;
        if text::key(&name) == text::key(&level.to_string()) {
            let error = bad_input!("the log could not tell you from {level}; choose another name");
            return Err(reader.blame(&NAME, error));
        }
        let config = reader.config();
        let commands = reader.input.commands;
        let log = reader.get_with(&LOG, |name, origin| {
            let path = Reader::path(config, &name, origin);
            require_no_result_file(&path, commands)?;
            Ok(path)
        })?;
        let seed = reader.get(&FIRST_SEED)?;
        Ok(Self {
            level,
            rules: read_rules(reader)?,
            seat: reader.get(&SEAT)?,
            name,
            log,
            seed: reader.is_given(&FIRST_SEED).then_some(seed),
        })
    }
}
