//! The settings of `hint`, and the files of its result.

use std::rc::Rc;

use crate::arena::Setup;
use crate::commands::move_advice::HintRequest;
use crate::error::{Result, bad_input, require};
use crate::game::{Game, Rules};
use crate::import::{Content, Reading, Spelling, WrittenGame};
use crate::job::{AnyCommand, JobReader};
use crate::player::{Player, Question};
use crate::search::Draws;
use crate::settings::config::{self, Entry};
use crate::settings::file_names::MARKDOWN;
use crate::settings::input::CONFIG_FLAG;
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::players::{PLAYERS, Players};
use crate::settings::presentation::{CONSOLE, CSV_DIALECT};
use crate::settings::reading::{GAME_FILES, read_reading_of, read_spelling};
use crate::settings::rules::{RULES, read_rules};
use crate::settings::sample::max_stones;
use crate::settings::setting::Group;
use crate::settings::setup::{RANDOM_DRAWS, RNG, SEED};
use crate::settings::source::read_sources;
use crate::settings::{
    CommandSpec, FINGERPRINTS, FORCE, FolderLayout, Form, OUT, Purpose, Reader, Setting, Source,
    file_list,
};
use crate::text;

pub const SPEC: CommandSpec = CommandSpec {
    name: "hint",
    about: "Show a player's move in a position, and the score of each pit",
    purpose: Purpose::Play,
    examples: &[
        "--moves '3+6 2+1'",
        "2,3,0,4,4,4,4/4,4,4,5,4,4,2/s --player medium",
        "--player perfect --stones 3",
        "positions.txt --player perfect --out hints",
    ],
    settings: &[
        &[&POSITION, &MOVES, &PLAYER, &VALUE_ONLY_PLAYER, &VALUE_ONLY],
        &[&SAMPLES, &SAMPLES_WITH_DRAWS],
        &[&DRAWS, &PARAMS, &DIR, &CONFIG_FLAG, &FINGERPRINTS],
        FOR_A_FILE,
        GAME_FILES,
        RANDOM_DRAWS,
        RULES,
        PLAYERS,
        CONSOLE,
        COMPUTING,
        SOLVER,
    ],
    folder: Some(FolderLayout::new(|_| file_list(&[MARKDOWN, HINTS]))),
};

pub const HINTS: &str = "hints.csv";

const FOR_A_FILE: Group = &[&MAX_STONES, &OUT, &FORCE, &CSV_DIALECT];

const MAX_STONES: Setting<u8> =
    max_stones("Of a file, take only the positions with at most this many stones in play");

const POSITION: Setting<String> = Setting::text(
    "position",
    Form::Operands("POSITION|FILE"),
    "South's pits and store / North's / s or n, and then any moves; or a list or table of those",
)
.default_described("the start");

const MOVES: Setting<String> = Setting::text(
    "moves",
    Form::Value("MOVES"),
    "Moves to play from the position first, such as '3+6 2'",
);

const PLAYER: Setting<String> =
    Setting::player("player", "Who chooses").default_to(|| "hard".into());

const VALUE_ONLY_PLAYER: Setting<String> = PLAYER
    .default_to(|| "perfect".into())
    .only_when("with --value-only");

const VALUE_ONLY: Setting<bool> = Setting::switch(
    "value-only",
    "Give only the position's value under perfect play",
);

const SAMPLES: Setting<u64> = Setting::new(
    "samples",
    Form::Value("N"),
    "Ask an external player this often, with other draws, for each move's probability",
    |text| text::integer(text, 0..=100_000),
)
.default_to(|| 20)
.rare();

/// Given draws repeat one request, as for a fault.
const SAMPLES_WITH_DRAWS: Setting<u64> = SAMPLES.default_to(|| 0).only_when("with --draws");

const DRAWS: Setting<String> = Setting::text(
    "draws",
    Form::Value("WORDS"),
    "The random draws: one 32-bit word for each legal pit, in place of the seed's",
)
.rare();

const PARAMS: Setting<String> = Setting::text(
    "params",
    Form::Value("JSON"),
    "An external player's parameters",
)
.rare();

const DIR: Setting<String> = Setting::text(
    "dir",
    Form::Value("DIR"),
    "The folder to run an external player in",
)
.not_in_configs()
.rare();

pub struct HintCommand {
    pub request: HintRequest,
    /// For the draws of the samples.
    pub setup: Setup,
    pub samples: u64,
}

pub struct ValueCommand(pub HintRequest);

pub struct HintFileCommand {
    pub file: Source,
    pub reading: Reading,
    pub setup: Setup,
    pub player: Player,
    pub max_stones: Option<u8>,
}

pub fn read(reader: &mut Reader, _: &JobReader) -> Result<Rc<dyn AnyCommand>> {
    let rules = read_rules(reader)?;
    let setup = Setup {
        generator: reader.get(&RNG)?,
        seed: reader.get(&SEED)?,
        ..Setup::plain(rules)
    };
    let value_only = reader.get(&VALUE_ONLY)?;
    let player = read_player(reader, value_only)?;
    if let Some(file) = read_file_name(reader)? {
        reader.refuse_flags(
            &[&MOVES, &SAMPLES, &DRAWS, &PARAMS, &DIR, &VALUE_ONLY],
            "for a file of positions",
        )?;
        let reading = read_reading_of(reader, &[&file.path], Content::Openings)?;
        let rules = reading.spelling.rules;
        let command = HintFileCommand {
            file,
            reading,
            setup: Setup { rules, ..setup },
            player,
            max_stones: reader.optional(&MAX_STONES)?,
        };
        return Ok(Rc::new(command));
    }
    reader.refuse_flags(FOR_A_FILE, "without a file of positions")?;
    let game = read_game(reader, rules)?;
    let request = HintRequest {
        question: Question::next_in(&game, 1, read_draws(reader, &setup, &game)?),
        rules,
        player,
    };
    if value_only {
        return Ok(Rc::new(ValueCommand(request)));
    }
    let samples = match reader.is_given(&DRAWS) {
        true => reader.get(&SAMPLES_WITH_DRAWS)?,
        false => reader.get(&SAMPLES)?,
    };
    Ok(Rc::new(HintCommand {
        request,
        setup,
        samples,
    }))
}

/// No position has an ending such as `.txt`, so a missing file is reported as that.
fn read_file_name(reader: &mut Reader) -> Result<Option<Source>> {
    let mut operands = read_sources(reader, &POSITION)?;
    let is_ending = |text: &str| text.starts_with(|first: char| first.is_alphabetic());
    let has_ending = |it: &Source| {
        it.name
            .rsplit_once('.')
            .is_some_and(|(_, it)| is_ending(it))
    };
    let is_file = |it: &Source| it.path.is_file() || has_ending(it);
    if !operands.first().is_some_and(is_file) {
        return Ok(None);
    }
    if let Some(unused) = operands.get(1) {
        return Err(bad_input!(
            "hint takes one file, so it cannot use {}; remove that",
            text::quoted(&unused.name)
        ));
    }
    Ok(operands.pop())
}

fn read_player(reader: &mut Reader, value_only: bool) -> Result<Player> {
    let setting = if value_only {
        &VALUE_ONLY_PLAYER
    } else {
        &PLAYER
    };
    let mut player = Players::read(reader)?.get(reader, setting)?;
    reader.unstored_with(&PARAMS, |json, _| {
        let params = config::parse_json_object(&json).map_err(|error| {
            bad_input!(
                "{}; write a JSON object, such as {{\"depth\":6}}",
                error.message
            )
        })?;
        player.external_mut()?.params = params.iter().map(Entry::to_json).collect();
        Ok(())
    })?;
    reader.unstored_with(&DIR, |dir, _| player.external_mut()?.set_dir(&dir))?;
    if value_only && !player.is_perfect() {
        let error = bad_input!("--value-only gives the value under perfect play; drop {player}");
        return Err(reader.blame(setting, error));
    }
    Ok(player)
}

fn read_game(reader: &mut Reader, rules: Rules) -> Result<Game> {
    let spelling = read_spelling(reader, rules)?;
    let operands = reader
        .list(&POSITION, |word, _| Ok(word.to_owned()))?
        .join(" ");
    let mut written = WrittenGame {
        start: None,
        moves: "",
    };
    if !operands.is_empty() {
        written = Spelling::position_and_moves(&operands, "for moves from the start, use --moves")?;
    }
    let mut game = spelling.play_or_explain(written)?;
    if game.moves().is_empty() {
        let play = |moves: String, _| {
            let moves = &moves;
            spelling.play_or_explain(WrittenGame { moves, ..written })
        };
        game = reader.unstored_with(&MOVES, play)?.unwrap_or(game);
    } else {
        reader.refuse_flags(&[&MOVES], "after a position with moves")?;
    }
    require!(
        !game.position().is_over(),
        "these moves finish the game, so there is no move to suggest; drop the last one"
    );
    Ok(game)
}

/// By default, the draws that game 1 of the seed would have after these moves.
fn read_draws(reader: &mut Reader, setup: &Setup, game: &Game) -> Result<Draws> {
    let legal_pits = game.position().legal_moves().len();
    let given = reader.unstored_with(&DRAWS, |words, _| parse_draws(&words, legal_pits))?;
    Ok(given.unwrap_or_else(|| setup.next_draws(game)))
}

fn parse_draws(text: &str, legal_pits: usize) -> Result<Draws> {
    let words: Vec<u32> = text
        .split(',')
        .map(|word| text::integer(word, 0..=u32::MAX.into()))
        .collect::<Result<_>>()?;
    require!(
        words.len() == legal_pits,
        "there are {} words for {legal_pits} legal pits; give one for each",
        words.len()
    );
    let mut draws = Draws::default();
    draws.0[..legal_pits].copy_from_slice(&words);
    Ok(draws)
}
