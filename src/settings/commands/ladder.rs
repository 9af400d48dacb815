//! `ladder`

use crate::arena::Setup;
use crate::error::{Result, bad_input, require};
use crate::player::Player;
use crate::settings::command::{Command, FolderLayout, file_list};
use crate::settings::destination::{FOLDER, RESUMABLE};
use crate::settings::file_names::{CROSS_TABLE, TALLIES};
use crate::settings::input::{CONFIG_FLAG, PLAYER_OPERANDS};
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::players::{PLAYERS, Players};
use crate::settings::presentation::CONSOLE;
use crate::settings::reader::Reader;
use crate::settings::setting::Setting;
use crate::settings::setup::{self, MATCH_OPENING_PLIES, MATCH_OPENINGS, RANDOM_DRAWS, RULES};

const MAX_ENTRANTS: usize = 32;

pub const COMMAND: Command = Command {
    name: "ladder",
    about: "Rate players on one Elo scale, by a round robin in seat-swapped pairs",
    examples: &[
        "random easy medium hard",
        "medium medium:depth=5 js:ai.js --games 400",
    ],
    settings: &[
        &[&ENTRANTS, &GAME_COUNT, &CONFIG_FLAG],
        RANDOM_DRAWS,
        RULES,
        MATCH_OPENINGS,
        PLAYERS,
        FOLDER,
        RESUMABLE,
        CONSOLE,
        COMPUTING,
        SOLVER,
    ],
    folder: Some(FolderLayout::new(|_| file_list(&[CROSS_TABLE, TALLIES]))),
};

pub const ENTRANTS: Setting<String> = Setting::text(
    "ladder",
    PLAYER_OPERANDS,
    "The players, the first of whom is rated 0; or one config",
)
.default_to(|| "easy medium hard".into());

const GAME_COUNT: Setting<u64> = setup::games("games", "Games for each pairing")
    .default_to(|| 1000)
    .picks_sample()
    .can_grow();

pub struct LadderTask {
    pub setup: Setup,
    pub players: Vec<Player>,
    /// For each pairing.
    pub games: u64,
}

impl LadderTask {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let setup = setup::read_setup(reader, &MATCH_OPENING_PLIES)?;
        let players = read_entrants(reader)?;
        let games = reader.get_with(&GAME_COUNT, |games, _| setup::in_pairs(games, &setup))?;
        Ok(Self {
            setup,
            players,
            games,
        })
    }
}

fn read_entrants(reader: &mut Reader) -> Result<Vec<Player>> {
    let known = Players::read(reader)?;
    let mut names = Vec::new();
    let players = reader.list(&ENTRANTS, |spec, origin| {
        let place = format!("player {}", names.len() + 1);
        let player = known.parse(spec, origin).map_err(|error| error.at(place))?;
        let name = player.to_string();
        require!(
            !names.contains(&name),
            "{name} is named twice; name each player once"
        );
        require!(
            names.len() < MAX_ENTRANTS,
            "a ladder takes 2 to {MAX_ENTRANTS} players; remove {name} and those after it"
        );
        names.push(name);
        Ok(player)
    })?;
    if players.len() < 2 {
        let error = bad_input!("a ladder takes 2 to {MAX_ENTRANTS} players, not 1; add another");
        return Err(reader.blame(&ENTRANTS, error));
    }
    Ok(players)
}
