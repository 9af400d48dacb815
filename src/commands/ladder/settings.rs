//! The settings of `ladder`, and the files of its result.

use crate::arena::Setup;
use crate::commands::export::LADDER_KEY;
use crate::commands::round_robin::CROSS_TABLE;
use crate::error::{Result, bad_input, require};
use crate::player::Player;
use crate::settings::destination::{FOLDER, RESUMABLE};
use crate::settings::file_names::{GAMES, MARKDOWN, TALLIES};
use crate::settings::input::{CONFIG_FLAG, PLAYER_OPERANDS};
use crate::settings::kept_games::swapped_seats;
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::players::{PLAYERS, Players};
use crate::settings::presentation::CONSOLE;
use crate::settings::reading::OPENINGS_FILE;
use crate::settings::rules::RULES;
use crate::settings::setting::Role;
use crate::settings::setup::{self, MATCH_OPENING_PLIES, MATCH_OPENINGS, RANDOM_DRAWS};
use crate::settings::values::Values;
use crate::settings::{
    CommandSpec, FolderLayout, KEEP_GAMES_KEY, KeptGames, Purpose, Reader, Setting, file_list,
};
use crate::stats::rating::pairings;
use crate::text;

const MAX_ENTRANTS: usize = 32;

pub const SPEC: CommandSpec = CommandSpec {
    name: "ladder",
    about: "Rate players on one Elo scale",
    purpose: Purpose::Tune,
    examples: &[
        "random easy medium hard",
        "medium medium:depth=5 js:ai.js --games 400",
    ],
    settings: &[
        &[&ENTRANTS, &GAME_COUNT, &ANCHOR, &KEEP_GAMES, &CONFIG_FLAG],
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
    folder: Some(FolderLayout::new(files)),
};

const ENTRANTS: Setting<String> =
    Setting::text(LADDER_KEY, PLAYER_OPERANDS, "The players, or one config")
        .default_to(|| "easy medium hard".into());

const GAME_COUNT: Setting<u64> = setup::games("games", "Games for each pairing")
    .default_to(|| 1000)
    .picks_sample()
    .can_grow();

const ANCHOR: Setting<String> = Setting::player("anchor", "Which of them is rated 0")
    .default_described("the first")
    .role(Role::Presents);

const KEEP_GAMES: Setting<bool> =
    Setting::switch(KEEP_GAMES_KEY, "Write games.csv, for replay and review")
        .role(Role::Presents)
        .unstored_at_default();

fn files(values: &Values) -> Vec<String> {
    let keeps_games = values.get(&KEEP_GAMES).unwrap_or_default();
    let record = if keeps_games { GAMES } else { TALLIES };
    file_list(&[CROSS_TABLE, record, MARKDOWN])
}

pub struct LadderCommand {
    pub setup: Setup,
    pub players: Vec<Player>,
    /// For each pairing.
    pub games: u64,
    /// An index of `players`.
    pub anchor: usize,
    pub keeps_games: bool,
}

impl LadderCommand {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let setup = setup::read_setup(reader, &MATCH_OPENING_PLIES)?;
        let known = Players::read(reader)?;
        let players = read_entrants(reader, &known)?;
        let games = reader.get_with(&GAME_COUNT, |games, _| setup::in_pairs(games, &setup))?;
        Ok(Self {
            anchor: read_anchor(reader, &known, &players)?,
            keeps_games: reader.get(&KEEP_GAMES)?,
            setup,
            players,
            games,
        })
    }

    /// On each stream, every pairing plays its pair.
    pub fn games_file(&self) -> KeptGames {
        let mut lineups = Vec::new();
        for (player, opponent) in pairings(self.players.len()) {
            lineups.extend(swapped_seats(
                &self.players[player],
                &self.players[opponent],
            ));
        }
        KeptGames {
            file: GAMES,
            setup: self.setup.clone(),
            range: 0..self.games / 2 * lineups.len() as u64,
            lineups,
            may_stop_early: false,
        }
    }
}

fn read_anchor(reader: &mut Reader, known: &Players, players: &[Player]) -> Result<usize> {
    let names: Vec<String> = players.iter().map(Player::to_string).collect();
    let place_of = |name: &String| names.iter().position(|entrant| entrant == name);
    let anchor = reader.optional_with(&ANCHOR, |spec, origin| {
        let name = known.parse(&spec, origin)?.to_string();
        match place_of(&name) {
            Some(_) => Ok(name),
            None => Err(text::unknown("player of the ladder", &name, &names)),
        }
    })?;
    Ok(anchor.as_ref().and_then(place_of).unwrap_or(0))
}

fn read_entrants(reader: &mut Reader, known: &Players) -> Result<Vec<Player>> {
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
