//! How hard an audit looks.

use crate::error::Result;
use crate::player::{Kind, Player};
use crate::settings::{Form, Reader, Setting};
use crate::text;

/// Two people's, which is the fewest that give an interval.
pub const FEWEST_GAMES: u64 = 40;
/// A tuning that is confirmed in so many games gets a whole audit, up to this width.
const GAMES_OF_A_FULL_TUNING: u64 = 100_000;
const WIDEST_AFTER_TUNING: usize = 8000;
/// However rough the tuning. A program is asked too slowly for more.
const NARROWEST_FOR_A_PROGRAM: usize = 10;
const NARROWEST_DIVISOR: usize = 4;

pub const MAX_PITS: Setting<usize> = Setting::new(
    "max-pits",
    Form::Value("N"),
    "The longest rote line to look for",
    |text| text::integer(text, 1..=60),
)
.default_to(|| 24)
.unstored_at_default();

pub const WIDTH: Setting<usize> = Setting::new(
    "width",
    Form::Value("N"),
    "How many positions the search for a rote line keeps at each length",
    |text| text::integer(text, 1..=1_000_000),
)
.default_described("less for slower players, 8000 for medium");

#[derive(Clone, Copy)]
pub struct Effort {
    pub max_pits: usize,
    pub width: usize,
    /// For each figure.
    pub games: u64,
}

/// As far as the user has chosen it.
#[derive(Clone, Copy)]
pub struct RoteLimits {
    max_pits: usize,
    width: Option<usize>,
}

impl RoteLimits {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        Ok(Self {
            max_pits: reader.get(&MAX_PITS)?,
            width: reader.optional(&WIDTH)?,
        })
    }

    pub fn full_effort(self, player: &Player) -> Effort {
        Effort {
            max_pits: self.max_pits,
            width: self.width.unwrap_or(usual_width(player)),
            games: usual_games(player),
        }
    }

    /// A rough tuning should not wait for its audit, so that shrinks with its confirmation's games.
    pub fn effort_after(self, tuning_games: u64, player: &Player) -> Effort {
        let share =
            |full: u64| full * tuning_games.min(GAMES_OF_A_FULL_TUNING) / GAMES_OF_A_FULL_TUNING;
        let widest = usual_width(player).min(WIDEST_AFTER_TUNING);
        let narrowest = if player.is_external() {
            NARROWEST_FOR_A_PROGRAM
        } else {
            widest / NARROWEST_DIVISOR
        };
        let width = share(widest as u64) as usize;
        Effort {
            max_pits: self.max_pits,
            width: self.width.unwrap_or(width.max(narrowest)),
            games: share(usual_games(player)).max(FEWEST_GAMES),
        }
    }
}

fn usual_games(player: &Player) -> u64 {
    if player.is_external() { 1000 } else { 2000 }
}

/// As wide as the player's moves allow in some seconds.
pub fn usual_width(player: &Player) -> usize {
    match &player.kind {
        Kind::Search(level) => match level.lookahead.depth {
            ..=3 => 50_000,
            4..=5 => 20_000,
            6..=7 => 8000,
            8..=9 => 3000,
            10..=11 => 1200,
            _ => 600,
        },
        Kind::Random | Kind::Casual(_) => 8000,
        Kind::External(_) => 500,
        Kind::Perfect { .. } => 30,
    }
}
