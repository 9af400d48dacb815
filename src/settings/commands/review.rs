//! `review`

use std::path::PathBuf;

use crate::error::{Result, bad_input, require};
use crate::game::{MAX_STONES, Rules};
use crate::settings::command::{Command, FolderLayout, file_list};
use crate::settings::destination::FOLDER;
use crate::settings::file_names::GRADES;
use crate::settings::input::CONFIG_FLAG;
use crate::settings::machine::{SOLVER, THREADS};
use crate::settings::presentation::CONSOLE;
use crate::settings::reader::Reader;
use crate::settings::setting::{Form, Setting};
use crate::settings::setup::{self, RULES};
use crate::settings::source::{FINGERPRINTS, Source, read_sources, sources};
use crate::text;

pub const COMMAND: Command = Command {
    name: "review",
    about: "Grade every move of a run, or of files of move lists, against perfect play",
    examples: &[
        "reports/strategy-page --out page-review",
        "my-run --max-stones 30",
        "club-games.txt",
    ],
    settings: &[
        &[&SOURCES, &MAX_STONES_IN_PLAY, &CONFIG_FLAG],
        FOLDER,
        RULES,
        &[&FINGERPRINTS, &THREADS],
        CONSOLE,
        SOLVER,
    ],
    folder: Some(FolderLayout::new(|_| file_list(&[GRADES])).annex()),
};

const SOURCES: Setting<String> = sources(
    "DIR|FILE",
    "A run's folder, which gets the subfolder review; or files of move lists, one game a line",
);

const MAX_STONES_IN_PLAY: Setting<u8> = Setting::new(
    "max-stones",
    Form::Value("N"),
    "Grade only positions with at most this many stones in play",
    |text| text::integer(text, 2..=MAX_STONES.into()),
);

pub struct ReviewTask {
    pub games: ReviewedGames,
    pub max_stones: Option<u8>,
}

pub enum ReviewedGames {
    Folder(PathBuf),
    /// Their games are numbered on from one file to the next.
    Lists {
        files: Vec<Source>,
        rules: Rules,
    },
}

impl ReviewTask {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let sources = read_sources(reader, &SOURCES)?;
        let Some(first) = sources.first() else {
            return Err(bad_input!(
                "name a run's folder or a file of move lists, as in: kalah-lab review DIR"
            ));
        };
        require_one_kind(&sources).map_err(|error| reader.blame(&SOURCES, error))?;
        let stem = first.path.file_stem().unwrap_or_default();
        reader.folder_name = format!("review-{}", stem.display());
        let games = if first.path.is_dir() {
            reader.refuse_flags(RULES, "for a run's folder, which holds its own rules")?;
            ReviewedGames::Folder(first.path.clone())
        } else {
            ReviewedGames::Lists {
                files: sources,
                rules: setup::read_rules(reader)?,
            }
        };
        Ok(Self {
            games,
            max_stones: reader.optional(&MAX_STONES_IN_PLAY)?,
        })
    }
}

/// One folder, or different files.
fn require_one_kind(sources: &[Source]) -> Result<()> {
    for (index, source) in sources.iter().enumerate() {
        let name = &source.name;
        require!(
            sources.len() == 1 || !source.path.is_dir(),
            "{name} is a folder, whose games have their own numbers and rules; review it alone"
        );
        let is_same = |earlier: &Source| text::is_same_path(&earlier.path, &source.path);
        require!(
            !sources[..index].iter().any(is_same),
            "{name} is named twice, so its games would count twice; name it once"
        );
    }
    Ok(())
}
