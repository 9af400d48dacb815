//! The listed mistakes in full: who made each, what was better, and how play goes on.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::mistakes::{MistakeBook, Place};
use crate::arena::Arena;
use crate::commands::exact_values::PositionValues;
use crate::commands::game_source::{GameSource, changed};
use crate::error::Result;
use crate::game::{BySeat, Grade, GradedGame, MistakeKind, Pit, Position};

#[derive(Clone, Serialize)]
pub struct Mistake {
    /// Where it was first made.
    pub game: u64,
    pub ply: usize,
    pub position: Position,
    pub pit: Pit,
    pub best_pit: Pit,
    #[serde(flatten)]
    pub grade: Grade,
    pub stones_lost: u8,
    pub blunder: bool,
    pub times: u64,
    pub player: String,
    pub kind: MistakeKind,
    /// Perfect play, from the best pit on.
    pub line: GradedGame,
    #[serde(skip)]
    pub as_played: GradedGame,
}

pub struct Illustrator<'a> {
    pub source: &'a GameSource,
    pub values: &'a PositionValues<'a>,
    pub book: &'a MistakeBook,
    pub max_stones: u8,
}

type GameAndPlayers = (GradedGame, BySeat<String>);

impl Illustrator<'_> {
    pub fn mistakes_at(
        &self,
        places: BTreeSet<Place>,
        arena: &Arena,
    ) -> Result<BTreeMap<Place, Mistake>> {
        let places = Vec::from_iter(places);
        let games = self.games_at(&places)?;
        let describe = |_: &mut _, index: u64| {
            let place = places[index as usize];
            let game = games.get(&place.game).ok_or_else(|| changed(place.game))?;
            Ok((place, self.describe(place, game)?))
        };
        let mut mistakes = BTreeMap::new();
        arena.for_each(
            "lines",
            places.len() as u64,
            describe,
            |(place, mistake)| {
                mistakes.insert(place, mistake);
            },
        )?;
        Ok(mistakes)
    }

    fn games_at(&self, places: &[Place]) -> Result<BTreeMap<u64, GameAndPlayers>> {
        let mut games = BTreeMap::new();
        self.source.visit_games(|found| {
            if places.iter().any(|place| place.game == found.number) {
                let graded = self.values.graded(found.game.clone(), self.max_stones);
                games.insert(
                    found.number,
                    (graded, BySeat(found.players.0.map(String::from))),
                );
            }
            Ok(())
        })?;
        Ok(games)
    }

    fn describe(&self, place: Place, (graded, players): &GameAndPlayers) -> Result<Mistake> {
        let grade = graded.grades.get(&place.index);
        let grade = *grade.ok_or_else(|| changed(place.game))?;
        let position = graded.game.before(place.index);
        let pit = graded.game.moves()[place.index].pit;
        let best_pit = grade.best_pits.last().unwrap_or(pit);
        Ok(Mistake {
            game: place.game,
            ply: place.index + 1,
            position,
            pit,
            best_pit,
            grade,
            stones_lost: grade.stones_lost(),
            blunder: grade.is_blunder(),
            times: self.book.times(position, pit),
            player: players[position.turn()].clone(),
            kind: MistakeKind::of(position.rows(), pit, grade.best_pits, graded.game.rules()),
            line: self.values.best_line(position, grade.best_margin)?,
            as_played: graded.clone(),
        })
    }
}
