//! How many different games a person of fixed habits meets.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::arena::{Setup, Worker};
use crate::error::Result;
use crate::game::{Pit, Seat};
use crate::job::Journal;
use crate::job::journal::Stage;
use crate::player::{Casual, MoveChooser, Player, Question};
use crate::stats::{Estimate, Merge, Ratio, merge_fields};

pub const GAMES_PER_PERSON: u64 = 20;
/// Of both sides together.
pub const OPENING_MOVES: usize = 6;

/// Each figure is a mean over the people.
#[derive(Default, Serialize)]
pub struct Variety {
    pub people: u64,
    pub distinct_games: Estimate,
    pub distinct_openings: Estimate,
}

#[derive(Default, Serialize, Deserialize)]
struct VarietyTally {
    games: Ratio,
    openings: Ratio,
    unrepeatable_games: u64,
}

merge_fields!(VarietyTally: games, openings, unrepeatable_games);

pub fn measure(
    journal: &mut Journal,
    setup: &Setup,
    player: &Player,
    games: u64,
) -> Result<Variety> {
    let people = games / GAMES_PER_PERSON;
    let stage = Stage {
        kind: "against people of fixed habits",
        games_per_stream: GAMES_PER_PERSON,
        ..Stage::self_play(&player, 0..people)
    };
    journal
        .progress()
        .begin("games", 0, people * GAMES_PER_PERSON);
    journal.progress().status(&format!("variety of {player}"));
    let tally = journal.tally(&stage, |worker, people, tally: &mut VarietyTally| {
        // A group that is interrupted must add nothing, since it will be played again.
        let mut of_group = VarietyTally::default();
        for person in people {
            play_person(worker, setup, player, person, &mut of_group)?;
        }
        tally.merge(&of_group);
        Ok(())
    })?;
    journal.reproducible &= tally.unrepeatable_games == 0;
    let possible = || 1.0..=GAMES_PER_PERSON as f64;
    Ok(Variety {
        people,
        distinct_games: tally.games.estimate(possible()),
        distinct_openings: tally.openings.estimate(possible()),
    })
}

/// The person, counted from 1, is the casual player with draws that only the position decides.
fn play_person(
    worker: &mut Worker,
    setup: &Setup,
    player: &Player,
    person: u64,
    tally: &mut VarietyTally,
) -> Result<()> {
    let casual = Player::casual(Casual::DEFAULT, "person");
    let habit = |chooser: &mut MoveChooser, position| {
        // Not the odd sets of draws, which would make a person the opposite of another.
        let question = Question::alone(position, setup.draws_in(position, 2 * person));
        Ok(Some(chooser.choose(&casual, setup.rules, &question)?.pit))
    };
    let mut games: FxHashSet<Vec<Pit>> = FxHashSet::default();
    for game in 1..=GAMES_PER_PERSON {
        let stream = (person - 1) * GAMES_PER_PERSON + game;
        let record = worker.play_against(setup, player, stream, Seat::South, habit)?;
        games.insert(
            record
                .game
                .moves()
                .iter()
                .map(|played| played.pit)
                .collect(),
        );
        tally.unrepeatable_games += u64::from(record.unrepeatable[Seat::North]);
    }
    let openings = games
        .iter()
        .map(|pits| &pits[..pits.len().min(OPENING_MOVES)]);
    tally
        .openings
        .add(FxHashSet::from_iter(openings).len() as u64, 1);
    tally.games.add(games.len() as u64, 1);
    Ok(())
}
