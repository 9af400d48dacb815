//! The settings of `diff`, and the files of its result.

use std::path::is_separator;

use serde_json::Value;

use crate::arena::Setup;
use crate::error::{Error, Result, bad_input, require};
use crate::import::Snapshot;
use crate::player::Player;
use crate::settings::config::{PLAYERS_KEY, field};
use crate::settings::destination::{FOLDER, SAME_PLAYERS};
use crate::settings::file_names::{CONFIG, MARKDOWN};
use crate::settings::input::CONFIG_FLAG;
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::players::{PLAYERS, Players};
use crate::settings::presentation::CONSOLE;
use crate::settings::reader::Origin;
use crate::settings::reading::OPENINGS_FILE;
use crate::settings::rules::{RULES, is_rule_given, read_rules, record_rules};
use crate::settings::setup::{self, MATCH_OPENING_PLIES, MATCH_OPENINGS, RANDOM_DRAWS};
use crate::settings::slowdown::MAX_SLOWDOWN;
use crate::settings::source::{read_sources, sources};
use crate::settings::storable::Storable;
use crate::settings::{
    CommandSpec, FINGERPRINTS, FolderLayout, Purpose, Reader, Setting, Source, file_list,
};
use crate::text;

pub const SPEC: CommandSpec = CommandSpec {
    name: "diff",
    about: "Did its moves change? Compare two players, two runs or a snapshot",
    purpose: Purpose::Test,
    examples: &[
        "before after",
        "medium js:ai.js",
        "baseline.csv js:ai.js",
        "medium medium:pit-weight=0.65 --games 1000",
    ],
    settings: &[
        &[&SIDES, &GAME_COUNT, &ACCEPT_TIES, &MAX_SLOWDOWN],
        &[&FINGERPRINTS, &CONFIG_FLAG, &SAME_PLAYERS],
        RANDOM_DRAWS,
        RULES,
        MATCH_OPENINGS,
        OPENINGS_FILE,
        PLAYERS,
        FOLDER,
        CONSOLE,
        COMPUTING,
        SOLVER,
    ],
    folder: Some(FolderLayout::new(|_| file_list(&[MARKDOWN])).with_verdict()),
};

const SIDES: Setting<String> = sources(
    "DIR|FILE|PLAYER",
    "Two run folders, two players, or a snapshot file and a player",
);

const GAME_COUNT: Setting<u64> = setup::games(
    "games",
    "For players: the games whose positions are put to both",
)
.default_to(|| 200)
.picks_sample();

const ACCEPT_TIES: Setting<bool> = Setting::switch(
    "accept-ties",
    "Pass a move that the first player or the snapshot scores like its own",
)
.unstored_at_default();

pub struct RunDiffCommand {
    pub folders: [Source; 2],
}

pub struct PlayerDiffCommand {
    pub setup: Setup,
    pub players: [Player; 2],
    pub games: u64,
    pub accepts_ties: bool,
    /// Of the second player against the first.
    pub max_slowdown: Option<f64>,
}

pub struct SnapshotDiffCommand {
    /// With the snapshot's rules.
    pub setup: Setup,
    /// The file's.
    pub name: String,
    pub snapshot: Snapshot,
    pub accepts_ties: bool,
    pub player: Player,
}

impl RunDiffCommand {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        refuse_slowdown(reader, "a diff of two folders compares no times")?;
        let folders = two(read_sources(reader, &SIDES)?)?;
        Ok(Self { folders })
    }
}

impl PlayerDiffCommand {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let setup = setup::read_setup(reader, &MATCH_OPENING_PLIES)?;
        let known = Players::read(reader)?;
        let players = two(reader.list(&SIDES, |spec, origin| {
            known.parse(spec, origin).map_err(|error| {
                let spec = text::quoted(spec);
                error.at(format!(
                    "{spec} is no run folder, so it was read as a player"
                ))
            })
        })?)?;
        let games =
            reader.get_with(&GAME_COUNT, |games, _| setup::within_streams(games, &setup))?;
        reader.folder_name = format!("diff-{}-{}", players[0], players[1]);
        Ok(Self {
            setup,
            players,
            games,
            accepts_ties: reader.get(&ACCEPT_TIES)?,
            max_slowdown: reader.optional(&MAX_SLOWDOWN)?,
        })
    }
}

impl SnapshotDiffCommand {
    pub fn read(reader: &mut Reader, file: Source) -> Result<Self> {
        let snapshot = Snapshot::read(&file.path)?;
        reader.inputs.push(file.path.clone());
        let rules = snapshot.rules;
        let asked_for = read_rules(reader)?;
        let mut differing = asked_for.keys_that_differ(rules);
        if let Some(key) = differing.find(|&key| is_rule_given(reader, key)) {
            return Err(bad_input!(
                "{} was taken under other rules, and holds them; leave out {}, or take the \
                 snapshot again",
                file.name,
                key.name()
            ));
        }
        record_rules(reader, rules);
        reader.record(&FINGERPRINTS, &vec![snapshot.fingerprint()]);
        refuse_slowdown(reader, &format!("{} holds no times", file.name))?;
        let accepts_ties = reader.get(&ACCEPT_TIES)?;
        if accepts_ties && !snapshot.knows_ties() {
            let error = bad_input!(
                "{} does not say which moves are equal; take it again, from a player that replies \
                 with finite scores",
                file.name
            );
            return Err(reader.blame(&ACCEPT_TIES, error));
        }

        // A stored config is not beside the file, so it needs the path from the working folder.
        let stored_name = if file.origin.is_stored(reader.config()) {
            file.name.clone()
        } else {
            text::path_spelling(&file.path.to_string_lossy())
        };
        let known = Players::read(reader)?;
        let sides = reader.list(&SIDES, |name, origin| {
            if text::path_spelling(name) == file.name {
                return Ok(Side::File(stored_name.clone()));
            }
            known.parse(name, origin).map(Side::Player)
        })?;
        let player = sides.players()[0].clone();
        reader.folder_name = format!("diff-{}-{player}", file.name);
        Ok(Self {
            setup: Setup::plain(rules),
            name: stored_name,
            snapshot,
            accepts_ties,
            player,
        })
    }
}

/// A limit that cannot be checked must not seem to hold.
fn refuse_slowdown(reader: &Reader, cause: &str) -> Result<()> {
    if !reader.is_given(&MAX_SLOWDOWN) {
        return Ok(());
    }
    let error = bad_input!("{cause}; set the limit only where two players are compared");
    Err(reader.blame(&MAX_SLOWDOWN, error))
}

enum Side {
    File(String),
    Player(Player),
}

impl Storable for Side {
    fn to_stored(&self) -> Value {
        match self {
            Self::File(name) => name.to_stored(),
            Self::Player(player) => player.to_stored(),
        }
    }

    fn players(&self) -> Vec<&Player> {
        match self {
            Self::File(_) => Vec::new(),
            Self::Player(player) => vec![player],
        }
    }
}

/// What the two operands are.
pub enum Operands {
    Folders,
    Players,
    /// That file and a player, in either order.
    Snapshot(Source),
}

impl Operands {
    /// A folder may be named like a player, such as the folder of a tuning. So it takes two
    /// results, or one name that can be nothing else.
    pub fn of(reader: &Reader) -> Result<Self> {
        // A reader of its own, so that the players' settings are no part of a diff of runs.
        let mut probe = Reader::new(reader.input, reader.progress);
        let sources = two(read_sources(&mut probe, &SIDES)?);
        let sources = sources.map_err(|error| reader.blame(&SIDES, error))?;
        // A config's own players are meant even beside results of their names, which may be stale.
        let tables = reader.config().table(PLAYERS_KEY)?;
        let is_configs_player = |source: &Source| {
            source.origin != Origin::Argument && field(tables, &text::key(&source.name)).is_some()
        };
        if sources.iter().all(is_configs_player) {
            return Ok(Self::Players);
        }
        if sources.iter().all(|it| it.path.join(CONFIG).is_file()) {
            return Ok(Self::Folders);
        }
        let players = Players::read(&mut probe)?;
        let is_no_player = |source: &Source| players.parse(&source.name, source.origin).is_err();
        let is_path = |source: &Source| source.path.is_absolute() || !source.name.contains(':');
        let is_file = |source: &Source| {
            let is_missing_table = source.name.ends_with(".csv") && !source.path.exists();
            is_path(source) && (source.path.is_file() || is_missing_table) && is_no_player(source)
        };
        let is_folder = |source: &Source| {
            let has_separator = !source.name.contains(':') && source.name.contains(is_separator);
            has_separator || source.path.is_dir() && is_no_player(source)
        };
        require!(
            !sources.iter().all(is_file),
            "both are files; give a snapshot and a player, as in: kalah-lab diff baseline.csv \
             js:ai.js. Two snapshots are best compared line by line, as git diff does"
        );
        let has_folder = sources.iter().any(is_folder);
        Ok(match sources.into_iter().find(is_file) {
            Some(file) => Self::Snapshot(file),
            None if has_folder => Self::Folders,
            None => Self::Players,
        })
    }
}

fn two<T>(sides: Vec<T>) -> Result<[T; 2]> {
    sides.try_into().map_err(|sides: Vec<T>| -> Error {
        bad_input!(
            "diff needs two run folders or two players, not {}, as in: kalah-lab diff medium \
             js:ai.js",
            sides.len()
        )
    })
}
