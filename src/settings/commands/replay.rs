//! `replay`

use crate::error::Result;
use crate::settings::command::Command;
use crate::settings::presentation::CONSOLE;
use crate::settings::reader::Reader;
use crate::settings::reading::GAME_FILES;
use crate::settings::setting::{Form, Setting};
use crate::settings::setup::{self, RULES};
use crate::settings::source::GamesToRead;

pub const COMMAND: Command = Command {
    name: "replay",
    about: "Show a game of a run or of a file, board by board",
    examples: &["reports/strategy-page --game 3", "club-games.csv --game 3"],
    settings: &[&[&SOURCE, &GAME], GAME_FILES, RULES, CONSOLE],
    folder: None,
};

const SOURCE: Setting<String> = Setting::text(
    "folder",
    Form::Operand("DIR|FILE"),
    "The folder of a run or a compare, or a file of games",
)
.not_in_configs();

const GAME: Setting<u64> = setup::games("game", "The game's number").default_described("the first");

pub struct ReplayTask {
    pub games: GamesToRead,
    pub game: Option<u64>,
}

impl ReplayTask {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        // This refuses a second operand.
        reader.optional(&SOURCE)?;
        Ok(Self {
            games: GamesToRead::read(reader, &SOURCE, "replay DIR --game 3")?,
            game: reader.optional(&GAME)?,
        })
    }
}
