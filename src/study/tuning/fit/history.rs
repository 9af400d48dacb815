//! What a person's games show without any model.

use std::collections::BTreeMap;

use super::people::Person;
use crate::error::Result;
use crate::game::{Game, Pit, Position, Seat};
use crate::stats::Outcomes;
use crate::stats::habits::HabitTally;
use crate::study::game_source::{GameSource, SourceGame};
use crate::text;

/// More would hardly change a fit, so beyond this a sample of the games is taken.
const MAX_FITTED_CHOICES: u64 = 300_000;

#[derive(Default)]
pub struct History {
    /// Those in which they had a choice.
    pub games: u64,
    pub choices: u64,
    pub habits: HabitTally,
    /// Of whole games from the start, by the key of the opponent's name and their own seat.
    pub results: BTreeMap<(String, Seat), Outcomes>,
}

/// A position with several moves, and the one that was played.
pub type Decision = (Position, Pit);

impl History {
    pub fn of(person: &Person, source: &GameSource) -> Result<Self> {
        let mut history = Self::default();
        source.visit_games(|found| {
            history.add(&found, &person.seats_in(&found));
            Ok(())
        })?;
        Ok(history)
    }

    fn add(&mut self, found: &SourceGame, seats: &[Seat]) {
        let game = found.game;
        let choices = game.choices_of(seats).count() as u64;
        if choices == 0 {
            return;
        }
        self.games += 1;
        self.choices += choices;
        self.habits.add(game, seats);
        if let [seat] = *seats
            && is_whole(game)
        {
            let opponent = text::key(found.players[seat.other()]);
            let results = self.results.entry((opponent, seat)).or_default();
            results.add(game.half_points(seat));
        }
    }

    /// The decisions to fit, game by game.
    pub fn decisions(&self, person: &Person, source: &GameSource) -> Result<Vec<Vec<Decision>>> {
        let stride = self.choices.div_ceil(MAX_FITTED_CHOICES).max(1);
        let mut games = Vec::new();
        let mut seen = 0;
        source.visit_games(|found| {
            let seats = person.seats_in(&found);
            let choices = found.game.choices_of(&seats);
            let decisions: Vec<Decision> = choices.map(|(at, played)| (at, played.pit)).collect();
            if decisions.is_empty() {
                return Ok(());
            }
            // A plain stride could keep to one seat, or to one of a group, where they alternate.
            if xxhash_rust::xxh3::xxh3_64(&u64::to_le_bytes(seen)).is_multiple_of(stride) {
                games.push(decisions);
            }
            seen += 1;
            Ok(())
        })?;
        Ok(games)
    }
}

fn is_whole(game: &Game) -> bool {
    game.has_usual_start() && game.opening_plies() == 0 && game.position().is_over()
}
