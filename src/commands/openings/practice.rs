//! How a line does when both players are made to begin with it.

use crate::arena::{Opening, OpeningCensus, Setup};
use crate::error::Result;
use crate::game::Game;
use crate::job::Journal;
use crate::settings::{Sample, Seating};
use crate::stats::{Estimate, has_noise};

#[derive(Clone, Copy)]
pub struct Practice {
    /// South's.
    pub score: Estimate,
    /// Whether the players lack noise, so that all the games amount to one.
    pub replayed: bool,
}

/// `None` if the line ends the game.
pub fn play_on(line: &Game, sample: &Sample, journal: &mut Journal) -> Result<Option<Practice>> {
    if line.position().is_over() {
        journal.progress().skip(sample.games);
        return Ok(None);
    }
    let setup = Setup {
        openings: vec![Opening(line.clone())],
        ..sample.setup(line.rules())
    };
    let players = sample.players.0.each_ref();
    let contest = journal.contest(&setup, players, Seating::South, 0..sample.games)?;
    let evidence =
        OpeningCensus::take(&setup, 0..1).evidence(sample.games, has_noise(players, &contest));
    Ok(Some(Practice {
        score: contest.score.discounted(evidence.worth).score(),
        replayed: evidence.replayed,
    }))
}
