//! The settings of `tune`, and the files of its result.

use std::rc::Rc;

use serde::Serialize;

use super::maximise::settings::{
    BUDGET, KNOBS, MAXIMISE, MAXIMISE_OPENING_PLIES, MaximiseCommand, PATH, WITH_MAXIMISE,
};
use crate::arena::Setup;
use crate::commands::export::{PLAYERS_CONFIG, PLAYERS_JSON};
use crate::commands::level_audit::settings::{MAX_PITS, RoteLimits, WIDTH};
use crate::commands::round_robin::CROSS_TABLE;
use crate::error::{Result, bad_input, require};
use crate::job::{AnyCommand, JobReader};
use crate::player::{Casual, Kind, Level, Player};
use crate::settings::axis::{read_axes, vary};
use crate::settings::destination::{FOLDER, RESUMABLE};
use crate::settings::file_names::{PLAYER_SCRIPT, TALLIES};
use crate::settings::input::{CONFIG_FLAG, CONFIG_OPERAND};
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::players::{PLAYERS, Players};
use crate::settings::presentation::CONSOLE;
use crate::settings::reading::OPENINGS_FILE;
use crate::settings::rules::RULES;
use crate::settings::setting::Group;
use crate::settings::setup::{
    self, MATCH_OPENING_PLIES, OPENING_PLIES, OPENINGS, RANDOM_DRAWS, SHUFFLE_OPENINGS,
};
use crate::settings::space::Space;
use crate::settings::values::Values;
use crate::settings::{
    Axis, CommandSpec, FolderLayout, Form, Purpose, Reader, Seating, Setting, file_list,
};
use crate::text;

const WITH_LEVELS: &str = "with --levels";

pub const SPEC: CommandSpec = CommandSpec {
    name: "tune",
    about: "Find settings for a target score, even levels or most strength",
    purpose: Purpose::Tune,
    examples: &[
        "--player medium --vary noise=0:10 --against medium --target 0.35",
        "--vary depth=2:6 --vary noise=0:10 --against easy --target 0.6 --seat both",
        "--config anna/players.toml --against anna --opponent-wins 0.6",
        "--vary depth=7:10 --vary noise=0:10 --seat both --max-rote 0.5",
        "--levels 5 --from easy --to hard",
        "--maximise --player medium",
    ],
    settings: &[
        &[&CONFIG_OPERAND, &LEVELS, &FROM, &TO, &MAXIMISE],
        &[&PLAYER, &HUMANE_PLAYER, &LEVELS_PLAYER],
        &[&VARY, &CASUAL_VARY, &LEVELS_VARY, &KNOBS],
        &[&AGAINST, &TARGET, &OPPONENT_WINS],
        &[&TOLERANCE, &WINS_TOLERANCE, &SEAT],
        &[&MAX_ROTE, &ROTE_PITS, &ROTE_WIDTH],
        &[&GAME_COUNT, &BUDGET, &CONFIG_FLAG],
        RANDOM_DRAWS,
        RULES,
        &[
            &OPENING_PLIES,
            &LEVELS_OPENING_PLIES,
            &MAXIMISE_OPENING_PLIES,
        ],
        &[&OPENINGS, &SHUFFLE_OPENINGS],
        OPENINGS_FILE,
        PLAYERS,
        FOLDER,
        RESUMABLE,
        CONSOLE,
        COMPUTING,
        SOLVER,
    ],
    folder: Some(FolderLayout::new(files)),
};

const PLAYER: Setting<String> =
    Setting::player("player", "Whose keys vary").default_to(|| "medium".into());

const VARY: Setting<String> =
    vary("FROM:TO, FROM:TO:STEP or A,B,C").default_to(|| "noise=0:10".into());

/// A level for people should err as they do.
const HUMANE_PLAYER: Setting<String> = PLAYER
    .default_to(|| "casual".into())
    .only_when("with --opponent-wins alone, or with its keys");

const CASUAL_VARY: Setting<String> = VARY
    .default_to(|| "sharpness=0:5".into())
    .only_when("for a casual player");

const AGAINST: Setting<String> =
    Setting::player("against", "The opponent").default_to(|| "medium".into());

const TARGET: Setting<f64> = Setting::new(
    "target",
    Form::Value("SCORE"),
    "The wanted score, between 0 and 1; a drawn game is half",
    parse_target,
)
.default_to(|| 0.5);

const OPPONENT_WINS: Setting<f64> = Setting::new(
    "opponent-wins",
    Form::Value("RATE"),
    "In place of --target: the share of games that the opponent should win",
    parse_target,
);

const TOLERANCE: Setting<f64> = Setting::new(
    "tolerance",
    Form::Value("SCORE"),
    "How near the whole interval must be",
    |text| text::decimal(text, 0.001..=0.5),
)
.default_to(|| 0.01)
.rare();

/// The opponent stands for a person, who may be some points from their model.
const WINS_TOLERANCE: Setting<f64> = TOLERANCE
    .default_to(|| 0.02)
    .only_when("with --opponent-wins");

const SEAT: Setting<Seating> =
    Setting::choice("seat", Form::Value("SEAT"), "Where the player sits")
        .default_to(|| Seating::North)
        .rare();

const MAX_ROTE: Setting<f64> = Setting::new(
    "max-rote",
    Form::Value("RATE"),
    "Take only a listed setting whose best rote line found wins at most this share of its games",
    parse_target,
);

const ROTE_PITS: Setting<usize> = MAX_PITS.rare();
const ROTE_WIDTH: Setting<usize> = WIDTH.rare();

const LEVELS: Setting<usize> = Setting::new(
    "levels",
    Form::Value("N"),
    "Design this many levels, 3 to 16, the two ends included",
    |text| text::integer(text, 3..=16),
);

const FROM: Setting<String> =
    Setting::player("from", "The first level").default_to(|| "easy".into());

const TO: Setting<String> = Setting::player("to", "The last level").default_to(|| "hard".into());

const LEVELS_PLAYER: Setting<String> = PLAYER
    .default_described("one of the ends")
    .only_when(WITH_LEVELS);

const LEVELS_VARY: Setting<String> = vary("")
    .default_described("depth and noise")
    .only_when(WITH_LEVELS);

const LEVELS_OPENING_PLIES: Setting<usize> = MATCH_OPENING_PLIES.only_when(WITH_LEVELS);

const GAME_COUNT: Setting<u64> = setup::games(
    "games",
    "With --levels, the games for each pairing of the confirmation; with --maximise, all games",
)
.default_described("as the steps need")
.picks_sample()
.rare();

pub const TRIALS: &str = "trials.csv";

fn files(values: &Values) -> Vec<String> {
    let table = if values.has(&MAXIMISE) {
        PATH
    } else if values.has(&LEVELS) {
        CROSS_TABLE
    } else {
        TRIALS
    };
    file_list(&[table, PLAYERS_CONFIG, PLAYERS_JSON, PLAYER_SCRIPT, TALLIES])
}

fn parse_target(text: &str) -> Result<f64> {
    let target = text::decimal(text, f64::MIN..=f64::MAX)?;
    require!(
        target > 0.0 && target < 1.0,
        "{target} is not strictly between 0 and 1; write 35 % as 0.35"
    );
    Ok(target)
}

/// The settings decide which of the three tunings is meant.
pub fn read(reader: &mut Reader, _: &JobReader) -> Result<Rc<dyn AnyCommand>> {
    let of_a_target: Group = &[
        &AGAINST,
        &TARGET,
        &OPPONENT_WINS,
        &TOLERANCE,
        &SEAT,
        &MAX_ROTE,
    ];
    if reader.get(&MAXIMISE)? {
        reader.refuse_flags(of_a_target, WITH_MAXIMISE)?;
        reader.refuse_flags(&[&LEVELS, &FROM, &TO], WITH_MAXIMISE)?;
        let player = Players::read(reader)?.get(reader, &PLAYER)?;
        Ok(Rc::new(MaximiseCommand::read(reader, player)?))
    } else if reader.is_given(&LEVELS) {
        reader.refuse_flags(of_a_target, WITH_LEVELS)?;
        Ok(Rc::new(LevelsCommand::read(reader)?))
    } else {
        reader.refuse_flags(&[&FROM, &TO], "without --levels")?;
        reader.refuse_flags(&[&GAME_COUNT], "without --levels or --maximise")?;
        Ok(Rc::new(TargetCommand::read(reader)?))
    }
}

#[derive(Clone)]
pub struct TargetCommand {
    pub setup: Setup,
    /// As it is before any key varies.
    pub player: Player,
    pub space: Space,
    pub varies_noise: bool,
    pub opponent: Player,
    pub seating: Seating,
    pub aim: Aim,
    pub goal: Goal,
    pub max_rote: Option<f64>,
    pub rote_limits: RoteLimits,
}

/// The figure that is to reach the target.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    #[default]
    Score,
    OpponentWins,
}

#[derive(Clone, Copy)]
pub struct Goal {
    pub target: f64,
    pub tolerance: f64,
}

impl TargetCommand {
    fn read(reader: &mut Reader) -> Result<Self> {
        let setup = setup::read_setup(reader, &OPENING_PLIES)?;
        let players = Players::read(reader)?;
        let reason = "opponent-wins and target both set the goal";
        let mut aim = Aim::Score;
        let mut goal_settings = [&TARGET, &TOLERANCE];
        if reader.prefers(&OPPONENT_WINS, &TARGET, reason)? {
            aim = Aim::OpponentWins;
            goal_settings = [&OPPONENT_WINS, &WINS_TOLERANCE];
        }
        let player = read_tuned_player(reader, &players, aim)?;
        let opponent = players.get(reader, &AGAINST)?;
        let vary = if player.is_casual() {
            &CASUAL_VARY
        } else {
            &VARY
        };
        let axes = read_axes(reader, vary, &player)?;
        let [target, tolerance] = goal_settings;
        let goal = Goal {
            target: reader.get(target)?,
            tolerance: reader.get(tolerance)?,
        };
        reader.folder_name = format!("tune-{player}");
        Ok(Self {
            setup,
            space: Space::new(&player, &axes).map_err(|error| reader.blame(&VARY, error))?,
            varies_noise: axes.iter().any(|axis| axis.key == "noise"),
            player,
            opponent,
            seating: reader.get(&SEAT)?,
            aim,
            goal,
            max_rote: reader.optional(&MAX_ROTE)?,
            rote_limits: RoteLimits::read(reader)?,
        })
    }
}

/// Keys that only a casual player has speak for it too.
fn read_tuned_player(reader: &mut Reader, players: &Players, aim: Aim) -> Result<Player> {
    let axes = reader.list(&LEVELS_VARY, |axis, _| Ok(axis.to_owned()))?;
    let is_of_casual = |axis: &String| {
        let (key, _) = axis.split_once('=').unwrap_or((axis, ""));
        Level::require_key(&text::key(key)).is_err() && Casual::require_key(key).is_ok()
    };
    let is_humane = axes.iter().any(is_of_casual) || aim == Aim::OpponentWins && axes.is_empty();
    players.get(reader, if is_humane { &HUMANE_PLAYER } else { &PLAYER })
}

pub struct LevelsCommand {
    pub setup: Setup,
    pub space: Space,
    pub ends: [Player; 2],
    pub levels: usize,
    /// For each pairing of the confirmation. By default, as many as the steps' size calls for.
    pub games: Option<u64>,
    pub rote_limits: RoteLimits,
}

impl LevelsCommand {
    /// The rounds of a design have this many streams each.
    pub const MAX_GAMES: u64 = 1 << 27;

    fn read(reader: &mut Reader) -> Result<Self> {
        let setup = setup::read_setup(reader, &LEVELS_OPENING_PLIES)?;
        let players = Players::read(reader)?;
        let levels = reader.get(&LEVELS)?;
        let ends = [players.get(reader, &FROM)?, players.get(reader, &TO)?];
        if ends[0].kind == ends[1].kind {
            let error =
                bad_input!("from and to are the same player; name a weaker and a stronger one");
            let given = if reader.is_given(&TO) { &TO } else { &FROM };
            return Err(reader.blame(given, error));
        }
        let player = read_varied_player(reader, &players, &ends)?;
        let space = read_levels_space(reader, &player, &ends)?;
        let games = reader.optional_with(&GAME_COUNT, |games, _| {
            require!(
                games <= Self::MAX_GAMES,
                "the limit with --levels is {}",
                text::grouped(Self::MAX_GAMES)
            );
            setup::in_pairs(games, &setup)
        })?;
        reader.folder_name = "levels".into();
        Ok(Self {
            setup,
            space,
            ends,
            levels,
            games,
            rote_limits: RoteLimits::read(reader)?,
        })
    }
}

fn read_varied_player(reader: &mut Reader, players: &Players, ends: &[Player]) -> Result<Player> {
    let has_keys = |end: &&Player| {
        matches!(
            end.kind,
            Kind::Search(_) | Kind::Casual(_) | Kind::External(_)
        )
    };
    match ends.iter().find(has_keys) {
        Some(end) if !reader.is_given(&LEVELS_PLAYER) => {
            reader.record(&LEVELS_PLAYER, end);
            Ok(end.clone())
        }
        _ => players.get(reader, &LEVELS_PLAYER),
    }
}

fn read_levels_space(reader: &mut Reader, player: &Player, ends: &[Player; 2]) -> Result<Space> {
    let mut axes = read_axes(reader, &LEVELS_VARY, player)?;
    if axes.is_empty() {
        require!(
            !player.is_external(),
            "the keys of {player} are its own; name them, as in --vary depth=2:8 --vary noise=0:10"
        );
        for text in default_axes(player, ends) {
            axes.push(Axis::parse_default(&text, player)?);
        }
        reader.record(&LEVELS_VARY, &axes);
    }
    let space = Space::new(player, &axes).map_err(|error| reader.blame(&LEVELS_VARY, error))?;
    if space.fine.is_none() {
        let error =
            bad_input!("levels need one key that varies freely; add KEY=FROM:TO with no step");
        return Err(reader.blame(&LEVELS_VARY, error));
    }
    Ok(space)
}

/// The depths between the two ends', and enough noise to come down to the weaker.
fn default_axes(player: &Player, ends: &[Player; 2]) -> Vec<String> {
    if player.is_casual() {
        return Vec::from_iter(CASUAL_VARY.default.map(|default| default()));
    }
    let mut depths = ends.each_ref().map(|end| match end.kind {
        Kind::Search(level) => level.lookahead.depth,
        Kind::Perfect { .. } => Level::HARD.lookahead.depth + 2,
        _ => 1,
    });
    depths.sort_unstable();
    let [shallowest, deepest] = depths;
    let most_noise = if shallowest == 1 { 50 } else { 20 };
    vec![
        format!("depth={shallowest}:{deepest}"),
        format!("noise=0:{most_noise}"),
    ]
}
