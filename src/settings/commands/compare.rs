//! `compare`

use crate::arena::Setup;
use crate::error::{Result, bad_input};
use crate::game::BySeat;
use crate::player::Player;
use crate::settings::command::{Command, FolderLayout, file_list};
use crate::settings::config::EXPECT_KEY;
use crate::settings::destination::{FOLDER, RESUMABLE};
use crate::settings::file_names::GAMES;
use crate::settings::input::{CONFIG_FLAG, CONFIG_OPERAND};
use crate::settings::kept_games::KeptGames;
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::players::{PLAYERS, Players};
use crate::settings::presentation::CONSOLE;
use crate::settings::reader::Reader;
use crate::settings::setting::{Form, Setting};
use crate::settings::setup::{self, MATCH_OPENING_PLIES, MATCH_OPENINGS, RANDOM_DRAWS, RULES};
use crate::settings::storable::Choice;
use crate::stats::sprt::Claim;
use crate::text;

pub const COMMAND: Command = Command {
    name: "compare",
    about: "Did it get weaker? Test a candidate against a baseline in seat-swapped pairs",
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
            &MAX_GAMES,
            &FIXED_GAMES,
            &CONFIG_FLAG,
        ],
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
    folder: Some(FolderLayout::new(|_| file_list(&[GAMES])).rebuildable()),
};

const BASELINE: Setting<String> =
    Setting::player("baseline", "The player as it was").default_to(|| "medium".into());

const CANDIDATE: Setting<String> =
    Setting::player("candidate", "The player as it is now").default_to(|| "medium".into());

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

pub struct CompareTask {
    pub setup: Setup,
    pub candidate: Player,
    pub baseline: Player,
    pub claim: Claim,
    pub margin: f64,
    pub max_pairs: u64,
    /// Whether all pairs are played, and judged by the interval.
    pub fixed: bool,
}

impl CompareTask {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let setup = setup::read_setup(reader, &MATCH_OPENING_PLIES)?;
        let players = Players::read(reader)?;
        let baseline = players.get(reader, &BASELINE)?;
        let candidate = players.get(reader, &CANDIDATE)?;
        let fixed = is_fixed(reader)?;
        // A sequential test plays other games than those that the config fixes.
        reader.sample_is_changed |= reader.is_given(&FIXED_GAMES) && !fixed;
        let limit = if fixed { &FIXED_GAMES } else { &MAX_GAMES };
        let games = reader.get_with(limit, |games, _| setup::in_pairs(games, &setup))?;
        if fixed && !reader.is_argument(&FIXED_GAMES) && !reader.input.is_stored {
            reader.progress.notice(&format!(
                "the config fixes the match at {} games; --max-games gives a sequential test",
                text::grouped(games)
            ));
        }
        reader.folder_name = format!("compare-{candidate}-{baseline}");
        Ok(Self {
            setup,
            candidate,
            baseline,
            claim: reader.get(&CLAIM)?,
            margin: reader.get(&MARGIN)?,
            max_pairs: games / 2,
            fixed,
        })
    }

    /// The candidate first, as in the first game.
    pub fn players(&self) -> [&Player; 2] {
        [&self.candidate, &self.baseline]
    }

    pub fn kept_games(&self) -> KeptGames {
        KeptGames {
            setup: self.setup.clone(),
            range: 0..2 * self.max_pairs,
            names: BySeat(self.players().map(Player::to_string)),
            is_match: true,
        }
    }
}

/// A flag for one of the two numbers of games overrides a config's other.
fn is_fixed(reader: &Reader) -> Result<bool> {
    let has_both = reader.is_given(&FIXED_GAMES) && reader.is_given(&MAX_GAMES);
    if has_both && reader.is_argument(&FIXED_GAMES) == reader.is_argument(&MAX_GAMES) {
        let error = bad_input!(
            "games fixes the number of games and max-games limits a sequential test; give only one"
        );
        return Err(reader.blame(&FIXED_GAMES, error));
    }
    Ok(reader.is_given(&FIXED_GAMES) && !reader.is_argument(&MAX_GAMES))
}
