//! The settings of `review`, and the files of its result.

use crate::error::{Result, require};
use crate::player::Player;
use crate::settings::destination::FOLDER;
use crate::settings::file_names::{GRADES, MARKDOWN};
use crate::settings::input::CONFIG_FLAG;
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::players::{PLAYERS, Players};
use crate::settings::presentation::{CONSOLE, REPORT_LANG};
use crate::settings::reading::GAME_FILES;
use crate::settings::rules::RULES;
use crate::settings::sample::max_stones;
use crate::settings::source::sources;
use crate::settings::{
    CommandSpec, FINGERPRINTS, FolderLayout, Form, GamesToRead, Lang, Purpose, Reader, Setting,
    file_list,
};

const MAX_ASKED: usize = 8;

pub const SPEC: CommandSpec = CommandSpec {
    name: "review",
    about: "Grade every move of a run, or of a file of games",
    purpose: Purpose::Analyse,
    examples: &[
        "reports/strategy-page --out page-review",
        "my-run --max-stones 30 --ask medium",
        "club-games.txt",
        "log.jsonl --notation cells --columns south=user,north=level",
    ],
    settings: &[
        &[&SOURCES, &MAX_STONES, &ASK, &CONFIG_FLAG],
        FOLDER,
        GAME_FILES,
        RULES,
        PLAYERS,
        &[&FINGERPRINTS, &REPORT_LANG],
        CONSOLE,
        COMPUTING,
        SOLVER,
    ],
    folder: Some(FolderLayout::new(|_| file_list(&[GRADES, MARKDOWN])).annex()),
};

const SOURCES: Setting<String> = sources(
    "DIR|FILE",
    "A run's folder, which gets the subfolder review; or lists or tables of games",
);

const MAX_STONES: Setting<u8> =
    max_stones("Grade only positions with at most this many stones in play");

const ASK: Setting<String> = Setting::text(
    "ask",
    Form::Repeated("PLAYER"),
    "Also grade this player's move in each of those positions",
);

pub struct ReviewCommand {
    pub games: GamesToRead,
    pub max_stones: Option<u8>,
    pub asked: Vec<Player>,
    pub lang: Lang,
}

impl ReviewCommand {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        Ok(Self {
            games: GamesToRead::read(reader, &SOURCES, "review DIR")?,
            max_stones: reader.optional(&MAX_STONES)?,
            asked: read_asked(reader)?,
            lang: reader.get(&REPORT_LANG)?,
        })
    }
}

fn read_asked(reader: &mut Reader) -> Result<Vec<Player>> {
    if !reader.is_given(&ASK) {
        return Ok(Vec::new());
    }
    let players = Players::read(reader)?;
    let mut names = Vec::new();
    reader.list(&ASK, |spec, origin| {
        let player = players.parse(spec, origin)?;
        let name = player.to_string();
        require!(
            !names.contains(&name),
            "{name} is named twice; name it once"
        );
        require!(
            names.len() < MAX_ASKED,
            "that is more than the limit of {MAX_ASKED} players; ask fewer"
        );
        names.push(name);
        Ok(player)
    })
}
