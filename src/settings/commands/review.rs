//! `review`

use crate::error::Result;
use crate::game::MAX_STONES;
use crate::settings::command::{Command, FolderLayout, file_list};
use crate::settings::destination::FOLDER;
use crate::settings::file_names::GRADES;
use crate::settings::input::CONFIG_FLAG;
use crate::settings::machine::{SOLVER, THREADS};
use crate::settings::presentation::CONSOLE;
use crate::settings::reader::Reader;
use crate::settings::reading::GAME_FILES;
use crate::settings::setting::{Form, Setting};
use crate::settings::setup::RULES;
use crate::settings::source::{FINGERPRINTS, GamesToRead, sources};
use crate::text;

pub const COMMAND: Command = Command {
    name: "review",
    about: "Grade every move of a run, or of files of games, against perfect play",
    examples: &[
        "reports/strategy-page --out page-review",
        "my-run --max-stones 30",
        "club-games.txt",
        "log.jsonl --notation cells --columns south=user,north=level",
    ],
    settings: &[
        &[&SOURCES, &MAX_STONES_IN_PLAY, &CONFIG_FLAG],
        FOLDER,
        GAME_FILES,
        RULES,
        &[&FINGERPRINTS, &THREADS],
        CONSOLE,
        SOLVER,
    ],
    folder: Some(FolderLayout::new(|_| file_list(&[GRADES])).annex()),
};

const SOURCES: Setting<String> = sources(
    "DIR|FILE",
    "A run's folder, which gets the subfolder review; or lists or tables of games",
);

const MAX_STONES_IN_PLAY: Setting<u8> = Setting::new(
    "max-stones",
    Form::Value("N"),
    "Grade only positions with at most this many stones in play",
    |text| text::integer(text, 2..=MAX_STONES.into()),
);

pub struct ReviewTask {
    pub games: GamesToRead,
    pub max_stones: Option<u8>,
}

impl ReviewTask {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        Ok(Self {
            games: GamesToRead::read(reader, &SOURCES, "review DIR")?,
            max_stones: reader.optional(&MAX_STONES_IN_PLAY)?,
        })
    }
}
