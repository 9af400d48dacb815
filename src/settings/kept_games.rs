//! What a result's file of games should hold.

use std::ops::Range;

use crate::arena::Setup;
use crate::game::{BySeat, Seat};
use crate::player::Player;

/// The switch of a command that keeps its games only if it is told to.
pub const KEEP_GAMES_KEY: &str = "keep-games";

pub struct KeptGames {
    pub file: &'static str,
    pub setup: Setup,
    /// The games, counted from 0.
    pub range: Range<u64>,
    /// Who plays each of the games on one stream.
    pub lineups: Vec<BySeat<Player>>,
    /// Whether the games may stop before the range's end.
    pub may_stop_early: bool,
}

impl KeptGames {
    pub fn games_per_stream(&self) -> u64 {
        self.lineups.len() as u64
    }

    /// Who plays game `number`, counted from 1.
    pub fn players(&self, number: u64) -> BySeat<String> {
        let lineup = &self.lineups[((number - 1) % self.games_per_stream()) as usize];
        BySeat::from_fn(|seat| lineup[seat].to_string())
    }

    pub fn all_players(&self) -> impl Iterator<Item = &Player> {
        self.lineups.iter().flat_map(|lineup| &lineup.0)
    }

    /// The stream of game `number`. Both are counted from 1.
    pub fn stream(&self, number: u64) -> u64 {
        number.div_ceil(self.games_per_stream())
    }

    /// Whether games with the same number have the same random draws in both.
    pub fn shares_streams_with(&self, other: &Self) -> bool {
        self.games_per_stream() == other.games_per_stream()
            && self.setup.seed == other.setup.seed
            && self.setup.generator == other.setup.generator
    }
}

/// The two games of a pair. The player is South in the first.
pub fn swapped_seats(player: &Player, opponent: &Player) -> [BySeat<Player>; 2] {
    Seat::BOTH.map(|seat| BySeat::seated(player.clone(), seat, opponent.clone()))
}
