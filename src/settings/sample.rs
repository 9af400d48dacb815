//! The games that an analysis plays for itself, and how far it solves.

use super::reader::Reader;
use super::setting::{Form, Setting};
use super::setup::{RNG, SEED};
use crate::arena::{Generator, Setup};
use crate::error::Result;
use crate::game::{BySeat, MAX_STONES, Rules};
use crate::player::Player;
use crate::text;

/// They are held in memory.
const MAX_GAMES: u64 = 100_000;

/// Declares `--max-stones`.
pub const fn max_stones(help: &'static str) -> Setting<u8> {
    Setting::new("max-stones", Form::Value("N"), help, |text| {
        text::integer(text, 2..=MAX_STONES.into())
    })
}

/// Declares their number.
pub const fn sample_games(help: &'static str) -> Setting<u64> {
    Setting::new("games", Form::Value("N"), help, |text| {
        text::integer(text, 1..=MAX_GAMES)
    })
    .picks_sample()
}

pub struct Sample {
    pub players: BySeat<Player>,
    pub games: u64,
    seed: u64,
    generator: Generator,
}

impl Sample {
    pub fn read(
        reader: &mut Reader,
        players: BySeat<Player>,
        games: &Setting<u64>,
    ) -> Result<Self> {
        Ok(Self {
            players,
            games: reader.get(games)?,
            seed: reader.get(&SEED)?,
            generator: reader.get(&RNG)?,
        })
    }

    /// The rules may be those of a stored result.
    pub fn setup(&self, rules: Rules) -> Setup {
        Setup {
            seed: self.seed,
            generator: self.generator,
            ..Setup::plain(rules)
        }
    }
}
