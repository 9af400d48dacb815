//! The games that a run plays most often.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Estimate, Worth};
use crate::game::{Game, Position, Seat, turns};

/// Only the games among the first so many are counted, which keeps their counts exact and the
/// memory small. A game that makes up a quarter of a percent is missed once in 28,000 runs.
pub const WATCHED_GAMES: u64 = 4096;
const LISTED_GAMES: usize = 5;

#[derive(Default)]
pub struct GameCensus {
    by_hash: FxHashMap<u64, Watched>,
}

struct Watched {
    number: u64,
    times: u64,
    game: Box<Game>,
}

#[derive(Serialize)]
pub struct CommonGame {
    pub first_game: u64,
    pub games: u64,
    pub share: Estimate,
    pub length: usize,
    pub south_score: u8,
    pub north_score: u8,
    /// `None` for the usual start.
    pub start: Option<Position>,
    pub moves: String,
    #[serde(skip)]
    pub game: Game,
}

impl GameCensus {
    /// Must come before the game is counted.
    pub fn watch(&mut self, hash: u64, number: u64, game: &Game) {
        self.by_hash.entry(hash).or_insert_with(|| Watched {
            number,
            times: 0,
            game: Box::new(game.clone()),
        });
    }

    pub fn count_all(&mut self, hashes: &[u64]) {
        for hash in hashes {
            if let Some(watched) = self.by_hash.get_mut(hash) {
                watched.times += 1;
            }
        }
    }

    /// Of those that were played more than once.
    pub fn most_common(&self, all_games: u64, worth: Worth) -> Vec<CommonGame> {
        let mut repeated: Vec<&Watched> = self.by_hash.values().collect();
        repeated.retain(|watched| watched.times > 1);
        repeated.sort_by_key(|watched| (Reverse(watched.times), watched.number));
        repeated.truncate(LISTED_GAMES);
        let describe = |watched: &Watched| watched.describe(all_games, worth);
        repeated.into_iter().map(describe).collect()
    }
}

impl Watched {
    fn describe(&self, all_games: u64, worth: Worth) -> CommonGame {
        let game = &*self.game;
        CommonGame {
            first_game: self.number,
            games: self.times,
            share: Estimate::share_of(self.times, all_games, worth),
            length: game.moves().len(),
            south_score: game.position().store(Seat::South),
            north_score: game.position().store(Seat::North),
            start: (!game.has_usual_start()).then(|| game.start()),
            moves: turns(game.moves()),
            game: game.clone(),
        }
    }
}
