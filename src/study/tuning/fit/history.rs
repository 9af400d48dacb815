//! What a person's games show without any model.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64;

use super::own_games::OwnGames;
use crate::error::Result;
use crate::game::{Game, Pit, Position, Seat};
use crate::stats::Outcomes;
use crate::stats::habits::HabitTally;
use crate::study::game_source::SourceGame;
use crate::text;

/// More would hardly change a fit, so beyond this a sample of the games is taken.
const MAX_FITTED_CHOICES: u64 = 300_000;

#[derive(Default)]
pub struct History {
    /// Those in which they had a choice.
    pub games: u64,
    pub choices: u64,
    pub repeated_games: u64,
    pub habits: HabitTally,
    /// Of whole games from the start, by the key of the opponent's name and their own seat.
    pub results: BTreeMap<(String, Seat), Outcomes>,
}

/// A position with several moves, and the one that was played.
pub type Decision = (Position, Pit);

impl History {
    pub fn of(games: &OwnGames) -> Result<Self> {
        let mut history = Self::default();
        history.repeated_games = games.visit(|found, seats| history.add(found, seats))?;
        Ok(history)
    }

    fn add(&mut self, found: &SourceGame, seats: &[Seat]) {
        let game = found.game;
        self.games += 1;
        self.choices += game.choices_of(seats).count() as u64;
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
    pub fn decisions(&self, games: &OwnGames) -> Result<Vec<Vec<Decision>>> {
        let stride = self.choices.div_ceil(MAX_FITTED_CHOICES).max(1);
        let mut sampled = Vec::new();
        games.visit(|found, seats| {
            // Every n-th game could keep to one seat, or to one of a group, where they alternate.
            if xxh3_64(&found.number.to_le_bytes()).is_multiple_of(stride) {
                let choices = found.game.choices_of(seats);
                sampled.push(choices.map(|(at, played)| (at, played.pit)).collect());
            }
        })?;
        Ok(sampled)
    }
}

fn is_whole(game: &Game) -> bool {
    game.has_usual_start() && game.opening_plies() == 0 && game.position().is_over()
}
