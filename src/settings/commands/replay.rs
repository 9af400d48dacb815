//! `replay`

use std::path::PathBuf;

use crate::error::{Result, bad_input};
use crate::settings::command::Command;
use crate::settings::presentation::CONSOLE;
use crate::settings::reader::Reader;
use crate::settings::setting::{Form, Setting};
use crate::settings::setup;

pub const COMMAND: Command = Command {
    name: "replay",
    about: "Show a stored game board by board",
    examples: &["reports/strategy-page --game 3"],
    settings: &[&[&RESULT_FOLDER, &GAME], CONSOLE],
    folder: None,
};

const RESULT_FOLDER: Setting<PathBuf> = Setting::new(
    "folder",
    Form::Operand("DIR"),
    "The folder of a run or a compare",
    |text| Ok(PathBuf::from(text)),
)
.not_in_configs();

const GAME: Setting<u64> = setup::games("game", "The game's number").default_described("the first");

pub struct ReplayTask {
    pub folder: PathBuf,
    pub game: Option<u64>,
}

impl ReplayTask {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let Some(folder) = reader.optional(&RESULT_FOLDER)? else {
            return Err(bad_input!(
                "name the folder of a run, as in: kalah-lab replay DIR --game 3"
            ));
        };
        Ok(Self {
            folder,
            game: reader.optional(&GAME)?,
        })
    }
}
