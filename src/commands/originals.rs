//! Which games repeat an earlier one, and so are no new sample.

use std::path::Path;

use rustc_hash::FxHashMap;

use crate::arena::{OpeningCensus, Setup, WatchedOpenings};
use crate::error::Result;
use crate::game::{Game, Seat};
use crate::player::Player;
use crate::settings::KeptGames;
use crate::stats::{Contest, GameCounts, Original, declared_noise, has_noise, position_hash};
use crate::store::GamesReader;

/// They show well enough whether external players have noise.
const WATCHED_GAMES: u64 = 100_000;

/// What is known of how some games came about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// Noise or a wealth of openings makes each stream a new sample, even if a game recurs.
    Drawn,
    /// Players without noise replay each opening, and only their ties vary.
    Replayed,
    /// A file does not say, so the games have to.
    Unknown,
}

/// Learns the [`Origin`] of one lineup's games.
pub struct OriginWatch<'a> {
    setup: &'a Setup,
    players: [&'a Player; 2],
    openings: WatchedOpenings,
    contest: Contest,
}

impl<'a> OriginWatch<'a> {
    pub fn new(setup: &'a Setup, players: [&'a Player; 2]) -> Self {
        Self {
            setup,
            players,
            openings: WatchedOpenings::new(setup, players),
            contest: Contest::default(),
        }
    }

    fn needs_games(&self) -> bool {
        declared_noise(self.players).is_none()
    }

    pub fn add(&mut self, counts: GameCounts) {
        let games = [(Seat::South, counts)];
        self.contest.add(&games);
        self.openings.note(&games, &mut self.contest);
    }

    pub fn origin(&self) -> Origin {
        if has_noise(self.players, &self.contest) || OpeningCensus::has_plenty(self.setup) {
            Origin::Drawn
        } else {
            Origin::Replayed
        }
    }
}

/// That of each lineup in a file of games.
pub fn stored_origins(path: &Path, kept: &KeptGames) -> Result<Vec<Origin>> {
    let lineups = kept.lineups.iter().map(|lineup| lineup.0.each_ref());
    let mut watches: Vec<_> = lineups
        .map(|it| OriginWatch::new(&kept.setup, it))
        .collect();
    if watches.iter().any(OriginWatch::needs_games) {
        let mut games = GamesReader::open(path, kept)?;
        while games.next_number() <= kept.range.start + WATCHED_GAMES
            && let Some((number, record)) = games.next()?
        {
            watches[lineup_of(number, kept.lineups.len())].add(GameCounts::of(record));
        }
    }
    Ok(watches.iter().map(OriginWatch::origin).collect())
}

fn lineup_of(game: u64, lineups: usize) -> usize {
    ((game - 1) % lineups as u64) as usize
}

/// It is shown the games in order.
pub struct Originals {
    /// One for each of the games on a stream.
    origins: Vec<Origin>,
    stream: u64,
    /// For each position of an earlier game that can be repeated, that game's original.
    known: FxHashMap<u64, u64>,
}

impl Originals {
    pub fn new(origins: Vec<Origin>) -> Self {
        Self {
            origins,
            stream: 0,
            known: FxHashMap::default(),
        }
    }

    pub fn of(&mut self, number: u64, game: &Game) -> Original {
        let lineups = self.origins.len();
        match self.origins[lineup_of(number, lineups)] {
            Origin::Replayed => Some(position_hash(game.before(game.opening_plies()))),
            Origin::Unknown => Some(self.by_positions(number, game)),
            Origin::Drawn if lineups == 1 => None,
            Origin::Drawn => {
                // Similar players play alike on one stream, whatever their seats.
                let stream = number.div_ceil(lineups as u64);
                if std::mem::replace(&mut self.stream, stream) != stream {
                    self.known.clear();
                }
                Some(self.by_positions(number, game))
            }
        }
    }

    /// A game is a repeat if earlier ones had more than half of its positions with a choice.
    fn by_positions(&mut self, number: u64, game: &Game) -> u64 {
        let choices = game.choices_of(&Seat::BOTH);
        let hashes: Vec<u64> = choices
            .map(|(position, _)| position_hash(position))
            .collect();
        let earlier = || {
            hashes
                .iter()
                .filter_map(|hash| self.known.get(hash))
                .copied()
        };
        // A position stays with the first game that had it, so a copy's latest is its own original.
        let latest = earlier()
            .max()
            .filter(|_| 2 * earlier().count() > hashes.len());
        let original = latest.unwrap_or(number);
        for hash in hashes {
            self.known.entry(hash).or_insert(original);
        }
        original
    }
}
