//! The settings of `replay`, and the files of its result.

use crate::error::{Result, bad_input};
use crate::game::HouseRule;
use crate::settings::file_names::{GRADES, MARKDOWN};
use crate::settings::input::CONFIG_FLAG;
use crate::settings::machine::{SOLVER, THREADS};
use crate::settings::presentation::{CONSOLE, CSV_DIALECT, REPORT_LANG};
use crate::settings::reading::GAME_FILES;
use crate::settings::rules::RULES;
use crate::settings::sample::max_stones;
use crate::settings::values::Values;
use crate::settings::{
    CommandSpec, FINGERPRINTS, FORCE, FolderLayout, Form, GamesToRead, Lang, OUT, Purpose, Reader,
    Setting, file_list, setup,
};
use crate::text;

pub const SPEC: CommandSpec = CommandSpec {
    name: "replay",
    about: "Show one game, board by board",
    purpose: Purpose::Play,
    examples: &[
        "reports/strategy-page --game 3",
        "club-games.csv --game 3 --out game-3",
    ],
    settings: &[
        &[
            &SOURCE,
            &GAME,
            &MAX_STONES,
            &PAGE_FOLDER,
            &FORCE,
            &CSV_DIALECT,
        ],
        &[&REPORT_LANG, &CONFIG_FLAG, &BOARDS, &FINGERPRINTS, &THREADS],
        &[&MAX_STONES_OF_A_PAGE, &MAX_STONES_WITHOUT_CAPTURES],
        GAME_FILES,
        RULES,
        CONSOLE,
        SOLVER,
    ],
    folder: Some(FolderLayout::new(files)),
};

const SOURCE: Setting<String> = Setting::text(
    "sources",
    Form::Operand("DIR|FILE"),
    "The folder of a run or a compare, or a file of games",
);

const GAME: Setting<u64> = setup::games("game", "The game's number").default_described("the first");

const MAX_STONES: Setting<u8> =
    max_stones("Grade the moves with at most this many stones in play, besides those of a review")
        .default_described("none");

/// These take a second or two.
const MAX_STONES_OF_A_PAGE: Setting<u8> = MAX_STONES.default_to(|| 36).only_when("with --out");

/// Larger positions then take seconds each.
const MAX_STONES_WITHOUT_CAPTURES: Setting<u8> = MAX_STONES
    .default_to(|| 20)
    .only_when("with --out and --no-capture");

const PAGE_FOLDER: Setting<std::path::PathBuf> = OUT
    .help("A folder for a page to step through the game, and for each board as SVG")
    .default_described("none");

pub const BOARDS: Setting<usize> = Setting::new(
    "boards",
    Form::Derived,
    "How many boards the game has",
    |text| text::integer(text, 1..=u16::MAX.into()),
);

/// Of the board after this many moves.
pub fn board_file(moves: usize) -> String {
    format!("board-{moves:03}.svg")
}

fn files(values: &Values) -> Vec<String> {
    let mut files = file_list(&[MARKDOWN, GRADES]);
    files.extend((0..values.get(&BOARDS).unwrap_or(0)).map(board_file));
    files
}

pub struct ReplayCommand {
    pub games: GamesToRead,
    pub game: Option<u64>,
    pub max_stones: Option<u8>,
    pub lang: Lang,
}

impl ReplayCommand {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let games = GamesToRead::read(reader, &SOURCE, "replay DIR --game 3")?;
        // A config may list several.
        if let GamesToRead::Files { files, .. } = &games
            && let Some(unused) = files.get(1)
        {
            return Err(bad_input!(
                "replay takes one DIR|FILE, so it cannot use {}; remove that",
                text::quoted(&unused.name)
            ));
        }
        let max_stones = if !reader.is_given(&OUT) {
            &MAX_STONES
        } else if games.probable_rules(reader).has(HouseRule::NoCapture) {
            &MAX_STONES_WITHOUT_CAPTURES
        } else {
            &MAX_STONES_OF_A_PAGE
        };
        Ok(Self {
            games,
            game: reader.optional(&GAME)?,
            max_stones: reader.optional(max_stones)?,
            lang: reader.get(&REPORT_LANG)?,
        })
    }
}
