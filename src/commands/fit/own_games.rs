//! A person's games, each once. A log may hold a game twice, or once more after every turn.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::people::Person;
use crate::commands::game_source::{GameSource, SourceGame};
use crate::error::Result;
use crate::game::{Game, Seat};

pub struct OwnGames<'a> {
    pub person: &'a Person,
    pub source: &'a GameSource,
    /// The hashes of the unfinished games that another row goes on with.
    continued: HashSet<u64>,
}

impl<'a> OwnGames<'a> {
    pub fn new(person: &'a Person, source: &'a GameSource) -> Result<Self> {
        let mut games = Self {
            person,
            source,
            continued: HashSet::new(),
        };
        let mut unfinished = HashSet::new();
        games.visit_rows(|found, seats| {
            if !found.game.position().is_over() {
                unfinished.extend(hashes(found.game, seats).pop());
            }
        })?;
        let mut continued = HashSet::new();
        games.visit_rows(|found, seats| {
            let beginnings = hashes(found.game, seats).into_iter().rev().skip(1);
            continued.extend(beginnings.filter(|hash| unfinished.contains(hash)));
        })?;
        games.continued = continued;
        Ok(games)
    }

    /// Shows each game with the person's seats, and gives the number of rows that were repeats.
    pub fn visit(&self, mut visit: impl FnMut(&SourceGame, &[Seat])) -> Result<u64> {
        let mut seen = self.continued.clone();
        let mut repeats = 0;
        self.visit_rows(|found, seats| {
            let whole = hashes(found.game, seats).pop();
            if whole.is_some_and(|hash| seen.insert(hash)) {
                visit(found, seats);
            } else {
                repeats += 1;
            }
        })?;
        Ok(repeats)
    }

    /// Those in which the person had a choice.
    fn visit_rows(&self, mut visit: impl FnMut(&SourceGame, &[Seat])) -> Result<()> {
        self.source.visit_games(|found| {
            let seats = self.person.seats_in(&found);
            if found.game.choices_of(&seats).next().is_some() {
                visit(&found, &seats);
            }
            Ok(())
        })
    }
}

/// Of the game up to each of its moves.
fn hashes(game: &Game, seats: &[Seat]) -> Vec<u64> {
    let mut hash = xxh3_64_with_seed(&game.start().cells(), 0);
    let mut hashes = Vec::with_capacity(game.moves().len());
    for played in game.moves() {
        let is_own = seats.contains(&played.seat);
        hash = xxh3_64_with_seed(&[played.pit.number(), is_own.into()], hash);
        hashes.push(hash);
    }
    hashes
}
