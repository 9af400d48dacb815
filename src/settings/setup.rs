//! The settings that decide a game besides its players and its rules: the random draws, the
//! openings, and how many games there are.

use std::path::PathBuf;

use super::config::MAX_CONFIG_MIB;
use super::reader::Reader;
use super::reading::{OPENINGS_FILE, read_reading};
use super::rules::read_rules;
use super::setting::{Form, Group, Heading, Setting};
use super::storable::Choice;
use crate::arena::{Generator, Opening, Setup};
use crate::error::{Result, require};
use crate::game::Rules;
use crate::{import, text};

pub const RANDOM_DRAWS: Group = &[&SEED, &RNG];
/// For games from the start position, unless the user asks for more.
pub const PLAIN_OPENINGS: Group = &[&OPENING_PLIES, &OPENINGS, &SHUFFLE_OPENINGS];
pub const MATCH_OPENINGS: Group = &[&MATCH_OPENING_PLIES, &OPENINGS, &SHUFFLE_OPENINGS];

pub const SEED: Setting<u64> = Setting::new(
    "seed",
    Form::Value("N"),
    "Seed of the random draws",
    |text| text::integer(text, 0..=u64::MAX),
)
.default_to(|| Setup::DEFAULT_SEED)
.under(Heading::Common)
.picks_sample()
.text_in_json();

pub const RNG: Setting<Generator> = Setting::choice(
    "rng",
    Form::Value("NAME"),
    "The generator of the random draws",
)
.default_to(Generator::default)
.under(Heading::Games)
.picks_sample();

pub const OPENING_PLIES: Setting<usize> = Setting::new(
    "opening-plies",
    Form::Value("N"),
    "Random moves that begin each game; with --openings, only if given",
    |text| text::integer(text, 0..=Setup::MAX_OPENING_PLIES),
)
.default_to(|| 0)
.under(Heading::Games);

/// The start position alone misleads about strength: from it, South may win every game.
pub const MATCH_OPENING_PLIES: Setting<usize> = OPENING_PLIES.default_to(|| USUAL_MATCH_PLIES);
pub const USUAL_MATCH_PLIES: usize = 6;

/// Its wide noise varies the games, so that a score against it follows strength smoothly.
pub const USUAL_START_OPPONENT: &str = "medium:noise=4";

pub const OPENINGS: Setting<String> = Setting::text(
    "openings",
    Form::Value("FILE"),
    "A list or table of positions or moves, used in turn",
)
.under(Heading::Games);

pub const SHUFFLE_OPENINGS: Setting<bool> = Setting::switch(
    "shuffle-openings",
    "Use those in an order that the seed decides",
)
.under(Heading::Games)
.unstored_at_default();

impl Choice for Generator {
    const KIND: &str = "generator";
    const ALL: &[Self] = &[Self::ChaCha8, Self::Mulberry32];

    fn word(self) -> &'static str {
        match self {
            Self::ChaCha8 => "chacha8",
            Self::Mulberry32 => "mulberry32",
        }
    }
}

/// `plies` is the command's declaration of the opening plies.
pub fn read_setup(reader: &mut Reader, plies: &Setting<usize>) -> Result<Setup> {
    let rules = read_rules(reader)?;
    let openings = read_openings(reader, rules)?;
    let mut opening_plies = reader.get(plies)?;
    if !openings.is_empty() && !reader.is_given(plies) {
        opening_plies = 0;
        reader.record(plies, &opening_plies);
    }
    let mut setup = Setup {
        rules,
        generator: reader.get(&RNG)?,
        seed: reader.get(&SEED)?,
        openings,
        is_shuffled: false,
        opening_plies,
    };
    if !setup.openings.is_empty() && reader.get(&SHUFFLE_OPENINGS)? {
        setup.shuffle_openings();
    }
    Ok(setup)
}

/// A list holds the openings themselves, and a single text names their file.
fn read_openings(reader: &mut Reader, rules: Rules) -> Result<Vec<Opening>> {
    if !reader.is_given(&OPENINGS) {
        reader.warn_of_flags(OPENINGS_FILE, "without --openings");
        return Ok(Vec::new());
    }
    let reading = read_reading(reader, rules)?;
    if reader.is_list(&OPENINGS) {
        // A stored config has them as we write them, whatever flag is repeated.
        let config = reader.config();
        return reader.list(&OPENINGS, |line, origin| {
            let mut spelling = reading.spelling;
            spelling.notation = spelling.notation.filter(|_| !origin.is_stored(config));
            let opening = spelling.opening(line);
            opening.map_err(|error| error.at(text::quoted(line)))
        });
    }
    let config = reader.config();
    let progress = reader.progress;
    let mut file = PathBuf::new();
    let openings = reader.get_with(&OPENINGS, |name, origin| {
        file = Reader::path(config, &name, origin);
        import::read_openings(&file, MAX_CONFIG_MIB, &reading, progress)
    })?;
    reader.inputs.push(file);
    Ok(openings)
}

/// Declares a number of games.
pub const fn games(name: &'static str, help: &'static str) -> Setting<u64> {
    Setting::new(name, Form::Value("N"), help, |text| {
        text::integer(text, 1..=Generator::default().max_games())
    })
}

/// Refuses more games than the generator has streams.
pub fn within_streams(games: u64, setup: &Setup) -> Result<u64> {
    let limit = setup.generator.max_games();
    require!(
        games <= limit,
        "{games} is outside the limit of 1 to {} for {}",
        text::grouped(limit),
        setup.generator.word()
    );
    Ok(games)
}

/// The same for games that are played in pairs.
pub fn in_pairs(games: u64, setup: &Setup) -> Result<u64> {
    require!(
        games.is_multiple_of(2),
        "games come in pairs with the seats swapped; use an even number, such as {}",
        games + 1
    );
    within_streams(games, setup)
}
