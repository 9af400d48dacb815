//! The settings of `compare`, and the files of its result.

use crate::arena::Setup;
use crate::error::{Result, bad_input, require};
use crate::game::{BySeat, Seat};
use crate::player::{Device, Player};
use crate::settings::config::EXPECT_KEY;
use crate::settings::destination::{FOLDER, RESUMABLE};
use crate::settings::file_names::{GAMES, MARKDOWN, SLOW_GAMES, START_GAMES};
use crate::settings::input::{CONFIG_FLAG, CONFIG_OPERAND};
use crate::settings::kept_games::swapped_seats;
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::players::{PLAYERS, Players};
use crate::settings::presentation::CONSOLE;
use crate::settings::reader::Giver;
use crate::settings::reading::OPENINGS_FILE;
use crate::settings::rules::RULES;
use crate::settings::setup::{self, MATCH_OPENING_PLIES, MATCH_OPENINGS, RANDOM_DRAWS};
use crate::settings::slowdown::MAX_SLOWDOWN;
use crate::settings::{
    Choice, CommandSpec, FolderLayout, Form, KeptGames, Purpose, Reader, Setting,
    USUAL_MATCH_PLIES, USUAL_START_OPPONENT, file_list,
};
use crate::stats::sprt::{Claim, ErrorRates};
use crate::text;

pub const SPEC: CommandSpec = CommandSpec {
    name: "compare",
    about: "Did it get weaker? Play a candidate against a baseline",
    purpose: Purpose::Test,
    examples: &[
        "--baseline medium --candidate medium:depth=5",
        "--baseline js:old/ai.js --candidate js:ai.js --expect same",
        "--candidate hard --games 500",
    ],
    settings: &[
        &[
            &CONFIG_OPERAND,
            &BASELINE,
            &CANDIDATE,
            &CLAIM,
            &MARGIN,
            &ALPHA,
            &BETA,
            &MAX_GAMES,
            &FIXED_GAMES,
            &START_OPPONENT,
            &SLOW_DEVICE,
            &MAX_SLOWDOWN,
            &CONFIG_FLAG,
        ],
        RANDOM_DRAWS,
        RULES,
        MATCH_OPENINGS,
        OPENINGS_FILE,
        PLAYERS,
        FOLDER,
        RESUMABLE,
        CONSOLE,
        COMPUTING,
        SOLVER,
    ],
    folder: Some(FolderLayout::new(|_| file_list(&FILES)).with_verdict()),
};

const FILES: [&str; 5] = [
    GAMES,
    MARKDOWN,
    START_GAMES.0[0],
    START_GAMES.0[1],
    SLOW_GAMES,
];

const NONE: &str = "none";
/// However short the match, a seat that is in doubt may play this many pairs.
const MIN_START_LIMIT: u64 = 1000;
/// On the slow device every move takes its whole budget, so the games are few.
const MAX_SLOW_PAIRS: u64 = 100;

const BASELINE: Setting<String> =
    Setting::player("baseline", "The player as it was").default_to(|| "medium".into());

const CANDIDATE: Setting<String> = Setting::player("candidate", "The player as it is now");

const CLAIM: Setting<Claim> = Setting::choice(
    EXPECT_KEY,
    Form::Value("CLAIM"),
    "What the candidate must be",
)
.default_to(|| Claim::NotWeaker);

const MARGIN: Setting<f64> = Setting::new(
    "margin",
    Form::Value("ELO"),
    "The difference that matters",
    |text| text::decimal(text, 0.1..=1000.0),
)
.default_to(|| 20.0);

const ALPHA: Setting<f64> = error_rate("alpha", "How often a candidate that should fail may pass")
    .default_to(|| ErrorRates::USUAL.false_pass)
    .rare();

const BETA: Setting<f64> = error_rate("beta", "How often a candidate that should pass may fail")
    .default_to(|| ErrorRates::USUAL.false_failure)
    .rare();

const fn error_rate(name: &'static str, help: &'static str) -> Setting<f64> {
    let parse = |text: &str| text::decimal(text, 0.000_001..=0.4);
    Setting::new(name, Form::Value("RATE"), help, parse).unstored_at_default()
}

const START_OPPONENT: Setting<String> = Setting::player(
    "start-opponent",
    "Whom both also meet from the start position, or none",
)
.default_described("medium:noise=4; with other openings than the usual, none")
.rare();

const SLOW_DEVICE: Setting<String> = Setting::new(
    "slow-device",
    Form::Value("DEVICE"),
    "Where both also play if a js: player reads the clock, or none",
    |text| Ok(slow_device(text)?.map_or(NONE.into(), |it| it.to_string())),
)
.default_to(|| Device::SLOW_PHONE.to_string())
.unstored_at_default()
.rare();

fn slow_device(text: &str) -> Result<Option<Device>> {
    (text::key(text) != NONE)
        .then(|| Device::parse(text))
        .transpose()
}

const MAX_GAMES: Setting<u64> = setup::games("max-games", "Where the sequential test gives up")
    .default_to(|| 100_000)
    .can_grow();

const FIXED_GAMES: Setting<u64> =
    setup::games("games", "Play exactly this many, and judge by the interval")
        .picks_sample()
        .can_grow();

impl Choice for Claim {
    const KIND: &str = "expectation";
    const ALL: &[Self] = &[Self::NotWeaker, Self::Same, Self::Stronger];

    fn word(self) -> &'static str {
        match self {
            Self::NotWeaker => "not-weaker",
            Self::Same => "same",
            Self::Stronger => "stronger",
        }
    }
}

pub struct CompareCommand {
    pub setup: Setup,
    pub candidate: Player,
    pub baseline: Player,
    pub claim: Claim,
    pub margin: f64,
    pub rates: ErrorRates,
    pub max_pairs: u64,
    /// Whether all pairs are played, and judged by the interval.
    pub fixed: bool,
    pub start_opponent: Option<Player>,
    /// `None` where the players have a device of their own, or neither is a module.
    pub slow_device: Option<Device>,
    pub max_slowdown: Option<f64>,
}

impl CompareCommand {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let setup = setup::read_setup(reader, &MATCH_OPENING_PLIES)?;
        let players = Players::read(reader)?;
        let baseline = players.get(reader, &BASELINE)?;
        let candidate = players.optional(reader, &CANDIDATE)?;
        let reason = "games fixes the number of games and max-games limits a sequential test";
        let fixed = reader.prefers(&FIXED_GAMES, &MAX_GAMES, reason)?;
        // A sequential test plays other games than those that the config fixes.
        reader.sample_is_changed |= reader.is_given(&FIXED_GAMES) && !fixed;
        let limit = if fixed { &FIXED_GAMES } else { &MAX_GAMES };
        let games = reader.get_with(limit, |games, _| setup::in_pairs(games, &setup))?;
        if fixed && reader.giver(&FIXED_GAMES) == Giver::Config && !reader.input.is_stored {
            reader.progress.notice(&format!(
                "the config fixes the match at {} games; --max-games gives a sequential test",
                text::grouped(games)
            ));
        }
        let start_opponent = read_start_opponent(reader, &players, &setup)?;
        let claim = reader.get(&CLAIM)?;
        let margin = reader.get(&MARGIN)?;
        let rates = ErrorRates {
            false_pass: reader.get(&ALPHA)?,
            false_failure: reader.get(&BETA)?,
        };
        let Some(candidate) = candidate else {
            return Err(bad_input!(
                "there is no candidate to test; name it with --candidate, or under that key in \
                 the config"
            ));
        };
        reader.folder_name = format!("compare-{candidate}-{baseline}");
        let both = [&candidate, &baseline];
        let can_slow_down =
            both.iter().any(|it| it.is_module()) && both.iter().all(|it| it.device().is_none());
        let slow_device = slow_device(&reader.get(&SLOW_DEVICE)?)?;
        if slow_device.is_some() && !can_slow_down {
            let condition = "without a js: player, or where a player has a device of its own";
            reader.refuse_flags(&[&SLOW_DEVICE], condition)?;
        }
        Ok(Self {
            slow_device: slow_device.filter(|_| can_slow_down),
            start_opponent,
            setup,
            candidate,
            baseline,
            claim,
            margin,
            rates,
            max_pairs: games / 2,
            fixed,
            max_slowdown: reader.optional(&MAX_SLOWDOWN)?,
        })
    }

    /// The candidate first, as in the first game.
    pub fn players(&self) -> [&Player; 2] {
        [&self.candidate, &self.baseline]
    }

    /// Whether the two differ in nothing but their names.
    pub fn has_one_player(&self) -> bool {
        self.candidate.kind == self.baseline.kind
    }

    pub fn all_players(&self) -> impl Iterator<Item = &Player> {
        self.players().into_iter().chain(&self.start_opponent)
    }

    pub fn games_file(&self) -> KeptGames {
        KeptGames {
            file: GAMES,
            setup: self.setup.clone(),
            range: 0..2 * self.max_pairs,
            lineups: swapped_seats(&self.candidate, &self.baseline).into(),
            may_stop_early: true,
        }
    }

    pub fn slow_games(&self, device: Device) -> KeptGames {
        let [candidate, baseline] = self.players().map(|it| it.on_device(device));
        KeptGames {
            file: SLOW_GAMES,
            range: 0..2 * self.max_pairs.min(MAX_SLOW_PAIRS),
            lineups: swapped_seats(&candidate, &baseline).into(),
            ..self.games_file()
        }
    }

    /// On each stream the candidate has this seat, and then the baseline has.
    pub fn start_games(&self, opponent: &Player, seat: Seat) -> KeptGames {
        let lineup = |player: &Player| BySeat::seated(player.clone(), seat, opponent.clone());
        KeptGames {
            file: START_GAMES[seat],
            setup: self.setup.without_openings(),
            range: 0..2 * self.max_pairs.max(MIN_START_LIMIT),
            lineups: self.players().map(lineup).into(),
            may_stop_early: true,
        }
    }
}

/// Only what the openings do not imply is stored, so older results keep their identity.
fn read_start_opponent(
    reader: &mut Reader,
    players: &Players,
    setup: &Setup,
) -> Result<Option<Player>> {
    let has_usual_openings = setup.openings.is_empty() && setup.opening_plies == USUAL_MATCH_PLIES;
    let implied = has_usual_openings.then(|| USUAL_START_OPPONENT.parse());
    let implied: Option<Player> = implied.transpose()?;
    let given = reader.unstored_with(&START_OPPONENT, |spec, origin| {
        if text::key(&spec) == NONE {
            return Ok(None);
        }
        let opponent = players.parse(&spec, origin)?;
        require!(
            !opponent.is_external() && !opponent.is_noiseless(),
            "the games against {opponent} may all be the same; name a built-in player with noise, \
             such as {USUAL_START_OPPONENT}"
        );
        Ok(Some(opponent))
    })?;
    let Some(given) = given.filter(|given| *given != implied) else {
        return Ok(implied);
    };
    match &given {
        Some(opponent) => reader.record(&START_OPPONENT, opponent),
        None => reader.record(&START_OPPONENT, &NONE.to_owned()),
    }
    Ok(given)
}
