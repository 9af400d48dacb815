//! What a person's games show without any model.

use std::collections::{BTreeMap, HashMap};

use xxhash_rust::xxh3::xxh3_64;

use super::own_games::OwnGames;
use crate::commands::game_source::SourceGame;
use crate::error::Result;
use crate::game::{Game, Pit, Position, Seat};
use crate::stats::habits::HabitTally;
use crate::stats::{Estimate, Original, Outcomes, Repeats};
use crate::text;

/// The games are dealt into this many parts, and each is predicted from the others.
pub const FOLDS: usize = 5;
/// More would hardly change a fit, so beyond this a sample of the games is taken.
const MAX_FITTED_CHOICES: u64 = 300_000;

#[derive(Default)]
pub struct History {
    /// Those in which they had a choice.
    pub games: u64,
    pub choices: u64,
    pub repeated_games: u64,
    /// Among the games that are counted, which are all different, but may be much alike.
    pub repeats: Repeats,
    /// By a game's number, that of the game which it repeats.
    originals: HashMap<u64, u64>,
    pub habits: HabitTally,
    /// Of whole games from the start, by the key of the opponent's name and their own seat.
    pub results: BTreeMap<(String, Seat), Results>,
}

#[derive(Default)]
pub struct Results {
    outcomes: Outcomes,
    repeats: Repeats,
}

impl Results {
    pub fn games(&self) -> u64 {
        self.outcomes.games()
    }

    pub fn score(&self) -> Estimate {
        self.outcomes.score(self.repeats.worth())
    }
}

pub struct DealtGame {
    pub fold: usize,
    pub decisions: Vec<Decision>,
}

/// A position with several moves, and the one that was played.
pub type Decision = (Position, Pit);

impl History {
    pub fn of(games: &OwnGames) -> Result<Self> {
        let mut history = Self::default();
        let mut originals = games.source.originals()?;
        history.repeated_games = games.visit(|found, seats| {
            history.add(found, seats, originals.of(found.number, found.game));
        })?;
        Ok(history)
    }

    fn add(&mut self, found: &SourceGame, seats: &[Seat], original: Original) {
        let game = found.game;
        self.repeats.add(original);
        self.originals.extend(original.map(|it| (found.number, it)));
        self.games += 1;
        self.choices += game.choices_of(seats).count() as u64;
        self.habits.add(game, seats);
        if let [seat] = *seats
            && is_whole(game)
        {
            let opponent = text::key(found.players[seat.other()]);
            let results = self.results.entry((opponent, seat)).or_default();
            results.outcomes.add(game.half_points(seat));
            results.repeats.add(original);
        }
    }

    /// The decisions to fit. A game shares its fold with its repeats, which else would predict it.
    pub fn decisions(&self, games: &OwnGames) -> Result<Vec<DealtGame>> {
        let stride = self.choices.div_ceil(MAX_FITTED_CHOICES).max(1);
        let mut sampled = Vec::new();
        let mut folds = HashMap::new();
        games.visit(|found, seats| {
            // Every n-th game could keep to one seat, or to one of a group, where they alternate.
            if xxh3_64(&found.number.to_le_bytes()).is_multiple_of(stride) {
                let choices = found.game.choices_of(seats);
                let original = self.originals.get(&found.number).unwrap_or(&found.number);
                let next_fold = folds.len() % FOLDS;
                sampled.push(DealtGame {
                    fold: *folds.entry(*original).or_insert(next_fold),
                    decisions: choices.map(|(at, played)| (at, played.pit)).collect(),
                });
            }
        })?;
        Ok(sampled)
    }
}

fn is_whole(game: &Game) -> bool {
    game.has_usual_start() && game.opening_plies() == 0 && game.position().is_over()
}
