//! Playing the round robin, with or without a file of its games.

use serde_json::{Value, json};

use super::settings::LadderCommand;
use crate::commands::round_robin::{Field, Ladder};
use crate::error::Result;
use crate::job::journal::{LoggedGame, Referee, seated_pair};
use crate::job::{Journal, PendingResult, Runtime};
use crate::player::Player;
use crate::stats::rating::Rounds;

pub fn figures() -> Value {
    json!(Ladder::blank())
}

pub fn play(
    command: &LadderCommand,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<Ladder> {
    let LadderCommand { setup, players, .. } = command;
    let cached_games = command.games * players.len().pow(2) as u64;
    let arena = runtime
        .plan_arena(setup, players, cached_games)?
        .taking_turns();
    let entrants: Vec<&Player> = players.iter().collect();
    runtime.warn_if_noiseless(setup, &entrants);

    let folder = pending.open_for_play(&arena)?;
    let arena = arena.start()?;
    let field = Field::new(setup, players, 0..command.games / 2);
    let rounds = Journal::run(&arena, folder, |journal| {
        if !command.keeps_games {
            return field.tally(journal);
        }
        let kept = command.games_file();
        let referee = RoundsReferee {
            field: &field,
            rounds: Rounds::default(),
        };
        let mut log = journal.games(&kept, "games", referee)?;
        log.play(None)?;
        Ok(log.into_observer().rounds)
    })?;
    let (ladder, _) = field.rate(&rounds, command.anchor);
    Ok(ladder)
}

/// For a ladder that keeps its games.
struct RoundsReferee<'a> {
    field: &'a Field<'a>,
    rounds: Rounds,
}

impl Referee for RoundsReferee<'_> {
    fn take(&mut self, games: &[LoggedGame]) {
        let pair_of = |pairing: usize| seated_pair(&games[2 * pairing..]);
        self.field.add_round(&mut self.rounds, pair_of);
    }
}
